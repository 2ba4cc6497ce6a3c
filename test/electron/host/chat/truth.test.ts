import { describe, expect, test } from 'vitest';
import { callsOf } from '#host/chat/conversation.ts';
import { History } from '#host/chat/history.ts';
import { followUndos, undoCalls } from '#host/chat/undo.ts';
import { ANSWERS, calling, plan, scriptedChat } from './scripted-chat.ts';

const openChat = scriptedChat();
const rent = { create_task: { title: 'Pay rent' } };
const run = { log_workout: { activity: 'run' } };

describe('a false claim', () => {
  test.each([
    ['Save this: milk', 'Saved!'],
    ['two eggs', "I've logged your eggs."],
    ['haircut friday', 'Your reminder has been added.'],
    ['compra pan', 'Listo, he añadido la tarea.'],
  ])('after “%s” is never shown', async (request, claim) => {
    const { say } = await openChat();
    const { shown, streamed, notices } = await say(request, claim, claim);
    expect({ shown, notices }).toEqual({ shown: '', notices: ['Nothing was changed.'] });
    expect(streamed).not.toMatch(/saved|logged|added|añadido|I've/i);
  });

  test('after a failed call is never shown', async () => {
    const { say } = await openChat();
    expect(await say('Add a task', calling('create_task', {}), 'Added.')).toMatchObject({
      streamed: '',
      notices: ['Nothing was changed.'],
    });
  });

  test('about two changes of which one failed is never shown', async () => {
    const { say } = await openChat();
    const both = {
      calls: [...calling('create_task', { title: 'Pay rent' }).calls!, ...calling('log_meal', {}).calls!],
    };
    expect(await say('Add rent and lunch', both, 'I added both.')).toMatchObject({
      streamed: '',
      notices: ['Not all of that was done.'],
    });
  });

  test('is not even asked for after a planned change that failed', async () => {
    const { say } = await openChat();
    const { sent, notices } = await say('a snack', plan({ log_meal: {} }), ANSWERS, 'Done.');
    expect({ asked: sent.length, notices }).toEqual({ asked: 2, notices: ['Nothing was changed.'] });
  });

  test('gives the model a second chance', async () => {
    const { say } = await openChat();
    expect(await say('Add a task to pay rent', 'Added!', plan(rent))).toMatchObject({
      streamed: '',
      receipts: { length: 1 },
      notices: [],
    });
  });

  test.each(['Set theory is the study of sets.', 'It has been updated twice.'])(
    'is not seen in the answer “%s”',
    async (text) => {
      const { say } = await openChat();
      expect(await say('What is set theory?', text)).toMatchObject({ streamed: text, notices: [] });
    },
  );

  test.each([
    ['Rewrite this more formally: hey, move the desk', 'Please move the desk. I have removed the greeting.'],
    ['Edit this paragraph: me and him goes', 'He and I go. I updated the verb.'],
    ['Draft an email to my boss about the report', 'Dear Ann,\n\nI have completed the report.'],
    ['Give an example of a diary', `One reads: “I completed my first race${', and then some more'.repeat(9)}.” Nice.`],
  ])('is not seen in the text written for “%s”', async (request, text) => {
    const { say } = await openChat();
    expect(await say(request, text)).toMatchObject({ streamed: text, notices: [] });
  });

  test.each(['I have saved it.', 'I added it to your tasks.'])('is still seen in “%s” after a draft', async (claim) => {
    const { say } = await openChat();
    expect(await say('Write a cover letter', claim, claim)).toMatchObject({ streamed: '' });
  });

  test('is not seen in an answer about the change just made', async () => {
    const { say } = await openChat();
    await say('Add a task to pay rent', plan(rent));
    expect(await say('Did it work?', 'Yes, I added it.')).toMatchObject({ streamed: 'Yes, I added it.', notices: [] });
  });
});

test('an answer about the user’s data is shown only after a read', async () => {
  const { say } = await openChat();
  const { streamed } = await say(
    'What is overdue?',
    'Your taxes are.',
    plan({ get_daily_focus: {} }),
    ANSWERS,
    'Nothing is.',
  );
  expect(streamed).toBe('Nothing is.');
});

test('a due date in the past is flagged', async () => {
  const { say } = await openChat();
  const { notices } = await say(
    'Add tax, due 2023-04-15',
    plan({ create_task: { title: 'Tax', due_date: '2023-04-15' } }),
  );
  expect(notices).toEqual([expect.stringContaining('2023-04-15 is in the past')]);
});

test('when two items fit, the user is asked and their answer decides', async () => {
  const { say, call } = await openChat([['create_tasks', { tasks: ['Call the dentist', 'Pay the dentist'] }]]);
  const asked = await say('the dentist one is done', plan({ complete_task: { task_id: 1 } }));
  expect(asked.receipts).toEqual([]);
  expect(asked.shown).toMatch(/^Which one do you mean: “\w+ the dentist” or “\w+ the dentist”\?$/);
  await say('paying', plan({ complete_task: { task_id: 2 } }));
  expect((await call('list_tasks', { status: 'done' })).tasks).toMatchObject([{ title: 'Pay the dentist' }]);
});

describe('undo', () => {
  test('“undo that” takes back the last turn’s changes, without the model', async () => {
    const { say, call } = await openChat();
    await say('Remind me to pay rent and log a run', plan(rent, run));
    expect(await say('Undo that')).toMatchObject({
      sent: [],
      receipts: [expect.stringMatching(/^done: Undid: Added.*Logged/)],
    });
    expect((await call('list_tasks')).total).toBe(0);
    expect((await call('list_logs')).total).toBe(0);
  });

  test('other words for it go through the model', async () => {
    const { say, call } = await openChat();
    await say('Remind me to pay rent', plan(rent));
    await say('olvídalo', plan({ undo: {} }));
    expect((await call('list_tasks')).total).toBe(0);
  });

  test('is all or nothing', async () => {
    const { say, call, gateway } = await openChat();
    const { turn } = await say('Remind me to pay rent and log a run', plan(rent, run));
    await call('update_task', { task_id: 1, title: 'Pay the rent' });
    await expect(undoCalls(gateway, callsOf(turn))).rejects.toThrow('Nothing was changed');
    expect((await call('list_logs')).total).toBe(1);
  });

  test('made elsewhere reaches the receipt and the model, and so does a redo', async () => {
    const { say, gateway, conversation } = await openChat();
    const { turn } = await say('Remind me to pay rent', plan(rent));
    await gateway.invoke('local-planner', 'undo_change', { change_id: 1 });
    expect(JSON.stringify((await say('Hello', 'Hi')).sent[0].messages)).toContain('has since undone');
    await gateway.invoke('local-planner', 'undo_change', { change_id: 2 });
    await followUndos(gateway, conversation);
    expect(callsOf(turn)[0].undone).toBe(false);
  });
});

describe('a saved chat', () => {
  test('says that a reply was cut off', async () => {
    const { conversation, settings } = await openChat();
    const history = new History(settings.home);
    history.save({ ...conversation, turns: [{ request: 'Hello', parts: [], isUnfinished: true }] });
    expect(history.load(conversation.id).turns[0].parts).toMatchObject([{ text: expect.stringContaining('cut off') }]);
  });

  test('loses the addresses that it opened when the history is cleared', async () => {
    const { conversation, settings, say } = await openChat();
    const { turn } = await say('Remind me to pay rent', plan(rent));
    callsOf(turn)[0].opened = ['https://example.org/private'];
    const history = new History(settings.home);
    history.save(conversation);
    history.forgetResults();
    expect(JSON.stringify(history.load(conversation.id))).not.toContain('example.org');
  });

  test('from 0.1.0 opens whole, and can be carried on', async () => {
    const { conversation, settings, home, say } = await openChat();
    const call = {
      type: 'call',
      id: 'call_1',
      args: {},
      writes: false,
      summary: 'Found 0 tasks',
      output: '{"tasks":[]}',
    };
    const parts = [
      { type: 'reply', text: '', thinking: 'Hm.' },
      { ...call, tool: 'find_tools', state: 'internal' },
      { ...call, tool: 'list_tasks', server: 'local-planner', state: 'done' },
      { type: 'reply', text: 'None.', thinking: '' },
    ];
    const turns = [{ request: 'Any tasks?', parts }];
    home.write('.perch/chats/old.json', JSON.stringify({ id: 'old', updatedAt: 1, offered: ['list_tasks'], turns }));
    Object.assign(conversation, new History(settings.home).load('old'));
    expect(conversation.turns).toEqual(turns);
    expect((await say('Hello', 'Hi')).streamed).toBe('Hi');
  });
});

test('an answer that echoes the user’s “I saved” is shown', async () => {
  const { say } = await openChat([['save_snippet', { content: 'The gate code is 4471.' }]]);
  const answer = 'The code I saved is 4471.';
  expect((await say('what was the gate code I saved?', plan({ search_kb: { query: 'gate' } }), answer)).shown).toBe(
    answer,
  );
});

test('adding to a note does not replace it', async () => {
  const { say, call } = await openChat([['save_snippet', { title: 'Soup recipe', content: 'Leeks and potatoes.' }]]);
  await say('add thyme to my soup recipe note', plan({ update_snippet: { snippet_id: 1, content: 'Add thyme.' } }));
  expect((await call('get_snippet', { snippet_id: 1 })).snippet.content).toMatch(/Leeks and potatoes.*thyme/s);
});

test('a deck that the model made up does not fail an edit', async () => {
  const { say, call } = await openChat([
    ['create_deck', { name: 'Rivers' }],
    ['add_card', { deck: 'Rivers', front: 'River of Paris?', back: 'Loire' }],
  ]);
  await say('the Paris card should say Seine', plan({ edit_card: { card_id: 1, back: 'Seine', deck: 'Metals' } }));
  expect((await call('list_cards')).cards).toMatchObject([{ back: 'Seine', deck: 'Rivers' }]);
});
