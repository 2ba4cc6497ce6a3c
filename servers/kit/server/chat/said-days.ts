import { shiftDay } from '#kit/common/days.ts';
import { UserError } from '#kit/common/errors.ts';
import { type Clock, type DayAndTime, type Direction, parseDay } from '#kit/common/parse-day.ts';
import { foreignDayPhrases } from './foreign-days.ts';
import { withDigits } from './said-amounts.ts';

const LONGEST_PHRASE = 6;
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`;
const TIME = String.raw`\d\d?(?::\d\d)? ?[ap]m|at \d\d?(?::\d\d)?|noon|midnight`;
// The date parser also takes "for 30 minutes", "2 days" and "sun", so a phrase needs one of these signs as well.
const NAMES_A_DAY = new RegExp(
  String.raw`\b(?:today|tonight|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu|thurs?|fri` +
    String.raw`|(?:on|by|this|next|last|to) (?:sat|sun)|(?:this|next|last|the) (?:week(?:end)?|month|year|morning|afternoon|evening|night)` +
    String.raw`|end of month|in \w+ (?:day|week|month|year|hour)s?|ago|from now|${MONTH} \d+\w*|\d+\w* (?:of )?${MONTH}` +
    String.raw`|\d{4}-\d\d-\d\d|(?:on|by|due|to) \d\d?/\d\d?|\d\d?/\d\d?/\d+|${TIME})\b`,
  'i',
);
const ONLY_A_TIME = new RegExp(`^(?:at |by )?(?:${TIME})$`, 'i');
const DAY_OF_MONTH = /\b(?:on|by|due|to|for|until) the (\d\d?)(?:st|nd|rd|th)\b(?! (?:of|floor|time))/i;
const POSTPONEMENT =
  /\b(?:push|postpone|delay|defer|snooze|bump|move|put)\b.*?(?<!\b(?:in|to|every)) (\d+|a|another) (day|week)s?\b(?! from)/i;
const OFFSET = /\b(\d+|a|the) (day|night|week)s? (before|ahead of|prior to|after)\b/i;

export interface SaidDay extends DayAndTime {
  /** False for a time alone, whose day is only the parser's guess. */
  readonly namesDay: boolean;
}

/** The day that a text is, or nothing if it is anything else. */
export async function tryDay(text: string, direction: Direction, clock: Clock): Promise<DayAndTime | undefined> {
  try {
    return await parseDay(text, direction, clock);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The days that a sentence names, in English or another language, leaving out those on the wrong side of today. */
export async function saidDays(sentence: string, direction: Direction, clock: Clock): Promise<SaidDay[]> {
  const found = await englishDays(sentence, direction, clock);
  const dayOfMonth = nearestDayOfMonth(sentence, direction, clock);
  if (dayOfMonth !== undefined) found.push({ day: dayOfMonth, namesDay: true });
  for (const phrase of foreignDayPhrases(sentence)) {
    const day = await tryDay(phrase, direction, clock);
    // French "hier" is German for "here", and "mañana" is also the morning.
    if (day && (direction === 'backward' || day.day >= clock.today)) found.push({ ...day, namesDay: true });
  }
  const possible = found.filter(({ day, namesDay }) => direction === 'forward' || (namesDay && day <= clock.today));
  const days = possible.filter(({ namesDay }) => namesDay);
  // The day and the time may stand apart, as in "call tomorrow about the trip at 3pm".
  const time = possible.find(({ namesDay }) => !namesDay)?.time;
  const joined = days.length === 0 ? possible : days.map((day) => ({ ...day, time: day.time ?? time }));
  return joined.filter((each, index) => index === joined.findIndex(({ day }) => day === each.day));
}

/** By how many days a sentence puts something off, as in "push it back a week". */
export function saidPostponement(sentence: string): number | undefined {
  const [, amount, unit] = POSTPONEMENT.exec(withDigits(sentence)) ?? [];
  return unit === undefined ? undefined : daysIn(amount, unit);
}

/** How many days a sentence counts from another day. "A week before" is -7. */
export function saidOffset(sentence: string): number | undefined {
  const [, amount, unit, side] = OFFSET.exec(withDigits(sentence)) ?? [];
  return unit === undefined ? undefined : daysIn(amount, unit) * (side?.toLowerCase() === 'after' ? 1 : -1);
}

function daysIn(amount: string | undefined, unit: string): number {
  return (Number(amount) || 1) * (unit.toLowerCase() === 'week' ? 7 : 1);
}

async function englishDays(sentence: string, direction: Direction, clock: Clock): Promise<SaidDay[]> {
  const words = sentence
    .replaceAll(/\b(?:tmrw?|tmw|tomorow|tommorr?ow)\b/gi, 'tomorrow')
    .replaceAll(/\byday\b/gi, 'yesterday')
    .replaceAll(/(?<=\b(?:mon|tues|wednes|thurs|fri|satur|sun)day)s\b/gi, '')
    .split(/\s+/)
    .map((word) => word.replace(/^[("“]|(?:['’]s)?[,.;:!?)"”]{0,3}$/g, ''));
  const found: SaidDay[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + LONGEST_PHRASE); end > start; end--) {
      const phrase = words.slice(start, end).join(' ');
      // In "yesterday 30 minutes" the parser would count the minutes from yesterday.
      if (!NAMES_A_DAY.test(phrase) || /\d ?(?:min|sec|h\b|hrs?\b)|\bfor\b|(?<!in \w+) hours?/i.test(phrase)) continue;
      const day = await tryDay(phrase.replace(/^to /i, ''), direction, clock);
      if (!day) continue;
      found.push({ ...day, namesDay: !ONLY_A_TIME.test(phrase.replace(/^to /i, '')) });
      start = end - 1;
      break;
    }
  }
  return found;
}

function nearestDayOfMonth(sentence: string, direction: Direction, { today }: Clock): string | undefined {
  const ending = DAY_OF_MONTH.exec(sentence)?.[1]?.padStart(2, '0');
  const twoMonths = Array.from({ length: 62 }, (_, days) => shiftDay(today, direction === 'forward' ? days : -days));
  return ending && twoMonths.find((day) => day.endsWith(`-${ending}`));
}
