/*
 * What is left of a line once its values are gone. The rules name kinds of value (numbers, paths,
 * addresses, sizes) and never the wording of a particular program.
 */

export const WILDCARD = '<*>';

const WORD_WITH_DIGIT = /\b[A-Za-z_]*\d\w*/g;
const URL = String.raw`[a-z]+://[^\s"'<>)\]]+`;
const HARDWARE_ADDRESS = String.raw`\b(?:(?:0|[a-f]{2}):){5}\w+`;
/** Chinese, Japanese and Korean put no space between a word and a number. */
const UNSPACED = String.raw`\u3040-\u9fff\uac00-\ud7af`;
const PIECE = new RegExp(
  String.raw`${URL}|${HARDWARE_ADDRESS}|[${UNSPACED}]+|[^\s=,;:()[\]{}<>"'\x60|${UNSPACED}]+`,
  'gi',
);
const QUOTED = /(?<!\w)(["'`“‘])(?:[^"'`“”‘’]|(?<=\w)['’](?=\w))*(["'`”’])(?!\w)/g;
/** What follows says why something went wrong, so it tells messages apart even if it is quoted or assigned. */
const BEFORE_REASON = /\b(?:err|error|msg|message|reason|cause|failed)\W{1,4}$/i;
const BRACKET = /[()[\]{}<>"'`]/;
const DOT_LEADER = /\.{3,}/g;
const PATH = /^(?:[~.]{0,2}\/\w|\\)|\/.*\/|\\.*\\|\/.*\.\w/;
const ADDRESS = /\w@\w|^[a-z_-]+(?:\.[a-z_-]+)+\.?$/;
const CONSTANT_LOOKING_VALUE = /^(?:true|false|null|nil|localhost|[a-f]{8,})\.?$/i;
const CALENDAR_NAME =
  /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|UTC|GMT|[A-Z][SD]T|[AP]M)$/;
const UNIT = /^(?:[KMGT]i?B|B|bytes?|[mnµu]?s|secs?|seconds?|mins?|minutes?)\.?$/i;

/** A line with each word that holds a digit replaced by 0. It is cheap, and most lines of a log share one with many others. */
export function skeletonOf(line: string): string {
  return line.replace(WORD_WITH_DIGIT, '0');
}

function isValue({ 0: piece, index, input }: RegExpExecArray): boolean {
  if (piece.includes('0')) return true;
  const isCalled = input[index + piece.length] === '(';
  if (/[./\\@]/.test(piece) && (PATH.test(piece) || (!isCalled && ADDRESS.test(piece)))) return true;
  return CONSTANT_LOOKING_VALUE.test(piece) || CALENDAR_NAME.test(piece);
}

/** Whether a part of a skeleton holds only values and punctuation. */
export function isAllValues(skeleton: string): boolean {
  return (
    !/\p{L}/u.test(skeleton) ||
    [...skeleton.matchAll(PIECE)].every((piece) => isValue(piece) || !/\p{L}/u.test(piece[0]))
  );
}

export interface Template {
  /** The words, with one wildcard for each run of values. */
  readonly words: readonly string[];
  /** The spaces and punctuation before each word, and after the last. They are shown but never compared. */
  readonly gaps: readonly string[];
}

function isReason(skeleton: string, index: number): boolean {
  return BEFORE_REASON.test(skeleton.slice(Math.max(index - 12, 0), index));
}

/** Text in quotes is a value, unless it opens the message, is a key of an object, or gives a reason. */
function withoutQuoted(skeleton: string): string {
  return skeleton.replaceAll(QUOTED, (quoted, opening: string, closing: string, index: number) => {
    const isKey = skeleton[index + quoted.length] === ':' && /[{,] ?$/.test(skeleton.slice(0, index));
    return index === 0 || isKey || isReason(skeleton, index) ? quoted : `${opening}0${closing}`;
  });
}

export function templateOf(written: string): Template {
  const words: string[] = [];
  const gaps: string[] = [];
  let end = 0;
  const skeleton = withoutQuoted(written.replaceAll(DOT_LEADER, ' '));
  for (const match of skeleton.matchAll(PIECE)) {
    const { 0: piece, index } = match;
    if (!/[\p{L}0]/u.test(piece)) continue;
    const gap = skeleton.slice(end, index);
    end = index + piece.length;
    const isUnit = words.at(-1) === WILDCARD && gap === ' ' && UNIT.test(piece);
    const isAssigned = gap === '=' && skeleton[end] !== '=' && !isReason(skeleton, index);
    gaps.push(gap);
    words.push(isUnit || isAssigned || isValue(match) ? WILDCARD : piece);
  }
  return tidy({ words, gaps: [...gaps, skeleton.slice(end)] });
}

/**
 * Compares one wildcard for a run of them, and none at the start, where it may as well belong to the header.
 * The others are shown only where a bracket or a quote would otherwise lose its partner.
 */
export function tidy({ words, gaps }: Template): Template {
  const kept: { words: string[]; gaps: string[] } = { words: [], gaps: [] };
  let shown = '';
  for (const [index, gap] of gaps.entries()) {
    const word = words[index];
    if (word !== WILDCARD || (kept.words.at(-1) ?? WILDCARD) !== WILDCARD) {
      kept.gaps.push(shown + gap);
      if (word !== undefined) kept.words.push(word);
      shown = '';
    } else if (index === 0 || BRACKET.test(gap)) shown += gap + WILDCARD;
  }
  return kept;
}

export function templateText({ words, gaps }: Template): string {
  return gaps
    .map((gap, index) => gap + (words[index] ?? ''))
    .join('')
    .replaceAll(/\s+/g, ' ')
    .trim();
}
