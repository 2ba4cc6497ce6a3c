import { describe, expect, test } from 'vitest';
import { expectUndoable, sharedServer } from '#test/harness.ts';

const server = sharedServer('flashcards', { now: '2027-03-05T09:00:00-08:00', env: { TZ: 'America/Los_Angeles' } });

const goTo = (day: string, time = '12:00') => server.home.setNow(`${day}T${time}:00-08:00`);
const fronts = ({ cards }) => cards.map(({ front }) => front);
const grade = (card_id: number, quality: number, more = {}) =>
  server.call('record_review', { card_id, quality, ...more });

async function addDeck(deck: string, ...words: string[]) {
  await server.call('create_deck', { name: deck });
  if (words.length > 0)
    await server.call('add_cards', { deck, cards: words.map((front) => ({ front, back: `${front}!` })) });
}

describe('decks', () => {
  test('are made with their parents, once, and found in any case, by id or by their last level', async () => {
    const made = await expectUndoable(server, 'create_deck', { name: 'Spanish :: Verbs', tags: 'a, b' });
    expect(made).toMatchObject({ created: true, deck: { name: 'Spanish::Verbs', cards: 0, tags: ['a', 'b'] } });
    expect(await server.call('create_deck', { name: 'SPANISH::verbs' })).toMatchObject({
      created: false,
      deck: { id: 2 },
    });
    for (const deck of ['verbs', 2, 'spanish::VERBS'])
      await server.call('add_card', { deck, front: `${deck}?`, back: 'x' });
    expect((await server.call('list_decks')).decks).toMatchObject([
      { name: 'Spanish', cards: 0, due: 3 },
      { name: 'Spanish::Verbs', cards: 3, due: 3 },
    ]);
    expect(await server.fail('list_cards', { deck: 'Spansh' })).toMatch(/^No deck named Spansh\. Decks: Spanish,/);
    expect(await server.fail('create_deck', { name: '::' })).toContain('cannot name a deck');
    expect(await server.fail('create_deck', { name: 'a::'.repeat(30) })).toContain('20 levels');
    expect(await server.fail('list_decks', { limit: 0 })).toContain('out of range');
  });

  test('move with their sub-decks, but not into themselves or onto another', async () => {
    await addDeck('A::B', 'x');
    await addDeck('C');
    await expectUndoable(server, 'update_deck', { deck_id: 1, name: 'C::D', scheduler: 'fsrs' });
    expect((await server.call('get_deck_tree')).decks).toMatchObject([
      { name: 'C', scheduler: 'sm2', due: 1 },
      { name: 'C::D', scheduler: 'fsrs', parent_id: 3 },
      { name: 'C::D::B', scheduler: 'fsrs' },
    ]);
    expect(await server.fail('update_deck', { deck_id: 3, name: 'c::e' })).toContain('inside itself');
    expect(await server.fail('update_deck', { deck_id: 2, name: 'c' })).toContain('already a deck');
    expect(await server.fail('update_deck', { deck_id: 2, new_per_day: 5 })).toContain('top-level');
  });

  test('leave their review history behind when deleted', async () => {
    await addDeck('A::B', 'x', 'y');
    await grade(1, 4);
    expect(await expectUndoable(server, 'delete_deck', { deck: 'a' })).toMatchObject({
      deleted_cards: 2,
      deleted_subdecks: 1,
    });
    expect(await server.call('get_stats')).toMatchObject({
      total_cards: 0,
      total_reviews: 1,
      retention: 1,
      streak_days: 1,
    });
    expect((await server.call('get_review_session')).reviews).toMatchObject([{ card_id: null, quality: 4 }]);
    expect(await server.fail('delete_deck', { deck: 'a' })).toContain('There are no decks yet');
  });
});

describe('cards', () => {
  test('are due on the day they are added, and are not added twice', async () => {
    await addDeck('A');
    const { card } = await expectUndoable(server, 'add_card', {
      deck: 'A',
      front: 1984,
      back: 'Orwell',
      tags: '["book"]',
    });
    expect(card).toEqual({
      id: 1,
      deck: 'A',
      front: '1984',
      back: 'Orwell',
      tags: ['book'],
      notes: null,
      due_date: '2027-03-05',
      interval_days: 0,
      ease: 2.5,
      repetitions: 0,
    });
    expect(await server.call('add_card', { deck: 'A', front: '1984 ', back: 'Orwell' })).toMatchObject({
      card: { id: 1 },
      added: 0,
      duplicates: 1,
    });
    const cards = [
      { front: 'a', back: 'b' },
      { front: 'a', back: 'b' },
      { front: '1984', back: 'A year' },
    ];
    expect(await expectUndoable(server, 'add_cards', { deck: 'A', cards })).toMatchObject({ added: 2, duplicates: 1 });
    expect(await server.fail('add_cards', { deck: 'A', cards: [{ front: 'c', back: 'd' }, { front: 'e' }] })).toContain(
      '“e” has no back',
    );
    expect(await server.fail('add_card', { deck: 'A', back: 'x' })).toContain('front is required');
    expect((await server.call('list_cards')).total).toBe(3);
  });

  test('are edited, moved, marked and deleted, keeping their schedule', async () => {
    await addDeck('A', 'x', 'y');
    await addDeck('B');
    await grade(1, 5);
    const edited = await expectUndoable(server, 'edit_card', {
      card_id: 1,
      back: 'new',
      front: '',
      notes: 'n',
      tags: 't',
      deck: 'b',
    });
    expect(edited.card).toMatchObject({ deck: 'B', front: 'x', back: 'new', notes: 'n', tags: ['t'], ease: 2.6 });
    expect((await server.call('get_stats', { deck: 'B' })).total_reviews).toBe(1);
    expect((await server.call('get_stats', { deck: 'A' })).total_reviews).toBe(0);
    expect((await server.call('edit_card', { card_id: 1, clear: 'tags, notes' })).card).toMatchObject({
      tags: [],
      notes: null,
    });
    expect(await server.fail('edit_card', { card_id: 1 })).toContain('Nothing to change');
    expect(await server.fail('edit_card', { card_id: 1, front: 'y', back: 'y!', deck: 'A' })).toContain(
      'Card 2 in A already has',
    );

    await expectUndoable(server, 'mark_card', { card_id: 2, mark: 'suspended', on: true });
    expect((await server.call('get_due_cards')).total).toBe(0);
    expect(fronts(await server.call('browse_cards', { status: 'suspended' }))).toEqual(['y']);
    await expectUndoable(server, 'delete_card', { card_id: 2 });
    for (const tool of ['delete_card', 'get_card'])
      expect(await server.fail(tool, { card_id: 2 })).toContain('There is no card 2');
  });

  test('of one reversed note mirror each other', async () => {
    await addDeck('A');
    await server.call('add_card', { deck: 'A', front: 'dog', back: 'pero', reversed: true });
    await server.call('edit_card', { card_id: 2, front: 'perro' });
    expect((await server.call('list_cards')).cards).toMatchObject([
      { front: 'dog', back: 'perro' },
      { front: 'perro', back: 'dog' },
    ]);
  });

  test('of one cloze note follow its text', async () => {
    await addDeck('A');
    await server.call('add_card', { deck: 'A', front: '{{c1::Paris::city}} is in {{c2::France}}', back: 'More' });
    expect((await server.call('list_cards')).cards).toMatchObject([
      { front: '[city] is in France', back: '**Paris** is in France\n\nMore' },
      { front: 'Paris is in [...]' },
    ]);
    await grade(1, 4);
    await expectUndoable(server, 'edit_card', {
      card_id: 2,
      front: '{{c1::Rome}} {{c3::is}} in Italy',
      clear: ['back'],
    });
    expect((await server.call('list_cards')).cards).toMatchObject([
      { id: 1, front: '[...] is in Italy', back: '**Rome** is in Italy', repetitions: 1 },
      { id: 3, front: 'Rome [...] in Italy', repetitions: 0 },
    ]);
    expect(await server.fail('edit_card', { card_id: 1, front: 'No blank' })).toContain('Its text is: {{c1::Rome}}');
  });

  test('cannot be edited into a copy of an older or a newer card', async () => {
    await addDeck('A', 'x', 'y');
    expect(await server.fail('edit_card', { card_id: 1, front: 'y', back: 'y!' })).toContain('Card 2 in A already has');
    expect(await server.fail('edit_card', { card_id: 2, front: 'x', back: 'x!' })).toContain('Card 1 in A already has');
  });

  // Cards are indexed once more than a hundred are waiting.
  test.each([0, 100])('are found by what was typed, and by tag, among %i others', async (others) => {
    await addDeck('A', 'café', 'Straße', '我在北京工作', "don't", 'C++', 'a → b', '100%', 'say "я"', 'x[i]');
    await addDeck('B', ...Array.from({ length: others }, (_, index) => `other ${index}`));
    expect((await server.call('list_cards', { query: 'THER' })).total).toBe(others);
    await server.call('edit_card', { card_id: 1, tags: ['Food::Drink'] });
    await server.call('edit_card', { card_id: 2, tags: ['foodie'] });
    const found = {
      cafe: 'café',
      STRASSE: 'Straße',
      北京: '我在北京工作',
      "don't": "don't",
      'c++': 'C++',
      '→': 'a → b',
      '%': '100%',
      '"': 'say "я"',
      '"Я" say': 'say "я"',
      '[': 'x[i]',
      drink: 'café',
    };
    for (const [query, front] of Object.entries(found))
      expect(fronts(await server.call('list_cards', { query }))).toEqual([front]);
    await expectUndoable(server, 'edit_card', { card_id: 4, front: 'can', back: 'may' });
    await expectUndoable(server, 'delete_card', { card_id: 5 });
    for (const filter of [{ query: "don't" }, { query: 'c++' }, { query: 'may', deck: 'B' }])
      expect((await server.call('list_cards', filter)).total).toBe(0);
    expect(fronts(await server.call('list_cards', { query: 'may', deck: 'A' }))).toEqual(['can']);
    expect(fronts(await server.call('list_cards', { tag: 'food', deck: 'A', due_only: true }))).toEqual(['café']);
    expect(fronts(await server.call('browse_cards', { query: 'tag:FOODIE' }))).toEqual(['Straße']);
    expect(await expectUndoable(server, 'suspend_cards', { query: 'tag:food', on: true })).toEqual({ changed: 1 });
    expect(await server.call('suspend_cards', { deck_id: 1, on: false })).toEqual({ changed: 1 });
    expect(await server.fail('suspend_cards', { status: 'old', on: true })).toContain('is not one of');
  });

  test('never overflow a default result', async () => {
    await addDeck('A', ...Array.from({ length: 30 }, (_, index) => `${index} ${'"long" '.repeat(3000)}`));
    await grade(1, 1);
    for (const [tool, input] of [
      ['list_cards'],
      ['get_due_cards', { include_back: true }],
      ['get_stats'],
      ['get_review_session'],
      ['record_review', { card_id: 2, quality: 4 }],
    ] as const)
      expect((await server.send(tool, input)).text.length).toBeLessThan(12_000);
  });
});

describe('reviews', () => {
  test('follow SM-2 on the due days, and an early pass changes nothing', async () => {
    await addDeck('A', 'x');
    expect((await server.call('get_due_cards')).cards[0]).not.toHaveProperty('back');
    let { card } = await expectUndoable(server, 'record_review', { card_id: 1, quality: '4' });
    expect(await grade(1, 5)).toMatchObject({ card, early: true, note: expect.stringContaining('unchanged') });
    expect(await server.call('get_due_cards')).toMatchObject({ cards: [], total: 0, next_due_date: '2027-03-06' });
    for (const interval of [6, 15, 38]) {
      goTo(card.due_date);
      ({ card } = await grade(1, 4));
      expect(card.interval_days).toBe(interval);
    }
    expect((await grade(1, 2)).card).toMatchObject({
      due_date: '2027-03-28',
      interval_days: 1,
      ease: 2.5,
      repetitions: 0,
    });
    expect(await server.fail('record_review', { card_id: 1, quality: 6 })).toContain('0 to 5');
  });

  test('belong to a study day that turns at 4 am, and keep a streak over a change of the clocks', async () => {
    goTo('2027-03-13', '03:30');
    await addDeck('A', 'x');
    expect((await grade(1, 1)).card.due_date).toBe('2027-03-13');
    expect((await server.call('get_due_cards')).total).toBe(0);
    goTo('2027-03-13', '04:01');
    expect(await server.call('get_stats')).toMatchObject({ due_today: 1, streak_days: 1, reviews_today: 0 });
    await grade(1, 4);
    goTo('2027-03-14', '23:30');
    await grade(1, 4);
    expect(await server.call('get_stats')).toMatchObject({ date: '2027-03-14', streak_days: 3 });
    expect((await server.call('get_review_session', { for_date: '2027-03-12' })).reviews).toMatchObject([
      { quality: 1 },
    ]);
    goTo('2027-03-16');
    expect((await server.call('get_stats')).streak_days).toBe(0);
  });

  test('are limited for each top-level deck, except for cards written today', async () => {
    await addDeck('A::One', ...'abcdefghijklmnopqrstuvwxy'.split(''));
    await addDeck('A::Two', 'z');
    expect(await server.call('get_due_cards')).toMatchObject({ total: 26, waiting: 0 });
    for (const id of [1, 2, 3]) await grade(id, 4);
    goTo('2027-03-06');
    await server.call('update_deck', { deck_id: 1, reviews_per_day: 2 });
    await addDeck('A::Two', 'fresh');
    const due = await server.call('get_due_cards', { limit: 4 });
    expect(due).toMatchObject({ total: 23, waiting: 4 });
    expect(fronts(due)).toEqual(['fresh', 'a', 'b', 'd']);
    for (const id of [1, 2, 4, 27]) await grade(id, 4);
    expect(await server.call('get_stats')).toMatchObject({ due_today: 19, waiting: 4 });
    await server.call('update_deck', { deck_id: 1, new_per_day: 1 });
    expect(await server.call('get_due_cards', { deck: 'Two' })).toMatchObject({
      total: 0,
      waiting: 1,
      next_due_date: '2027-03-07',
    });
  });

  test('are grouped into sessions and counted', async () => {
    await addDeck('A', 'easy', 'hard', 'hardest');
    const { session_id } = await grade(1, 5, { seconds_spent: 2.5, notes: 'quick' });
    for (const id of [2, 3, 3]) expect((await grade(id, 1)).session_id).toBe(session_id);
    expect(await server.call('get_stats')).toMatchObject({
      retention: 0.25,
      due_tomorrow: 3,
      hardest_cards: [{ front: 'hardest' }, { front: 'hard' }],
    });
    goTo('2027-03-15');
    expect((await grade(1, 4)).session_id).not.toBe(session_id);
    const session = await server.call('get_review_session', { session_id });
    expect(session).toMatchObject({ total: 4, passed: 1 });
    expect(session.reviews[0]).toMatchObject({ card_id: 1, front: 'easy', seconds_spent: 2.5, notes: 'quick' });
    expect(await server.call('get_stats')).toMatchObject({
      retention: 0.4,
      retention_7_days: 1,
      retention_30_days: 0.4,
    });
    const { activity, forecast } = await server.call('get_study_charts');
    expect(activity).toEqual([
      { day: '2027-03-05', count: 4 },
      { day: '2027-03-15', count: 1 },
    ]);
    expect(forecast.filter(({ count }) => count > 0)).toEqual([{ day: '2027-03-21', count: 1 }]);
    expect(await server.fail('get_review_session', { session_id: 'nope' })).toContain('There is no session');
    for (const tool of ['get_study_charts', 'get_sitting', 'browse_cards'])
      expect(await server.fail(tool, { deck_id: 9 })).toContain('No deck');
    for (const tool of ['get_stats', 'get_due_cards'])
      expect(await server.fail(tool, { deck: 'B' })).toContain('No deck');
  });

  test('flag a card that is forgotten on eight days, however often on one', async () => {
    await addDeck('A', 'x');
    for (let day = 10; day < 17; day++) {
      goTo(`2027-03-${day}`);
      await grade(1, 0);
      expect((await grade(1, 0)).card.flagged).toBeUndefined();
    }
    goTo('2027-03-17');
    expect((await grade(1, 0)).card).toMatchObject({ lapses: 8, flagged: true });
  });

  test('bring a failed card back in the sitting until it passes, and part siblings', async () => {
    await addDeck('A');
    await server.call('add_card', { deck: 'A', front: 'a', back: 'b', reversed: true });
    await addDeck('A', 'c');
    const next = async (input = {}) => (await server.call('get_sitting', input)).card?.id;
    expect((await server.call('get_sitting')).card.intervals).toEqual([1, 1, 1, 1, 1, 1]);
    expect((await server.call('get_sitting')).next.id).toBe(3);
    await grade(1, 1);
    expect(await next()).toBe(3);
    goTo('2027-03-05', '09:10');
    expect([await next(), await next({ keep: 3 })]).toEqual([1, 3]);
    for (const id of [1, 2, 3]) await grade(id, id === 1 ? 2 : 4);
    expect(await server.call('get_sitting')).toMatchObject({ due: 0, again: 1, card: { id: 1 } });
    expect(await server.call('get_sitting')).not.toHaveProperty('next');
    await grade(1, 4);
    expect(await next()).toBeUndefined();
  });

  test('give the same FSRS interval whenever the deck was switched', async () => {
    await addDeck('Early', 'x');
    await addDeck('Late', 'x');
    await server.call('update_deck', { deck_id: 1, scheduler: 'fsrs' });
    for (const day of ['2027-03-05', '2027-03-20']) {
      goTo(day);
      for (const id of [1, 2]) await grade(id, 4);
    }
    await server.call('update_deck', { deck_id: 2, scheduler: 'fsrs' });
    goTo('2027-06-01');
    const { intervals } = (await server.call('get_sitting', { deck_id: 2 })).card;
    for (const id of [1, 2]) expect((await grade(id, 4)).card.interval_days).toBe(intervals[4]);
    expect(intervals[4]).toBeGreaterThan(73);
  });
});

test('an attachment keeps its name unless other content has it, and nothing outside the folder is served', async () => {
  const attach = async (name: string, content: string) =>
    (await server.call('attach_media', { name, base64: btoa(content) })).name;
  expect([await attach('../my cat.png', 'one'), await attach('../my cat.png', 'one')]).toEqual([
    '_._my_cat.png',
    '_._my_cat.png',
  ]);
  const other = await attach('../my cat.png', 'two');
  expect(await server.call('get_media', { name: other })).toEqual({ type: 'image/png', base64: btoa('two') });
  expect((await server.call('get_media', { name: '_._my_cat.png' })).base64).toBe(btoa('one'));
  server.home.write('secret.png', 'secret');
  for (const name of ['../../secret.png', '../flashcards.db'])
    expect(await server.fail('get_media', { name })).toContain('not in the media folder');
  expect(await server.fail('attach_media', { name: 'run.sh', base64: 'AA==' })).toContain('not a picture');
});
