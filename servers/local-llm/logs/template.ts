/*
 * What is left of a line once its values are gone. The rules name kinds of value (numbers, paths,
 * addresses, sizes) and never the wording of a particular program.
 */

export const WILDCARD = '<*>';

const WORD_WITH_DIGIT = /\b[A-Za-z_]*\d\w*/g;
const PIECE = /[a-z]+:\/\/[^\s"'<>)\]]+|[^\s=,;:()[\]{}<>"'`|]+/gi;
const DOT_LEADER = /\.{3,}/g;
const PATH = /^(?:[~.]{0,2}\/\w|\\)|\/.*\/|\\.*\\|\/.*\.\w/;
const ADDRESS = /\w@\w|^[a-z-]+(?:\.[a-z_-]+)*\.(?:com|net|org|edu|gov|io|dev|local|internal|[a-z]{2})\.?$/;
const CONSTANT_LOOKING_VALUE = /^(?:true|false|null|nil|[a-f]{8,})\.?$/i;
const CALENDAR_NAME =
  /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|UTC|GMT|[A-Z][SD]T|[AP]M)$/;
const UNIT = /^(?:[KMGT]i?B|B|bytes?|[mnµu]?s|secs?|seconds?|mins?|minutes?)\.?$/i;

/** A line with each word that holds a digit replaced by 0. It is cheap, and most lines of a log share one with many others. */
export function skeletonOf(line: string): string {
  return line.replace(WORD_WITH_DIGIT, '0');
}

function isValue(piece: string): boolean {
  if (piece.includes('0')) return true;
  if (/[./\\@]/.test(piece) && (PATH.test(piece) || ADDRESS.test(piece))) return true;
  return CONSTANT_LOOKING_VALUE.test(piece) || CALENDAR_NAME.test(piece);
}

/** Whether a part of a skeleton holds only values and punctuation. */
export function isAllValues(skeleton: string): boolean {
  return (skeleton.match(PIECE) ?? []).every((piece) => isValue(piece) || !/\p{L}/u.test(piece));
}

export interface Template {
  /** The words, with one wildcard for each run of values. */
  readonly words: readonly string[];
  /** The spaces and punctuation before each word, and after the last. They are shown but never compared. */
  readonly gaps: readonly string[];
}

export function templateOf(written: string): Template {
  const words: string[] = [];
  const gaps: string[] = [];
  let end = 0;
  const skeleton = written.replaceAll(DOT_LEADER, ' ');
  for (const { 0: piece, index } of skeleton.matchAll(PIECE)) {
    if (!/[\p{L}0]/u.test(piece)) continue;
    const gap = skeleton.slice(end, index);
    end = index + piece.length;
    const isUnit = words.at(-1) === WILDCARD && gap === ' ' && UNIT.test(piece);
    const isAssigned = gap === '=' && skeleton[end] !== '=';
    const hasPort = piece.includes('.') && skeleton.startsWith(':0', end) && piece === piece.toLowerCase();
    gaps.push(gap);
    words.push(isUnit || isAssigned || hasPort || isValue(piece) ? WILDCARD : piece);
  }
  return tidy({ words, gaps: [...gaps, skeleton.slice(end)] });
}

/** Leaves one wildcard for a run of them, and compares none at the start, where it may as well belong to the header. */
export function tidy({ words, gaps }: Template): Template {
  const isKept = (_part: string, index: number): boolean => words[index] !== WILDCARD || words[index - 1] !== WILDCARD;
  const kept = { words: words.filter(isKept), gaps: gaps.filter(isKept) };
  if (kept.words[0] !== WILDCARD) return kept;
  return { words: kept.words.slice(1), gaps: [kept.gaps.slice(0, 2).join(WILDCARD), ...kept.gaps.slice(2)] };
}

export function templateText({ words, gaps }: Template): string {
  return gaps
    .map((gap, index) => gap + (words[index] ?? ''))
    .join('')
    .replaceAll(/\s+/g, ' ')
    .trim();
}
