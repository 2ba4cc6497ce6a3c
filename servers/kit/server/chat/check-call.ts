import { isRecord } from '#kit/common/coerce.ts';
import { UserError } from '#kit/common/errors.ts';
import { words as wordsOf } from '#kit/common/text/words.ts';
import { nameKey, quote } from '#kit/common/wording.ts';
import { checkAmounts } from './check-amounts.ts';
import { checkDays } from './check-days.ts';
import { checkItems, type ItemFindings } from './check-items.ts';
import { type Draft, mayFill, mayInvent, tryReading } from './draft.ts';
import type { CallArguments, Item } from './guide.ts';
import { keyTerms, sharedTerms, tellingTerms } from './matching.ts';

const ADDS = /^(?!.*\b(?:instead|replace|rewrite|change|remove)\b).*\b(?:add|append|put|also)\b/is;
const TAKES_AWAY =
  /\b(?:instead|replace|change|swap|set|remove|delete|drop|take|clear|only|just|not|(?:un|re)(?:tag|label))\b/i;

export interface CheckedCall extends Omit<ItemFindings, 'target'> {
  readonly args: CallArguments;
}

/**
 * Holds a model's call against what the user said. What their words contradict is corrected, what the model made up
 * is dropped, and what it left out is added. Whatever cannot be judged is left for the tool to accept or refuse.
 */
export async function checkCall(sent: Draft): Promise<CheckedCall> {
  const args = Object.fromEntries(Object.entries(sent.args).filter(([, value]) => (value ?? '') !== ''));
  const draft = { ...sent, args };
  refuseCopiedExample(draft);
  dropInventedTexts(draft);
  const { target, ...findings } = await checkItems(draft);
  // A model that is shown an item copies its title into the change, which would then count as replacing it.
  for (const [name, value] of Object.entries(args))
    if (target && typeof value === 'string' && nameKey(value) === nameKey(target.label)) delete args[name];
  keepStoredText(draft, target);
  keepStoredLists(draft, target);
  dropFillers(draft);
  await checkChoices(draft);
  await applyReaders(draft);
  await checkDays(draft, target?.day ?? undefined);
  if (draft.tool.effect !== 'read') await checkAmounts(draft, target);
  await checkBatches(draft);
  return { args, ...findings };
}

/** "Add salt to the recipe" must not replace the recipe. A new text that holds all of the old one may. */
function keepStoredText({ guide: { appending }, shape, args, words }: Draft, target: Item | undefined): void {
  if (!appending || !target?.text || !(appending.adds in shape) || !ADDS.test(words)) return;
  const [replacement, addition] = [args[appending.replaces], args[appending.adds]];
  if (typeof replacement !== 'string') return;
  const kept = keyTerms(replacement);
  if (keyTerms(target.text).every((term) => kept.includes(term))) return;
  args[appending.adds] = typeof addition === 'string' && sharesTerm(addition, words) ? addition : replacement;
  delete args[appending.replaces];
}

/** "Tag it breakfast" must not cost an item the tags that the model has not seen. */
function keepStoredLists({ args, request, isForeign }: Draft, target: Item | undefined): void {
  if (isForeign || TAKES_AWAY.test(request)) return;
  for (const [name, stored] of Object.entries(target?.lists ?? {})) {
    const sent: unknown = args[name];
    if (Array.isArray(sent)) args[name] = [...new Set<unknown>([...stored, ...(sent as unknown[])])];
  }
}

/** A model that has lost its way repeats one of its examples. */
function refuseCopiedExample(draft: Draft): void {
  const { guide, tool, args, request, background } = draft;
  const [name = '', value] = Object.entries(args)[0] ?? [];
  if (tool.effect === 'read' || typeof value !== 'string' || draft.isForeign) return;
  const isExample = guide.examples.some(([, calls]) => calls.some((call) => call[tool.name]?.[name] === value));
  if (isExample && !sharesTerm(JSON.stringify(Object.values(args)), `${request} ${background}`))
    throw new UserError(`${quote(value)} is not from the user’s message.`);
}

/** A filter that nobody asked for would hide what was asked about, and a note that nobody gave is noise. */
function dropInventedTexts(draft: Draft): void {
  const { guide, tool, shape, args, request, background } = draft;
  if (mayInvent(draft) || (tool.effect === 'read' && draft.isForeign)) return;
  for (const name of [...(guide.quoted ?? []), ...((tool.effect === 'read' && guide.filters) || [])]) {
    const value = args[name];
    if (typeof value !== 'string' || !shape[name]?.traits.isOptional) continue;
    const isExpression = tool.effect === 'read' && /[<>=]/.test(value);
    const isAskedFor = tool.effect !== 'read' && sharesTerm(name, request);
    // "Search my notes" does not ask for those tagged "notes".
    const isVague = tool.effect === 'read' && tellingTerms(value).length === 0 && !sharesTerm(name, request);
    if (isExpression || isVague || !(isAskedFor || sharesTerm(value, `${request} ${background}`))) delete args[name];
  }
}

function sharesTerm(text: string, other: string): boolean {
  return sharedTerms(keyTerms(text), keyTerms(other)).length > 0;
}

/** Beside the change that it means, a model fills in `archived: false`, which would be a second change. */
function dropFillers({ tool, shape, args, guide }: Draft): void {
  const targets = Object.values(guide.items).flatMap((kind) => kind.arguments.slice(0, 1));
  const isFiller = (name: string): boolean => args[name] === false && shape[name]?.traits.fallback === undefined;
  const hasOtherChange = Object.keys(args).some((name) => !targets.includes(name) && typeof args[name] === 'string');
  if (tool.effect === 'update' && hasOtherChange)
    for (const name of Object.keys(args).filter(isFiller)) delete args[name];
}

/**
 * Drops a priority, status or the like that a new item was given unasked. A change or a filter may put one in other
 * words, so it loses only a choice that code can read, and only when the request speaks of none.
 */
async function checkChoices(draft: Draft): Promise<void> {
  const { shape, args, request, tool, guide, context } = draft;
  if (mayInvent(draft) || draft.isForeign) return;
  const said = wordsOf(request);
  const phrases = [...said, ...said.slice(1).map((word, index) => `${said[index]} ${word}`)];
  for (const [name, field] of Object.entries(shape)) {
    if (!field.schema.enum || !field.traits.isOptional || !(name in args)) continue;
    const given = await tryReading(field, args[name], context);
    const readings = await Promise.all(phrases.map((phrase) => tryReading(field, phrase, context)));
    const isSpokenOf = readings.some((each) => each !== undefined) || request.toLowerCase().includes(name.slice(0, 4));
    const isUnasked =
      tool.effect === 'create'
        ? given === undefined || !readings.includes(given)
        : guide.readers?.[name] !== undefined && !isSpokenOf;
    if (isUnasked) delete args[name];
  }
}

async function applyReaders(draft: Draft): Promise<void> {
  const { guide, shape, args, words, tool, context } = draft;
  for (const [name, read] of Object.entries(guide.readers ?? {})) {
    const field = shape[name];
    if (!field || field.traits.direction || (tool.effect === 'read' && !(field.schema.enum && name in args))) continue;
    const value = await read(words, context);
    const sent: unknown = args[name];
    // What is read joins a list, such as a snippet's tags, and replaces any other value.
    if (value !== undefined && Array.isArray(sent)) args[name] = [...new Set<unknown>(sent).add(value)];
    else if (value !== undefined && (name in args || mayFill(draft))) args[name] = value;
    else if (
      field.schema.type === 'string' &&
      !field.schema.enum &&
      !draft.isForeign &&
      !mayInvent(draft) &&
      !isSaid(args[name], draft)
    )
      delete args[name];
  }
}

function isSaid(value: unknown, { request, background }: Draft): boolean {
  const said = nameKey(`${request} ${background}`);
  return typeof value === 'string' && wordsOf(nameKey(value)).every((word) => said.includes(word));
}

/** No part of the request is one item's own, so an item of a batch may lose a value but gains none. */
async function checkBatches(draft: Draft): Promise<void> {
  for (const [name, { traits }] of Object.entries(draft.shape)) {
    const { item: shape } = traits;
    const items = draft.args[name];
    if (!shape || !Array.isArray(items)) continue;
    draft.args[name] = await Promise.all(
      items.map(async (args: unknown) =>
        isRecord(args) ? (await checkCall({ ...draft, shape, args, words: '' })).args : args,
      ),
    );
  }
}
