import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { numbersIn } from '#kit/server/chat/said-amounts.ts';
import { coreServerIds } from '#servers/catalog.ts';
import { loadServer } from '#servers/registry.ts';
import { openWorld, type World } from '#test/world.ts';

let world: World;
beforeAll(async () => {
  // A Wednesday.
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 2, 3, 9) });
  world = await openWorld([
    ['create_project', { name: 'Website Redesign' }],
    ['create_tasks', { tasks: [{ title: 'Pay rent', due_date: '2027-03-05' }, 'Pay the gas bill', 'Water the ferns'] }],
    ['create_habit', { name: 'Meditate' }],
    ['create_deck', { name: 'Spanish' }],
    ['log_workout', { activity: 'Hike', distance_km: 4 }],
    ['save_snippet', { title: 'Soup recipe', content: 'Leeks.', tags: ['cooking'] }],
  ]);
});
afterAll(async () => {
  vi.useRealTimers();
  await world.close();
});

async function check(request: string, tool: string, args: object, background = '') {
  const input = { request, words: request, background, tool, arguments: args };
  const outcome: any = await world.gateway.invoke(world.toolbox.get(tool)!.server, 'check_call', input);
  return outcome.result ?? outcome;
}

describe('an amount', () => {
  test.each([
    ['ran 5k in 28 minutes', { duration_minutes: 280 }, { duration_minutes: '28 min', distance_km: '5k' }],
    ['ran for 27 minutes', { distance_km: '27' }, { duration_minutes: '27 min' }],
    ['ran 3 miles', { distance_km: 3, calories: 300 }, { distance_km: '3 miles' }],
    ['ran for an hour and a half', { duration_minutes: 90 }, { duration_minutes: '1.5 hour' }],
    ['ran an hour and a quarter', { duration_minutes: '1 hour' }, { duration_minutes: '1.25 hour' }],
    ['ran 1h30', { duration_minutes: 30 }, { duration_minutes: '1 h 30 min' }],
    ['ran twenty-five minutes', {}, { duration_minutes: '25 min' }],
    ['zwei Stunden gelaufen', { duration_minutes: '2 Stunden' }, { duration_minutes: '2 h' }],
    ['ran 20 min out and 25 min back', { duration_minutes: 45 }, { duration_minutes: 45 }],
    ['ran 4 rounds of 5 minutes', { duration_minutes: 20 }, { duration_minutes: 20 }],
    ['went for a run', { duration_minutes: 30, intensity: 'high' }, {}],
    ['ran 5 km, estimate the calories', { distance_km: 5, calories: 350 }, { distance_km: '5 km', calories: 350 }],
  ])('in “%s” is the user’s', async (request, sent, kept) => {
    expect((await check(request, 'log_workout', { activity: 'run', ...sent })).args).toEqual({
      activity: 'run',
      ...kept,
    });
  });

  test('keeps the unit that the model dropped', async () => {
    expect((await check('160 lb', 'log_measurement', { weight_kg: 160 })).args).toEqual({ weight_kg: '160 lb' });
  });

  test('keeps the pounds that follow stones', async () => {
    const { args } = await check('weighed 12 stone 4', 'log_measurement', { weight_kg: '12 stone' });
    expect(args).toEqual({ weight_kg: '12 stone 4 lb' });
  });

  test('that is a reading is added when the model leaves it out', async () => {
    expect((await check('slept 7h', 'log_measurement', { metric: 'sleep' })).args).toEqual({
      metric: 'sleep',
      value: '7h',
    });
  });

  test.each([
    ['it was 6', { value: '6' }, { distance_km: '6' }],
    ['it took 40', { value: '40 min' }, { duration_minutes: '40 min' }],
    ['make it 40 min', { value: '40 min', duration_minutes: '40 min' }, { duration_minutes: '40 min' }],
  ])('in “%s” goes to an amount of the workout', async (request, sent, kept) => {
    expect((await check(request, 'update_log', { log_id: 1, ...sent })).args).toEqual({ log_id: 1, ...kept });
  });

  test('that is a reading is not a weight too', async () => {
    const { args } = await check('slept 7', 'log_measurement', { metric: 'sleep', value: '7', weight_kg: '7' });
    expect(args).toEqual({ metric: 'sleep', value: '7' });
  });

  test('that is a time of day is no reading', async () => {
    expect((await check('meditated at 7am', 'log_habit', { habit_name: 'Meditate' })).args).not.toHaveProperty('value');
  });

  test('may come from a result', async () => {
    const { args } = await check('log that banana', 'log_meal', { description: 'banana', calories: 105 }, '105 kcal');
    expect(args.calories).toBe('105');
  });

  test('that is not in the request is never kept', async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 900 }),
      fc.integer({ min: 1, max: 900 }),
      async (said, sent) => {
        const { args } = await check(`soup, ${said} kcal`, 'log_meal', {
          description: 'soup',
          calories: sent,
          protein_g: sent,
        });
        expect(numbersIn(JSON.stringify(args))).toEqual([said]);
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 40 });
  });
});

test('a number that the user gave in minutes does not become grams', async () => {
  const { args } = await check('log a salad after my 30-min walk', 'log_meal', {
    description: 'Salad',
    protein_g: '30 g',
  });
  expect(args).toEqual({ description: 'Salad' });
});

describe('a day', () => {
  test.each([
    ['remind me to pack 3 days before March 10', '2027-03-07'],
    ['pack a week ahead of March 20', '2027-03-13'],
    ['my flight is on Friday, remind me to pack the night before', '2027-03-04'],
  ])('that the model counted rightly in “%s” is kept', async (request, day) => {
    expect((await check(request, 'create_task', { title: 'Pack', due_date: day })).args.due_date).toBe(day);
  });

  test.each([
    ['call Bo on friday', '2027-03-04', '2027-03-05'],
    ['call Bo tomorrow at 3pm', 'tomorrow', '2027-03-04 15:00'],
    ['call Bo tomorrow', undefined, '2027-03-04'],
    ['call Bo', 'today', undefined],
    ['call Bo on the 15th', '2027-01-15', '2027-03-15'],
    ['llamar a Bo pasado mañana', 'tomorrow', '2027-03-05'],
    ['Bo am Freitag anrufen', undefined, '2027-03-05'],
    ['plan my calls to Bo', '2027-03-09', '2027-03-09'],
  ])('in “%s”, sent as %s, is %s', async (request, sent, kept) => {
    expect((await check(request, 'create_task', { title: 'Call Bo', due_date: sent })).args.due_date).toBe(kept);
  });

  test.each([
    ['gestern Suppe gegessen', '2027-03-02'],
    ['heute Morgen Suppe gegessen', '2027-03-03'],
    ['soup last night', '2027-03-02'],
    ['had soup on monday', '2027-03-01'],
    ['had soup', undefined],
  ])('of the log “%s” is %s', async (request, kept) => {
    const { args } = await check(request, 'log_meal', { description: 'soup', log_date: '2027-02-01' });
    expect(args.log_date).toBe(kept);
  });

  test('is counted from the task’s own when it is put off', async () => {
    const { args } = await check('push the rent back a week', 'update_task', { task_id: 1, due_date: 'next week' });
    expect(args.due_date).toBe('2027-03-12');
  });

  test('is checked in each item of a batch', async () => {
    const { args } = await check('milk and eggs', 'create_tasks', { tasks: [{ title: 'Milk', due_date: 'today' }] });
    expect(args.tasks).toEqual([{ title: 'Milk' }]);
  });

  test('is declared as one wherever a tool takes a date', async () => {
    const tools = (await Promise.all(coreServerIds.map(loadServer))).flatMap((server) => server.tools);
    const undeclared = tools
      .filter(({ appOnly }) => !appOnly)
      .flatMap(({ name, input }) =>
        Object.entries(input)
          .filter(([key, { traits }]) => key.endsWith('_date') && !traits.direction)
          .map(([key]) => `${name}.${key}`),
      );
    expect(undeclared).toEqual([]);
  });
});

describe('a repeat', () => {
  test('that the model left out is added', async () => {
    expect((await check('bins every monday', 'create_task', { title: 'Bins' })).args.repeat).toMatch(/mon/i);
  });

  test('that the model made up is dropped', async () => {
    expect((await check('bins', 'create_task', { title: 'Bins', repeat: 'weekly' })).args).toEqual({ title: 'Bins' });
  });
});

test('a call that only repeats an example is refused', async () => {
  expect(await check('mark it done', 'create_task', { title: 'Batteries' })).toMatchObject({ ok: false });
});

test('a note that the user did not give is dropped', async () => {
  expect((await check('had soup', 'log_meal', { description: 'soup', notes: 'Very tasty' })).args).toEqual({
    description: 'soup',
  });
});

test('a priority that the model left out is added', async () => {
  expect((await check('urgent: sign it', 'create_task', { title: 'Sign it' })).args.priority).toBe('urgent');
});

test('a switch that the model filled in beside a change is dropped', async () => {
  const sent = { project: 'Website Redesign', name: 'Site' };
  expect((await check('rename website to Site', 'update_project', { ...sent, archived: false })).args).toEqual(sent);
});

describe('an item', () => {
  test('is the one that the user’s words name', async () => {
    expect((await check('paid the gas', 'complete_task', { task_id: 1 })).args).toEqual({ task_id: 2 });
  });

  test('is the one whose number the user typed', async () => {
    expect(
      (await check('rename task 3 to Pay rent twice', 'update_task', { task_id: 3, title: 'x' })).args.task_id,
    ).toBe(3);
  });

  test('gets its full name', async () => {
    const { args } = await check('add logo to website', 'create_task', { title: 'Logo', project: 'website' });
    expect(args.project).toBe('Website Redesign');
  });

  test('that the model made up is no filter', async () => {
    expect((await check('show my tasks', 'list_tasks', { project: 'my tasks' })).args).toEqual({});
  });

  test('that is missing is created first', async () => {
    const { first } = await check('card for Spanish Food: pan', 'add_card', { deck: 'Spanish Food', front: 'pan' });
    expect(first).toEqual({ tool: 'create_deck', args: { name: 'Spanish Food' } });
  });
});

test.each([
  ['tag the soup recipe winter', ['cooking', 'winter']],
  ['tag the soup recipe winter instead', ['winter']],
])('“%s” leaves the tags %s', async (request, tags) => {
  expect((await check(request, 'update_snippet', { snippet_id: 1, tags: ['winter'] })).args.tags).toEqual(tags);
});

test('a new task goes into the project that was named', async () => {
  const { args } = await check('Website Redesign needs a favicon', 'create_task', { title: 'Favicon' });
  expect(args.project).toBe('Website Redesign');
});

test.each([
  ['what is late?', 'list_tasks', { priority: 'high' }],
  ['show my notes', 'list_snippets', { tag: 'notes' }],
  ['how long did I row?', 'list_logs', { metric: 'duration' }],
])('“%s” loses a filter that was not asked for', async (request, tool, args) => {
  expect((await check(request, tool, args)).args).toEqual({});
});
