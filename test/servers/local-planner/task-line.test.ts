import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTaskLine } from '#servers/local-planner/task-line.ts';

// A Wednesday.
const clock = { now: new Date('2027-03-03T10:00:00'), today: '2027-03-03' };
const projects = ['Home', 'Home Office', 'Weekend Yard Work', '2027 goals'];

async function read(line: string) {
  const { title, due_date: due, repeat, priority, project } = await readTaskLine(line, projects, clock);
  return [title, due?.day, due?.time, repeat, priority, project].filter(Boolean).join(' | ');
}

test.each([
  ['Pay rent friday !high #Home', 'Pay rent | 2027-03-05 | high | Home'],
  ['#home office Order desk by March 20 !1', 'Order desk | 2027-03-20 | urgent | Home Office'],
  ['Mow #weekend in 3 days', 'Mow | 2027-03-06 | Weekend Yard Work'],
  ['Call mum tomorrow at 3pm about the trip', 'Call mum about the trip | 2027-03-04 | 15:00'],
  ['Call tomorrow about the trip at 3pm', 'Call about the trip | 2027-03-04 | 15:00'],
  ['Lunch at 1pm with Jo friday', 'Lunch with Jo | 2027-03-05 | 13:00'],
  ['Buy seeds friday #Garden', 'Buy seeds | 2027-03-05 | Garden'],
  ['Buy seeds #Garden friday', 'Buy seeds | 2027-03-05 | Garden'],
  ['Tomorrow the plumber comes', 'the plumber comes | 2027-03-04'],
  ['Move Friday meeting to the big room monday', 'Move Friday meeting to the big room | 2027-03-08'],
  ['Dentist on 25/3 9:30', 'Dentist | 2027-03-25 | 09:30'],
  ['Bins every mon, thu at 7am', 'Bins | 2027-03-04 | 07:00 | every mon,thu'],
  ['Stand-up weekdays 9am', 'Stand-up | 2027-03-03 | 09:00 | weekdays'],
  ['Rent every 1st', 'Rent | 2027-04-01 | monthly'],
  ['Mow the day after tomorrow', 'Mow | 2027-03-05'],
  ['Review every 2 weeks starting friday', 'Review | 2027-03-05 | every 2 weeks'],
])('%s', async (line, understood) => {
  expect(await read(line)).toBe(understood);
});

test.each([
  'Write weekly report',
  'Movie night',
  'Run for 30 minutes',
  'Upgrade to 1.20',
  'Buy drill bit 3/16',
  'Enjoy the sun',
  'Ask May',
  'Fix bug #2 now!',
  'Read tomorrow’s agenda',
  'Watch "Friday"',
  'Pay on 3/4/2027',
  'Check every door',
  'Renew a week from friday',
  'Pack the day before friday',
  'Book club every 3rd friday',
  'Recycling every other tuesday',
  'Post to #general about it !constructor',
  'Friday',
])('%s is only a title', async (line) => {
  expect(await read(line)).toBe(line);
});

const titleWord = fc.constantFrom('Buy', 'milk', 'über', '牛乳', '2', 'e-mail', '<b>', 'C#', '🎉', 'wow!');

test('the parts of a line are found in any order', async () => {
  const parts = fc.shuffledSubarray(['tomorrow', '!low', '#Home Office', 'every 3 days'], { minLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.array(titleWord, { minLength: 1 }), parts, async (words, extras) => {
      expect(await read([...words, ...extras].join('  '))).toBe(
        `${words.join(' ')} | 2027-03-04 | every 3 days | low | Home Office`,
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('any line keeps its words in order, and loses some only to what was understood', async () => {
  const word = fc.oneof(
    titleWord,
    fc.string(),
    fc.constantFrom('every', 'on', 'fri', 'at', '31st', '#', '!h', 'May', '"'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word), async (words) => {
      const typed = words.join(' ').match(/\S+/g) ?? [];
      const { title, ...understood } = await readTaskLine(words.join(' '), projects, clock);
      const kept = title.match(/\S+/g) ?? [];
      expect(typed.reduce((found, next) => found + Number(next === kept[found]), 0)).toBe(kept.length);
      expect(kept.length < typed.length).toBe(Object.values(understood).some(Boolean));
    }),
    { seed: 1, numRuns: 300 },
  );
});
