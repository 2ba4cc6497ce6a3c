import { UserError } from './errors.ts';
import { quote } from './wording.ts';

/** Unit names in lower case, each with its size in the field's own unit. */
export type Units = Readonly<Record<string, number>>;

const AMOUNT = /^(?:about |~)?([+-]?(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d*)?|\.\d+))\s*([^\d\s.,].*)?$/;
const LONGEST_AMOUNT = 60;
const TRUTHS: ReadonlyMap<string, boolean> = new Map([
  ['true', true],
  ['yes', true],
  ['1', true],
  ['false', false],
  ['no', false],
  ['0', false],
]);

function wrongKind(raw: unknown, wanted: string): UserError {
  const given = Array.isArray(raw) ? 'a list' : typeof raw === 'object' ? 'an object' : quote(asText(raw));
  return new UserError(`expected ${wanted}, but got ${given}.`);
}

/** Nothing when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Every string and number in a JSON value, however deep, as text. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(textsIn);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}

export function asText(raw: unknown): string {
  if (typeof raw === 'string') return raw.toWellFormed();
  if (typeof raw === 'number' || typeof raw === 'boolean') return String(raw);
  throw wrongKind(raw, 'text');
}

export function asNumber(raw: unknown, units: Units = {}): number {
  if (typeof raw === 'number') return raw;
  const text = typeof raw === 'string' && raw.length <= LONGEST_AMOUNT ? raw.trim().toLowerCase() : '';
  const [, digits, unit] = AMOUNT.exec(text) ?? [];
  const size = unit === undefined ? 1 : new Map(Object.entries(units)).get(unit.replace(/\.$/, ''));
  if (digits !== undefined && size !== undefined) return Number(digits.replaceAll(',', '')) * size;
  const names = Object.keys(units).join(', ');
  throw wrongKind(raw, names === '' ? 'a number such as 5 or 2.5' : `a number, alone or followed by one of ${names}`);
}

export function asBoolean(raw: unknown): boolean {
  const value = typeof raw === 'object' ? undefined : TRUTHS.get(asText(raw).trim().toLowerCase());
  if (value === undefined) throw wrongKind(raw, 'true or false');
  return value;
}

/** A list given as itself, as JSON or Python text, as `a, b`, or as its only item. */
export function asList(raw: unknown, commas: boolean): unknown[] {
  if (Array.isArray(raw)) return raw;
  if (typeof raw !== 'string') return [raw];
  const text = raw.trim();
  const parsed = /^[[{]/.test(text) ? (parseJson(text) ?? parseJson(text.replaceAll("'", '"'))) : undefined;
  if (parsed !== undefined) return asList(parsed, commas);
  if (/^\[\s*["'{]/.test(text))
    throw new UserError('it starts like a JSON list but is not valid JSON. Send a real list.');
  return text.replace(/^\[([^[\]]*)\]$/, '$1').split(commas ? /[,\n]/ : '\n');
}

export function asRecord(raw: unknown): Record<string, unknown> {
  const value = typeof raw === 'string' ? parseJson(raw) : raw;
  if (isRecord(value)) return value;
  throw wrongKind(raw ?? 'nothing', 'an object of named values');
}
