import { millisecondsInDay } from 'date-fns/constants';
import type { Day } from '#kit/common/days.ts';

export interface Streaks {
  /** Days done in a row. Today counts once it is done, and breaks nothing while it is not. */
  readonly days: number;
  /** Weeks in a row that met the target, where the same holds for this week. */
  readonly weeks: number;
}

/** A bare date parses as UTC, where every day is as long as the next, so clock changes cannot touch a streak. */
function dayNumber(day: Day): number {
  return Date.parse(day) / millisecondsInDay;
}

/** Day 0 was a Thursday, and weeks begin on Monday. */
function weekNumber(day: number): number {
  return Math.floor((day + 3) / 7);
}

/** The current streaks, from the days done up to today, newest first. It reads no further back than they reach. */
export function currentStreaks(doneDays: Iterable<Day>, today: Day, targetInWeekOf: (day: Day) => number): Streaks {
  const now = dayNumber(today);
  const thisWeek = weekNumber(now);
  let [days, weeks, doneInWeek, target] = [0, 0, 0, 0];
  let [lastDay, lastMetWeek, week] = [now, thisWeek, thisWeek];
  for (const done of doneDays) {
    const day = dayNumber(done);
    const extendsDays = day >= lastDay - 1;
    const extendsWeeks = weekNumber(day) >= lastMetWeek - 1;
    if (!extendsDays && !extendsWeeks) break;
    if (extendsDays) [days, lastDay] = [days + 1, day];
    doneInWeek = weekNumber(day) === week ? doneInWeek + 1 : 1;
    week = weekNumber(day);
    if (doneInWeek === 1) target = targetInWeekOf(done);
    if (extendsWeeks && doneInWeek === target) [weeks, lastMetWeek] = [weeks + 1, week];
  }
  return { days, weeks };
}

/** The longest run of consecutive days in an ordered list. */
export function longestStreak(doneDays: readonly Day[]): number {
  let [longest, run, previous] = [0, 0, Number.NaN];
  for (const day of doneDays.map(dayNumber)) {
    run = Math.abs(day - previous) === 1 ? run + 1 : 1;
    longest = Math.max(longest, run);
    previous = day;
  }
  return longest;
}
