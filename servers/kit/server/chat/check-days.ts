import { type Day, shiftDay } from '#kit/common/days.ts';
import type { DayAndTime, Direction } from '#kit/common/parse-day.ts';
import { nameKey } from '#kit/common/wording.ts';
import { type Draft, mayFill, mayInvent } from './draft.ts';
import { numbersIn } from './said-amounts.ts';
import { type SaidDay, saidDays, saidOffset, saidPostponement, tryDay } from './said-days.ts';

/** Leaves in a call only the days that the user gave, and adds the one that the model left out. */
export async function checkDays(draft: Draft, itemDay: Day | undefined): Promise<void> {
  const { shape, args, tool } = draft;
  const days = Object.entries(shape).flatMap(([name, { traits }]) =>
    traits.direction ? [{ name, direction: traits.direction }] : [],
  );
  for (const { name, direction } of days) {
    const postponed =
      direction === 'forward' &&
      tool.effect === 'update' &&
      (postponedDay(draft, itemDay) ?? (await retimedDay(draft, name, itemDay)));
    if (name in args) args[name] = postponed || (await backedDay(draft, name, direction));
    else if (days.length === 1 && mayFill(draft)) args[name] = postponed || (await ownDay(draft, name, direction));
    if (args[name] === undefined) delete args[name];
  }
}

function postponedDay({ words, context: { today } }: Draft, itemDay: Day = today): Day | undefined {
  const days = saidPostponement(words);
  return days === undefined ? undefined : shiftDay(itemDay < today ? today : itemDay, days);
}

/** "Make it 5pm" changes the time of an item, and leaves it on its day. */
async function retimedDay(
  { args, words, request, context }: Draft,
  name: string,
  itemDay: Day | undefined,
): Promise<string | undefined> {
  if (!(name in args) || itemDay === undefined || itemDay < context.today) return undefined;
  const [only, second] = await saidDays(words || request, 'forward', context);
  return only && !second && !only.namesDay ? written({ ...only, day: itemDay }) : undefined;
}

function written({ day, time }: DayAndTime): string {
  return time === undefined ? day : `${day} ${time}`;
}

/** The one day that the call's own words name. */
async function ownDay(draft: Draft, name: string, direction: Direction): Promise<string | undefined> {
  const { guide, words, context, args } = draft;
  const read = await guide.readers?.[name]?.(words, context);
  if (read !== undefined) return read;
  // In "prepare the Monday meeting" the day is part of the title.
  const [said, stored] = await Promise.all([
    saidDays(words, direction, context),
    saidDays(Object.values({ ...args, [name]: '' }).join(' '), direction, context),
  ]);
  const [only, second] = said.filter(({ day }) => direction === 'backward' || !stored.some((each) => each.day === day));
  return only && !second ? written(only) : undefined;
}

async function backedDay(draft: Draft, name: string, direction: Direction): Promise<unknown> {
  const { args, guide, tool, words, request, background, context } = draft;
  const sent = args[name];
  if (typeof sent !== 'string') return undefined;
  const read = tool.effect === 'create' ? await guide.readers?.[name]?.(words, context) : undefined;
  if (read !== undefined) return read;
  const given = await tryDay(sent, direction, context);
  const own = await saidDays(words, direction, context);
  const said = own.length > 0 ? own : await saidDays(request, direction, context);

  const agreeing = said.find(({ day }) => day === given?.day);
  if (agreeing) return written({ ...agreeing, time: agreeing.time ?? saidTime(given, draft) });
  const offset = saidOffset(words || request);
  // In "3 days before March 10" the day that is named is only where the count starts.
  const counted = offset !== undefined && said.find(({ day }) => shiftDay(day, offset) === given?.day);
  if (counted && given) return written({ day: given.day, time: counted.time });
  // A range is the model's to work out, and a wrong one stores nothing.
  if (tool.effect === 'read' && said.length > 0 && given) return sent;
  if (mayInvent(draft) && (words === '' || own.length === 0)) return sent;
  const instead = await ownDay(draft, name, direction);
  if (instead !== undefined) return instead;

  const numbers = numbersIn(sent);
  // "El 5 de marzo" reaches here as "March 5".
  const isTranslated = draft.isForeign && numbers.length > 0 && numbers.every((n) => numbersIn(request).includes(n));
  const isCopied = given && !/^\d+ \w+$/.test(sent) && nameKey(request).includes(nameKey(sent));
  const known = (earlier: SaidDay): boolean => earlier.day === given?.day;
  const isKnown =
    given && (background.includes(given.day) || (await saidDays(background, direction, context)).some(known));
  return isCopied || isTranslated || isKnown ? sent : undefined;
}

/** The model's time, when its hour is among the request's numbers, as it is for "a las 5". */
function saidTime(given: DayAndTime | undefined, { request, isForeign }: Draft): string | undefined {
  const hour = Number(given?.time?.slice(0, 2));
  return isForeign && numbersIn(request).some((number) => number % 12 === hour % 12) ? given?.time : undefined;
}
