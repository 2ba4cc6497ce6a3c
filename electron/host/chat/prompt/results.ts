import { isRecord, parseJson } from '#kit/common/coerce.ts';
import { tokens } from '#kit/common/text/fold.ts';

/** These cost about 20 tokens each, in every row of a list, and answer next to no request. */
const BOOKKEEPING = new Set(['created_at', 'updated_at', 'version', 'search_mode']);
const WIDENING = new Set(['and', 'or', 'else', 'besides', 'not', 'again', 'than']);

/** A result as the model reads it: its JSON without quotes, brackets and blanks, in about 60% of the tokens. */
export function plainResult(output: string, question = ''): string {
  const result = parseJson(output);
  if (!isRecord(result)) return output;
  const lines = withListAskedFor(Object.entries(result), question).flatMap(([key, value]) => {
    if (!Array.isArray(value)) return isWorthReading([key, value]) ? `${key}: ${inline(value)}` : [];
    return value.length === 0 ? `${key}: none` : [`${key}:`, ...value.map((item) => `- ${inline(item)}`)];
  });
  return lines.join('\n');
}

/** Asked what is overdue and shown what is due as well, a small model calls both overdue. */
function withListAskedFor(entries: [string, unknown][], question: string): [string, unknown][] {
  const said = tokens(question);
  const lists = entries.flatMap(([key, value]) => (Array.isArray(value) ? key : []));
  const others = lists.filter((key) => key.split('_').some((word) => !said.includes(word)));
  if (others.length === lists.length || said.some((word) => WIDENING.has(word))) return entries;
  const isKept = ([key]: [string, unknown]): boolean => !others.includes(key);
  // The other lists' totals go with them.
  return entries
    .filter(isKept)
    .map(([key, value]) => [key, isRecord(value) ? Object.fromEntries(Object.entries(value).filter(isKept)) : value]);
}

function isWorthReading([key, value]: [string, unknown]): boolean {
  return value !== null && value !== '' && !BOOKKEEPING.has(key) && !(Array.isArray(value) && value.length === 0);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join('; ')}]`;
  if (!isRecord(value)) return String(value);
  const pairs = Object.entries(value).filter(isWorthReading);
  return pairs.map(([key, each]) => `${key}: ${isRecord(each) ? `{${inline(each)}}` : inline(each)}`).join(', ');
}

/** The ids anywhere in a result. */
export function idsIn(result: unknown): number[] {
  if (Array.isArray(result)) return result.flatMap(idsIn);
  if (!isRecord(result)) return [];
  return Object.entries(result).flatMap(([key, value]) =>
    key === 'id' && typeof value === 'number' ? value : idsIn(value),
  );
}
