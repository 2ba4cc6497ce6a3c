import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitClauses } from '#host/chat/clauses.ts';
import { asksOf } from '#host/chat/conversation.ts';
import { ANSWERS, plan, scriptedChat } from './scripted-chat.ts';

const openChat = scriptedChat();
const planRun = plan({ log_workout: { activity: 'run' } });
const planRent = plan({ create_task: { title: 'Pay rent' } });

describe('a request for several things', () => {
  test.each([
    ['ran 5 km and remind me to pay rent', ['ran 5 km', 'remind me to pay rent']],
    ['weight 80 kg, slept 7 h, did my piano', ['weight 80 kg', 'slept 7 h', 'did my piano']],
    ['what is overdue? oh and add stamps', ['what is overdue?', 'add stamps']],
    [
      'the fence is painted, so remind me to wash the brushes',
      ['the fence is painted', 'remind me to wash the brushes'],
    ],
  ])('“%s” is given to the model one at a time', async (request, asks) => {
    const { say } = await openChat([
      ['create_habit', { name: 'Piano' }],
      ['create_task', { title: 'Paint the fence' }],
    ]);
    const { turn } = await say(request, ...Array.from({ length: 6 }, () => ANSWERS));
    expect(asksOf(turn).map((ask) => ask.request)).toEqual(asks);
  });

  test.each([
    'had eggs and toast for breakfast',
    'ran 5 km, log the run',
    'remind me to check the disk and delete the old backups',
    'save this: ran 5 km and slept 7 h',
    'yesterday I ran 5 km and slept 7 h',
    'remember the code is 12 and tag it house',
    'the trial ends in 10 days, remind me to cancel it',
  ])('“%s” stays whole', async (request) => {
    const { say } = await openChat();
    expect((await say(request, 'Hm.', 'Hm.')).turn.asks).toHaveLength(1);
  });

  test('keeps the day of one part out of the other', async () => {
    const { say, call } = await openChat();
    await say(
      'ran 5 km yesterday and remind me to pay rent',
      planRun,
      plan({ create_task: { title: 'Pay rent', due_date: 'yesterday' } }),
    );
    expect((await call('list_tasks')).tasks).toEqual([expect.not.objectContaining({ due_date: expect.any(String) })]);
  });

  test('may name in one part what the part before it made', async () => {
    const { say } = await openChat();
    const [create, log] = [{ create_habit: { name: 'Floss' } }, { log_habit: { habit_name: 'Floss' } }];
    const { sent } = await say('add a habit Floss and log a 5 km run after flossing', plan(create), plan(log));
    expect(sent[1].messages.at(-1).content).toContain('habit “Floss”');
  });

  test('is whole again for a model that calls natively', async () => {
    const { say, call } = await openChat();
    const calls: [string, object][] = [
      ['create_task', { title: 'Pay rent' }],
      ['log_workout', { activity: 'run', distance_km: 5 }],
    ];
    const { sent } = await say('remind me to pay rent and log a 5 km run', { calls }, 'Both are in.');
    expect(sent[1].messages[1].content).toContain('remind me to pay rent and log a 5 km run');
    expect((await call('list_logs')).logs).toMatchObject([{ distance_km: 5 }]);
  });

  test('is not cut for a cloud model', async () => {
    const { say } = await openChat([], { modelName: 'big:cloud' });
    expect((await say('ran 5 km and remind me to pay rent', planRun, planRent)).turn.asks).toHaveLength(1);
  });

  test('says which order was not carried out', async () => {
    const { say } = await openChat();
    const { notices } = await say('remind me to pay rent and delete the Latin deck', planRent, ANSWERS);
    expect(notices).toEqual(['Nothing was changed for “delete the Latin deck”.']);
  });

  test('asks for words only about its question', async () => {
    const { say } = await openChat();
    const { sent } = await say(
      'what is overdue? and remind me to pay rent',
      plan({ get_daily_focus: {} }),
      planRent,
      'None.',
    );
    expect(sent.at(-1).messages.at(-1).content).toMatch(/to: what is overdue\?$/);
  });
});

test('an order that refers to a result is carried out, though it shares no word with its call', async () => {
  const { say } = await openChat([['create_task', { title: 'Pay rent' }]]);
  const save = plan({ save_snippet: { content: 'Pay rent' } });
  const { receipts } = await say('list my tasks and save that', plan({ list_tasks: {} }), ANSWERS, save, 'Ok.');
  expect(receipts.at(-1)).toContain('Saved');
});

test('a reminder that shares a word with a task is cued as a new one', async () => {
  const { say } = await openChat([['create_task', { title: 'Insure the car' }]]);
  expect((await say('remind me to wash the car', ANSWERS)).sent[0].messages.at(-1).content).toContain(
    'Use: create_task',
  );
});

test('an opening that sets the scene gives its day to the call', async () => {
  const { say, call } = await openChat();
  await say('Yesterday at the office, I ate soup', plan({ log_meal: { description: 'Soup' } }));
  expect((await call('list_logs', { to_date: 'yesterday' })).total).toBe(1);
});

describe('an aside', () => {
  test.each(['pay rent, pls make sure I do', 'pay rent, absolutely brutal', 'pay rent, I always forget'])(
    'in “%s” is not asked about',
    async (request) => {
      const { say } = await openChat();
      expect((await say(request, planRent)).sent).toHaveLength(1);
    },
  );

  test('that is asked about changes nothing that it does not name', async () => {
    const { say } = await openChat();
    const { receipts, sent } = await say(
      'pay rent and good riddance',
      planRent,
      plan({ complete_task: { task_id: 1 } }),
    );
    expect(sent).toHaveLength(2);
    expect(receipts).toEqual([expect.stringContaining('Added')]);
  });
});

describe('a remark', () => {
  test.each(['ugh, long day', 'I could eat a horse', 'what a week'])(
    '“%s” is answered with no decision',
    async (request) => {
      const { say } = await openChat();
      expect((await say(request, 'I know.')).sent[0].format).toBeUndefined();
    },
  );

  test.each(['ugh, I need to call the bank', 'wow, ran 10 km', 'awful headache', 'phew, fence painted'])(
    '“%s” is more than one',
    async (request) => {
      const { say } = await openChat([['create_task', { title: 'Paint the fence' }]]);
      expect((await say(request, ANSWERS)).sent[0].format).toBeDefined();
    },
  );
});

describe('a follow-up', () => {
  test.each(['hm, no, wednesday', 'make it 5pm', 'and it’s urgent'])(
    '“%s” may only change the new task',
    async (request) => {
      const { say } = await openChat();
      await say('pay rent monday', planRent);
      const { allowed, sent } = await say(request, ANSWERS);
      expect(allowed).not.toHaveProperty('create_task');
      expect(sent[0].messages.at(-1).content).toContain('(Use: update_task)');
    },
  );

  test('that adds to a new note may not save another', async () => {
    const { say } = await openChat();
    await say('note: the hall is grey', plan({ save_snippet: { content: 'The hall is grey.' } }));
    const { allowed } = await say('also put in there that we used 2 tins', ANSWERS);
    expect(allowed).toHaveProperty('update_snippet');
    expect(allowed).not.toHaveProperty('save_snippet');
  });

  test.each(['yesterday too', 'actually I also swam 2 km', 'sorry, and buy stamps', '10k in 52 min'])(
    '“%s” may store something new',
    async (request) => {
      const { say } = await openChat();
      await say('ran 5 km', planRun);
      expect((await say(request, ANSWERS)).allowed).toHaveProperty('log_workout');
    },
  );

  test('of praise is answered with no decision', async () => {
    const { say } = await openChat();
    await say('pay rent', planRent);
    expect((await say('perfect', 'Good.')).sent[0].format).toBeUndefined();
  });

  test('that does not hint at an undo cannot be one', async () => {
    const { say } = await openChat();
    await say('pay rent', planRent);
    expect((await say('see you later', ANSWERS)).allowed).not.toHaveProperty('undo');
  });

  test('goes on after an undo', async () => {
    const { say } = await openChat();
    await say('ran 5 km', planRun);
    const { receipts } = await say('remove the last one and remind me to pay rent', plan({ undo: {} }), planRent);
    expect(receipts).toEqual([expect.stringContaining('Undid'), expect.stringContaining('Pay rent')]);
  });

  test('to put it back is an undo', async () => {
    const { say } = await openChat();
    await say('pay rent', planRent);
    expect((await say('wait no, put it back how it was')).receipts).toEqual([expect.stringContaining('Undid')]);
  });

  test('about what is overdue starts with the read that has no filter', async () => {
    const { say } = await openChat();
    await say('pay rent', planRent);
    expect(Object.keys((await say('What is overdue?', ANSWERS)).allowed)).toEqual(['get_daily_focus']);
  });
});

test('a decision ends with its list, whatever blanks would follow', async () => {
  const { say } = await openChat();
  expect((await say('pay rent', { text: planRent, hold: new Promise(() => {}) })).receipts).toHaveLength(1);
});

test.each([
  ['What is overdue?', false],
  ['What is overdue or coming up?', true],
])('whether “%s” is shown the tasks that are due later is %s', async (request, isShown) => {
  const { say } = await openChat([['create_task', { title: 'Pay rent', due_date: 'tomorrow' }]]);
  const { sent } = await say(request, plan({ get_daily_focus: {} }), 'None.');
  expect(sent[1].messages.at(-2).content.includes('Pay rent')).toBe(isShown);
});

test('a question about Perch itself needs no read', async () => {
  const { say } = await openChat();
  expect((await say('what can you do?', 'I keep your tasks.')).shown).toBe('I keep your tasks.');
});

test('a decision to answer is not shown before the words', async () => {
  const { say } = await openChat();
  expect((await say('hello', `${ANSWERS}\nHi there.`)).shown).toBe('Hi there.');
});

test('clauses lie where they say, in order', () => {
  const pieces = fc.constantFrom('buy', 'milk', 'and', ',', '.', '?', '5', '\n', ' ', ' ', 'then', '。');
  const property = fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
    const text = parts.join('');
    const clauses = splitClauses(text);
    expect(clauses.map(({ start, end }) => text.slice(start, end).trim())).toEqual(clauses.map((each) => each.text));
    expect(clauses.every(({ start }, index) => start >= (clauses[index - 1]?.end ?? 0))).toBe(true);
  });
  fc.assert(property, { seed: 12, numRuns: 300 });
});
