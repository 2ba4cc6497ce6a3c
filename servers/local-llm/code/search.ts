import { stat } from 'node:fs/promises';
import path from 'node:path';
import { MEGABYTE, readText } from '#kit/common/decode.ts';
import { sum } from '#kit/common/sum.ts';
import type { CallContext } from '#kit/server/tool/define.ts';
import { timeToRead } from '../deadline.ts';
import { detach, isBinary } from '../lines.ts';
import { isPrivateKey } from '../secrets.ts';
import { languageOf } from './languages.ts';
import type { Query } from './query.ts';
import { sourceFiles, unlessUnreadable } from './walk.ts';

const LARGEST_FILE_BYTES = 2 * MEGABYTE;
const LONGEST_LINE = 400;
const LINES_PER_FILE = 4;
const DECLARATION_WEIGHT = 1.6;
const SATURATION = 3;
const SECONDARY_WEIGHT = 0.5;
/** Tests and prose mention a feature as often as its code does, but are seldom what was asked for. */
const SECONDARY =
  /(?:^|[/._-])(?:tests?|specs?|fixtures?|mocks?|docs?|examples?|vendor)(?:$|[/._-])|\.(?:md|txt|rst|json)$/i;

interface Hit {
  readonly line: number;
  readonly text: string;
  /** For each term of the query. */
  readonly weights: readonly number[];
}

export interface FileMatch {
  readonly path: string;
  readonly bytes: number;
  readonly occurrences: number;
  readonly best: readonly Hit[];
  /** How often each term occurs, and how well the path matches it. */
  readonly counts: readonly number[];
  readonly inPath: readonly number[];
}

export interface Search {
  readonly matches: FileMatch[];
  readonly searched: number;
  readonly tooLarge: number;
  readonly isComplete: boolean;
}

function matchFile(name: string, text: string, query: Query): FileMatch | undefined {
  const inPath = query.match(name);
  const { symbols } = languageOf(name);
  const hits: Hit[] = [];
  for (const [index, written] of (query.hint.test(text) ? text.split(/\r\n?|\n/) : []).entries()) {
    if (written.length > LONGEST_LINE || !query.hint.test(written)) continue;
    const line = written.trim();
    const weights = query.match(line);
    if (sum(weights) === 0) continue;
    const declares = symbols.some(
      ([kind, pattern]) => kind !== 'variable' && query.hint.test(pattern.exec(line)?.[1] ?? ''),
    );
    hits.push({
      line: index + 1,
      text: line,
      weights: weights.map((weight) => weight * (declares ? DECLARATION_WEIGHT : 1)),
    });
  }
  if (hits.length === 0 && sum(inPath) === 0) return undefined;
  const best = hits.toSorted((a, b) => sum(b.weights) - sum(a.weights)).slice(0, LINES_PER_FILE);
  return {
    path: name,
    bytes: Buffer.byteLength(text),
    occurrences: hits.length,
    best: best.map((hit) => ({ ...hit, text: detach(hit.text) })),
    counts: query.terms.map((_term, index) => sum(hits.map(({ weights }) => weights[index] ?? 0))),
    inPath,
  };
}

/** Rare terms count most, and count again where they share one line or stand in the path. */
function ranked(matches: readonly FileMatch[], query: Query, searched: number): FileMatch[] {
  const rarity = query.terms.map((_term, index) =>
    Math.log(1 + searched / (1 + matches.filter(({ counts }) => (counts[index] ?? 0) > 0).length)),
  );
  const weigh = (values: readonly number[]): number => sum(values.map((value, index) => value * (rarity[index] ?? 0)));
  const score = ({ path: name, counts, inPath, best }: FileMatch): number =>
    (2 * weigh(counts.map((times) => times / (times + SATURATION))) +
      weigh(inPath) +
      Math.max(0, ...best.map(({ weights }) => weigh(weights)))) *
    (SECONDARY.test(name) ? SECONDARY_WEIGHT : 1);
  return matches
    .map((match) => ({ match, points: score(match) }))
    .toSorted((a, b) => b.points - a.points)
    .map(({ match }) => match);
}

export async function searchFolder(
  root: string,
  query: Query,
  { signal, progress, now }: CallContext,
): Promise<Search> {
  const matches: FileMatch[] = [];
  let [searched, tooLarge, isComplete] = [0, 0, true];
  for await (const file of sourceFiles(root)) {
    signal.throwIfAborted();
    isComplete = timeToRead(now) > 0;
    if (!isComplete) break;
    const text = await unlessUnreadable(async () => {
      if ((await stat(file)).size <= LARGEST_FILE_BYTES) return readText(file, LARGEST_FILE_BYTES);
      tooLarge++;
      return undefined;
    });
    if (text === undefined || isBinary(text) || isPrivateKey(text)) continue;
    const match = matchFile(path.relative(root, file), text, query);
    if (match) matches.push(match);
    progress({ done: ++searched, message: 'Searching files' });
  }
  return { matches: ranked(matches, query, searched), searched, tooLarge, isComplete };
}
