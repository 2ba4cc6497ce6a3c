import { asText } from '#kit/common/coerce.ts';
import { nameKey } from '#kit/common/wording.ts';
import type { Draft } from './draft.ts';
import type { CallArguments, Item, ItemKind } from './guide.ts';
import { keyTerms, type Match, matchItems } from './matching.ts';

const MEANS_SEVERAL = /\b(?:both|all|every|each|first|second|third|last|latest|oldest|newest|other|overdue)\b/i;

export interface ItemFindings {
  /** The item that the call acts on. */
  target?: Item;
  /** The items that fit the user's words equally well, so that only the user can choose. */
  rivals?: readonly string[];
  /** A call that must come first, to make the item that this one adds to. */
  first?: { readonly tool: string; readonly args: CallArguments };
}

/** Points each argument that names an item at the one that the user's words name. */
export async function checkItems(draft: Draft): Promise<ItemFindings> {
  const findings: ItemFindings = {};
  for (const [noun, kind] of Object.entries(draft.guide.items)) {
    for (const name of kind.arguments.filter((each) => ['string', 'number'].includes(typeof draft.args[each]))) {
      const check = kind.by === 'id' ? checkId : checkLabel;
      Object.assign(findings, await check(draft, name, kind, noun));
    }
    if (kind.createdBy) await fillContainer(draft, kind, noun);
  }
  return findings;
}

/** A new item goes where the user said. One word, such as "home", is a project's name only beside the word "project". */
async function fillContainer(
  { args, shape, words, tool, context }: Draft,
  kind: ItemKind,
  noun: string,
): Promise<void> {
  const [name = ''] = kind.arguments;
  if (tool.effect !== 'create' || !(name in shape) || name in args) return;
  const said = keyTerms(words);
  const isSpelledOut = (terms: string[]): boolean => terms.length > 1 && terms.every((term) => said.includes(term));
  const [only, second] = matchItems(words, await kind.find(words, context.store)).filter(
    ({ label }) => said.includes(noun) || isSpelledOut(keyTerms(label)),
  );
  if (only && !second) args[name] = only.label;
}

function bestOf(matches: readonly Match[], kind: ItemKind): Match[] {
  return matches.filter(({ score }) => score === matches[0]?.score).slice(0, kind.firstWins ? 1 : undefined);
}

async function checkId(draft: Draft, name: string, kind: ItemKind, noun: string): Promise<ItemFindings> {
  const { args, words, request, shownIds, tool, context } = draft;
  const id = Number(asText(args[name]).replace('#', ''));
  if (Number.isNaN(id) || name !== kind.arguments[0]) return {};
  if (new RegExp(String.raw`(?:#|\b(?:${noun}|id|number) )${id}\b`, 'i').test(request)) return {};
  const matches = matchItems(words, await kind.find(words, context.store));
  const chosen = matches.find((match) => match.id === id);
  const [best, ...tied] = bestOf(matches, kind);
  // An id from a result that the words do not name is the model's reasoning, as for "the first task in Garden".
  if (!best || (!chosen && shownIds.includes(id)))
    return { target: (await kind.find('', context.store)).find((item) => item.id === id) };
  if (chosen?.score === best.score && shownIds.includes(id) && kind.firstWins) return { target: chosen };
  if (tied.length === 0) {
    args[name] = best.id;
    return { target: best };
  }
  const isSettled = tool.effect === 'read' || MEANS_SEVERAL.test(request);
  return isSettled ? { target: chosen } : { rivals: [best, ...tied].map(({ label }) => label) };
}

async function checkLabel(draft: Draft, name: string, kind: ItemKind, noun: string): Promise<ItemFindings> {
  const { args, words, request, background, tool, shape, context } = draft;
  const given = asText(args[name]);
  const items = await kind.find(words, context.store);
  const existing = items.find(({ id, label }) => nameKey(label) === nameKey(given) || String(id) === given);
  const isNeeded = !shape[name]?.traits.isOptional || kind.neededBy?.includes(tool.name);
  const named = matchItems(words, items);
  const [best, ...tied] = bestOf(named, kind);

  if (existing) {
    const isRival = tied.length > 0 && [best, ...tied].some((each) => each?.id === existing.id);
    if (isRival && best && tool.effect !== 'read' && !MEANS_SEVERAL.test(request))
      return { rivals: [best, ...tied].map(({ label }) => label) };
    const isBacked = matchItems(`${request} ${background}`, [existing]).length > 0 || String(existing.id) === given;
    // A filter that nobody asked for would hide what was asked about.
    if (!isBacked && !isNeeded && tool.effect === 'read') delete args[name];
    return {};
  }
  // "Website" stands for "Website Redesign", but "Spanish Food" does not stand for "Spanish".
  const [near, second] = matchItems(given, items).filter(({ label }) =>
    keyTerms(given).every((term) => term === noun || keyTerms(label).includes(term)),
  );
  const speaksOfKind = keyTerms(request).includes(noun);
  if (near && !second) args[name] = near.label;
  else if (tool.effect === 'create' && kind.createdBy && (isNeeded || speaksOfKind))
    return { first: { tool: kind.createdBy, args: { name: given } } };
  else if (
    !isNeeded &&
    !speaksOfKind &&
    (tool.effect !== 'update' || !keyTerms(given).some((term) => keyTerms(request).includes(term)))
  )
    delete args[name];
  return {};
}
