import { expect, test } from 'vitest';
import { profiles } from '#host/chat/offer/profiles.ts';
import { serverIds } from '#servers/catalog.ts';
import { loadServer } from '#servers/registry.ts';
import { scriptedChat } from './scripted-chat.ts';

const openChat = scriptedChat();

test('every listed tool has a profile', async () => {
  const servers = await Promise.all(serverIds.map(loadServer));
  const listed = servers.flatMap(({ tools }) => tools.filter(({ appOnly }) => !appOnly).map(({ name }) => name));
  expect(listed.filter((name) => !profiles[name])).toEqual([]);
});

test('a few tools are offered, across servers, and the offer only grows', async () => {
  const { say, toolbox } = await openChat();
  const [first] = (await say('Search my notes for MCP and make a deck from them')).offers;
  expect(first).toEqual(expect.arrayContaining(['find_tools', 'search_kb', 'create_deck', 'add_cards']));
  expect(first.length).toBeLessThan(toolbox.size / 2);
  const [second] = (await say('I weigh 70 kg')).offers;
  expect(second.slice(0, first.length)).toEqual(first);
  expect(second).toContain('log_measurement');
});

test('the name of one of the user’s own things points to its tools', async () => {
  const { say } = await openChat([['create_deck', { name: 'Mollusc Anatomy' }]]);
  expect((await say('Get rid of Mollusc Anatomy')).offers[0]).toContain('delete_deck');
});

test('the model can ask for more', async () => {
  const { say } = await openChat();
  const { offers, receipts } = await say(
    'I ran 5 km',
    { calls: [['find_tools', { need: 'rename a tag' }]] },
    'Which one?',
  );
  expect(offers.map((offer) => offer.includes('rename_tag'))).toEqual([false, true]);
  expect(receipts).toEqual([]);
});

test('a pinned server is offered whole', async () => {
  const { say, toolbox } = await openChat([], { pinned: ['flashcards'] });
  const cards = [...toolbox.values()].filter(({ server }) => server === 'flashcards').map(({ name }) => name);
  expect((await say('I ran 5 km')).offers[0]).toEqual(expect.arrayContaining([...cards, 'log_workout']));
});
