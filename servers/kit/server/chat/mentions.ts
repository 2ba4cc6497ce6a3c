import { clip } from '#kit/common/wording.ts';
import type { CallContext } from '../tool/define.ts';
import type { CallArguments, ChatGuide, Item } from './guide.ts';
import { type Match, matchItems } from './matching.ts';

const MOST_OF_A_KIND = 4;
const MOST_WHERE_FIRST_WINS = 2;
const MOST_UNNAMED = 6;
/** An item that fits much worse than the best one would only distract the model. */
const SHARE_OF_BEST = 0.45;
const LONGEST_LABEL = 200;

export interface Mention extends Pick<Item, 'id' | 'label'> {
  readonly kind: string;
  /** The call that would look the request up in it. */
  readonly lookUp?: Readonly<Record<string, CallArguments>>;
}

/** The user's own items that a request names. */
export async function findMentions(
  guide: ChatGuide,
  { request, original, is_foreign: isForeign }: { request: string; original: string; is_foreign: boolean },
  context: CallContext,
): Promise<Mention[]> {
  const mentions: Mention[] = [];
  for (const [kind, { find, lookUp, showsUnnamedFor, firstWins }] of Object.entries(guide.items)) {
    const matching = async (words: string): Promise<Match[]> => matchItems(words, await find(words, context.store));
    const asTyped = original === '' ? [] : await matching(original);
    const translated = (await matching(request)).filter(({ id }) => asTyped.every((item) => item.id !== id));
    const matches = [...asTyped, ...translated].toSorted((a, b) => b.score - a.score);
    const named = matches
      .filter(({ score }) => score >= SHARE_OF_BEST * (matches[0]?.score ?? 0))
      .filter(({ label }, index, all) => !firstWins || index === all.findIndex((each) => each.label === label))
      .slice(0, firstWins ? MOST_WHERE_FIRST_WINS : MOST_OF_A_KIND);
    const mayMeanUnnamed = showsUnnamedFor && (isForeign || showsUnnamedFor.test(request));
    const shown = named.length === 0 && mayMeanUnnamed ? await find('', context.store) : named;
    for (const item of shown.slice(0, MOST_UNNAMED)) {
      const label = clip(item.label, LONGEST_LABEL);
      mentions.push({ kind, id: item.id, label, lookUp: lookUp?.(`${original} ${request}`.trim()) });
    }
  }
  return mentions;
}

/** The tools that a request gives no ground for. */
export function findUnfitTools({ onlyFor = {} }: ChatGuide, request: string): string[] {
  return Object.keys(onlyFor).filter((tool) => !onlyFor[tool]?.test(request));
}

export interface Cue {
  readonly clause: string;
  readonly tool: string;
}

export function findCues(
  { cue }: ChatGuide,
  { request, questions = [], statements = [] }: { request: string; questions?: string[]; statements?: string[] },
  mentions: readonly Mention[],
): Cue[] {
  return [...questions, ...statements].flatMap((clause) => {
    const named = (noun: string): string[] =>
      matchItems(
        clause,
        mentions.filter(({ kind }) => kind === noun),
      ).map(({ label }) => label);
    const tool = cue?.(clause, { isQuestion: questions.includes(clause), request, named });
    return tool === undefined ? [] : { clause, tool };
  });
}
