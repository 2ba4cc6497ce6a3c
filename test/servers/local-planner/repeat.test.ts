import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextOccurrence, spellRepeat } from '#servers/local-planner/repeat.ts';

const DAY_MS = 86_400_000;
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const iso = (dayNumber: number) => new Date(dayNumber * DAY_MS).toISOString().slice(0, 10);

test.each([
  ['Every Day', 'daily'],
  ['every 1 week', 'weekly'],
  ['every other month', 'every 2 months'],
  ['every three days', 'every 3 days'],
  ['annually', 'yearly'],
  ['fortnightly', 'every 2 weeks'],
  ['every weekday', 'weekdays'],
  ['weekends', 'every sat,sun'],
  ['every Thurs, Mondays and tues', 'every mon,tue,thu'],
  ['every 0 days', undefined],
  ['every 1000 years', undefined],
  ['every 1.5 weeks', undefined],
  ['every other monday', undefined],
  ['every', undefined],
])('%s is spelled %s', (typed, spelled) => {
  expect(spellRepeat(typed)).toBe(spelled);
});

test('29 February comes back in leap years', () => {
  expect(nextOccurrence('yearly', '2028-02-29', '2028-02-29')).toBe('2029-02-28');
  expect(nextOccurrence('yearly', '2028-02-29', '2031-02-28')).toBe('2032-02-29');
});

/** Each rule with a second statement of it: whether a day, counted from 1970, is in the series that starts at `from`. */
const rules = fc.oneof(
  fc.tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom('day', 'week')).map(([interval, unit]) => ({
    text: `every ${interval} ${unit}s`,
    falls: (day: number, from: number) => (day - from) % (interval * (unit === 'week' ? 7 : 1)) === 0,
  })),
  fc.tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom('month', 'year')).map(([interval, unit]) => ({
    text: `every ${interval} ${unit}s`,
    falls: (day: number, from: number) => {
      const [date, start] = [new Date(day * DAY_MS), new Date(from * DAY_MS)];
      const months = (date.getUTCFullYear() - start.getUTCFullYear()) * 12 + date.getUTCMonth() - start.getUTCMonth();
      const lastDay = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate();
      const isDue = months % (interval * (unit === 'year' ? 12 : 1)) === 0;
      return isDue && date.getUTCDate() === Math.min(start.getUTCDate(), lastDay);
    },
  })),
  fc.shuffledSubarray(WEEKDAYS, { minLength: 1 }).map((names) => ({
    text: `every ${names.join(', ')}`,
    falls: (day: number) => names.includes(WEEKDAYS[new Date(day * DAY_MS).getUTCDay()]),
  })),
);

test('the next occurrence is the first later day of the series, and a spelled rule means the same', () => {
  fc.assert(
    fc.property(rules, fc.integer({ min: 20_000, max: 22_000 }), fc.nat(1500), ({ text, falls }, from, elapsed) => {
      let expected = from + elapsed + 1;
      while (!falls(expected, from)) expected++;
      const spelled = spellRepeat(text)!;
      expect(spellRepeat(spelled)).toBe(spelled);
      expect(nextOccurrence(spelled, iso(from), iso(from + elapsed))).toBe(iso(expected));
    }),
    { seed: 1, numRuns: 500 },
  );
});
