import type { ParsedResult } from 'chrono-node';
import { addYears } from 'date-fns/addYears';
import { lightFormat } from 'date-fns/lightFormat';
import { type Day, dayOf, isDay, noonOf, shiftDay } from './days.ts';
import { UserError } from './errors.ts';
import { quote } from './wording.ts';

/** Which way "friday" or "March 5" points: ahead for due dates, back for logs. */
export type Direction = 'forward' | 'backward';

export interface Clock {
  readonly now: Date;
  readonly today: Day;
}

export interface DayAndTime {
  readonly day: Day;
  /** `HH:MM`, when the text gave a time. */
  readonly time?: string;
}

const LONGEST_DATE = 100;
const NUMERIC_DATE = /(?<![\d/.:-])(\d{1,2})([/.-])(\d{1,2})(?:\2(\d{4}|\d{2}))?(?![\d/.:-]|\s*[ap]m)/i;
// Models and exports write a bare day as midnight UTC, which is the day before in the Americas.
const MIDNIGHT_SUFFIX = /T00:00(:00(\.0+)?)?(Z|\+00:?00)?$/;
// The parser would read 2027-13-01 as 13 January.
const IMPOSSIBLE_MONTH = /\d{4}[/.-](1[3-9]|[2-9]\d)[/.-]/;
const FILLER = /\b(on|by|due|at|the|of)\b|[\s,.]/gi;

/** Reads a day as people and models write it. Text that could mean two days, or none, is an error. */
export async function parseDay(typed: string, direction: Direction, clock: Clock): Promise<DayAndTime> {
  const text = typed.trim().replace(MIDNIGHT_SUFFIX, '');
  if (isDay(text)) return { day: text };
  if (text.toLowerCase() === 'today') return { day: clock.today };

  const phrase = text.length > LONGEST_DATE || IMPOSSIBLE_MONTH.test(text) ? '' : spellOutNumericDate(text);
  const { casual } = await import('chrono-node/en');
  const [match] = casual.parse(phrase, dayOf(clock.now) === clock.today ? clock.now : noonOf(clock.today));
  if (!match || !namesOneDay(match) || phrase.replace(match.text, '').replaceAll(FILLER, '') !== '') {
    throw new UserError(
      `${quote(typed)} is not a day on the calendar. Use YYYY-MM-DD, or words such as tomorrow, friday or March 5. Today is ${clock.today}.`,
    );
  }
  const day = pointDay(match, direction, clock.today);
  if (!isDay(day)) throw new UserError(`${quote(typed)} is too far away. Use YYYY-MM-DD. Today is ${clock.today}.`);
  return match.start.isCertain('hour') ? { day, time: lightFormat(match.date(), 'HH:mm') } : { day };
}

/** Rewrites 25/12 or 12.25.2027 in the month-first form that the parser reads, if only one reading exists. */
function spellOutNumericDate(text: string): string {
  const [written, firstText, , secondText, year] = NUMERIC_DATE.exec(text) ?? [];
  if (written === undefined) return text;
  const [month = 0, day = 0] = [Number(firstText), Number(secondText)].toSorted((a, b) => a - b);
  if (day <= 12 && month !== day && month > 0) {
    throw new UserError(
      `${quote(text)} is ambiguous: the day or the month could come first. Use YYYY-MM-DD, or name the month.`,
    );
  }
  return text.replace(written, [month, day, year].filter((part) => part !== undefined).join('/'));
}

function namesOneDay({ start, end, text }: ParsedResult): boolean {
  const namesOnlyMonth = start.isCertain('month') && !start.isCertain('day') && !/\b(month|year)s?\b/i.test(text);
  return !end && !namesOnlyMonth;
}

/** The parser picks the nearest Friday or March 5. This moves it to the side of today that was meant. */
function pointDay(match: ParsedResult, direction: Direction, today: Day): Day {
  const day = dayOf(match.date());
  const step = direction === 'forward' ? 1 : -1;
  const pointsTheWrongWay = direction === 'forward' ? day < today : day > today;
  if (!pointsTheWrongWay || match.start.isCertain('year') || /\b(last|past|next)\b/i.test(match.text)) return day;
  if (match.start.isCertain('day')) return dayOf(addYears(match.date(), step));
  return match.start.isCertain('weekday') ? shiftDay(day, 7 * step) : day;
}
