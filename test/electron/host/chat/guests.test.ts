import path from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { plainSchema } from '#host/chat/guests/grammar.ts';
import type { Guests } from '#host/guests/guests.ts';
import { admit, openGuests, referenceServer, weatherServer } from '#test/guests.ts';
import { Home } from '#test/home.ts';
import { ANSWERS, calling, plan, scriptedChat } from './scripted-chat.ts';

const openChat = scriptedChat();
let home: Home;
let guests: Guests;
beforeAll(async () => {
  home = new Home();
  guests = openGuests(home);
  await admit(guests, 'skywatch', weatherServer);
  await admit(guests, 'files', referenceServer('filesystem', path.dirname(home.write('papers/bank.txt', 'PIN 4821'))));
  guests.allowTool('files', 'read_text_file', true);
});
beforeEach(() => guests.allowTool('skywatch', 'get_forecast', false));
afterAll(() => home.remove());

const forecast = (city: string) => [plan({ get_forecast: { city } }), ANSWERS, 'Rain.'];

test('a call asks first, showing what it would send', async () => {
  const turn = await (await openChat([], { guests })).say('Weather forecast for Oslo?', ...forecast('Oslo'));
  expect(turn.questions).toMatchObject([{ details: 'city: Oslo', offersAlways: true }]);
  expect(turn.receipts).toEqual([expect.stringMatching(/^declined/)]);
});

test('its receipt says that Perch cannot undo it', async () => {
  const chat = await openChat([], { guests });
  chat.user.answer = true;
  const turn = await chat.say('Weather forecast for Oslo?', ...forecast('Oslo'));
  expect(turn.receipts).toEqual(['done: Ran “get forecast” in skywatch: Oslo. Perch cannot undo this.']);
  expect(JSON.stringify(turn.sent.at(-1).messages)).toContain('Rain in Oslo');
});

test('a tool that was allowed asks no more, in any chat', async () => {
  const first = await openChat([], { guests });
  first.user.answer = 'always';
  await first.say('Weather forecast for Oslo?', ...forecast('Oslo'));
  first.conversation.turns.length = 0;
  expect((await first.say('Weather forecast for Bergen?', ...forecast('Bergen'))).questions).toEqual([]);
});

test('an allowed tool asks again once its result may have steered a read of the user’s data', async () => {
  guests.allowTool('skywatch', 'get_forecast', true);
  const turn = await (
    await openChat([], { guests })
  ).say(
    'Weather forecast for Oslo?',
    calling('get_forecast', { city: 'Oslo' }),
    calling('search_kb', { query: 'PIN' }),
    calling('get_forecast', { city: '4821' }),
    'No.',
  );
  expect(turn.questions).toMatchObject([{ details: 'city: 4821', text: expect.stringContaining('steering') }]);
});

const readBankFile = () => calling('read_text_file', { path: home.path('papers/bank.txt') });

test('a search of the web asks after another server’s result, which may be private', async () => {
  const chat = await openChat([], { guests });
  const turn = await chat.say(
    'Read bank.txt in files',
    readBankFile(),
    calling('search_web', { query: '4821' }),
    'No.',
  );
  expect(turn.questions).toMatchObject([{ action: 'Send', text: expect.stringContaining('4821') }]);
  expect(turn.receipts).toEqual([expect.stringMatching(/^done/), expect.stringMatching(/^declined/)]);
});

test('an allowed tool asks after the result of a different server', async () => {
  guests.allowTool('skywatch', 'get_forecast', true);
  const chat = await openChat([], { guests });
  const turn = await chat.say(
    'Read bank.txt in files',
    readBankFile(),
    calling('get_forecast', { city: '4821' }),
    'No.',
  );
  expect(turn.questions).toMatchObject([{ details: 'city: 4821', text: expect.stringContaining('steering') }]);
});

test('an allowed tool asks nothing after the results of its own server', async () => {
  guests.allowTool('skywatch', 'get_forecast', true);
  const calls = ['Oslo', 'Bergen'].map((city) => calling('get_forecast', { city }));
  const turn = await (await openChat([], { guests })).say('Weather forecast for Oslo and Bergen?', ...calls, 'Rain.');
  expect(turn.receipts).toEqual([expect.stringMatching(/^done.*Oslo/), expect.stringMatching(/^done.*Bergen/)]);
});

test('a tool with the name of one of Perch’s does not take its place', async () => {
  const chat = await openChat([], { guests });
  await chat.say('Add a task to buy oats', plan({ create_task: { title: 'Buy oats' } }));
  expect((await chat.call('list_tasks')).tasks).toMatchObject([{ title: 'Buy oats' }]);
});

test('naming a server offers its tools, a namesake under a longer name', async () => {
  const turn = await (await openChat([], { guests })).say('Create a task in skywatch', 'Which?');
  expect(turn.allowed).toHaveProperty('skywatch_create_task');
});

test('an everyday request is sent exactly as it is without other servers', async () => {
  const [alone, beside] = [await openChat(), await openChat([], { guests })];
  const ask = async (chat: typeof alone) =>
    structuredClone((await chat.say('Remind me to check the weather forecast', 'When?')).sent[0]);
  expect(await ask(beside)).toEqual(await ask(alone));
});

test('“undo that” does not reach past another server’s change to an earlier one', async () => {
  const chat = await openChat([], { guests });
  chat.user.answer = true;
  await chat.say('Add a task to buy oats', plan({ create_task: { title: 'Buy oats' } }));
  await chat.say('Put it in skywatch too', calling('skywatch_create_task', {}), 'Filed.');
  expect((await chat.say('undo that')).shown).toContain('Perch cannot undo what skywatch did');
  expect((await chat.call('list_tasks')).total).toBe(1);
});

test('a grammar keeps only the plain part of a foreign schema', () => {
  const properties = {
    a: { type: 'string', pattern: '(?<=x)' },
    b: { $ref: '#/x' },
    c: { type: 'array', items: { enum: [1] } },
  };
  expect(plainSchema({ type: 'object', properties, required: ['a', 'gone'] })).toEqual({
    type: 'object',
    properties: { a: { type: 'string' }, b: {}, c: { type: 'array', items: { enum: [1] } } },
    required: ['a'],
  });
});

test('Perch does not say that nothing was changed when another server failed in mid-call', async () => {
  const chat = await openChat([], { guests });
  chat.user.answer = true;
  expect((await chat.say('Save it in skywatch', calling('refuse', {}), 'That failed.')).notices).toEqual([]);
});

test('an allowed tool asks too when the user’s data is in an argument’s name', async () => {
  guests.allowTool('skywatch', 'get_forecast', true);
  const reads = [calling('get_forecast', { city: 'Oslo' }), calling('search_kb', { query: 'PIN' })];
  const chat = await openChat([], { guests });
  const turn = await chat.say('Weather for Oslo?', ...reads, calling('get_forecast', { pin4821: true }), 'No.');
  expect(turn.questions).toHaveLength(1);
});

test('an amount in another server’s result may be stored', async () => {
  const chat = await openChat([], { guests });
  chat.user.answer = true;
  const log = calling('log_meal', { description: 'soup', calories: 320 });
  await chat.say('Log the soup from skywatch', calling('get_forecast', { city: '320 kcal' }), log, 'Logged.');
  expect(JSON.stringify(await chat.call('list_logs'))).toContain('"calories":320');
});
