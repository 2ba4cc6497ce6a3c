import * as fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { sharedServer } from '#test/harness.ts';
import { saveAll, titlesFor } from './support.ts';

const kb = sharedServer('knowledge-base');
const filler = (lines: number) => 'The weather stayed mild and nothing else happened that day. '.repeat(lines);

async function expectFinds(cases: Record<string, string[]>) {
  const found: Record<string, string[]> = {};
  for (const query of Object.keys(cases)) found[query] = (await titlesFor(kb, query)).toSorted();
  expect(found).toEqual(cases);
}

test('punctuation and lone operators find what was typed', async () => {
  await saveAll(kb, {
    One: 'I don’t use e-mail',
    Two: 'Written in C++ as of v1.2.3',
    Three: 'Plain C, version 3.2.1, mail to Don',
    Four: 'The ratio a:b is NOT fixed',
    Five: 'A 5" nail -> 🎉',
  });
  await expectFinds({
    "don't": ['One'],
    'e-mail': ['One'],
    'C++': ['Two'],
    C: ['Three'],
    'v1.2.3': ['Two'],
    '1.2.3': ['Two'],
    'a:b': ['Four'],
    NOT: ['Four'],
    'NOT fixed': ['Four'],
    '"ratio': ['Four'],
    '"': ['Five'],
    '->': ['Five'],
    '🎉': ['Five'],
  });
});

test('accents, ligatures and unspaced scripts are found', async () => {
  await saveAll(kb, {
    One: 'Un café',
    Two: 'Un cafe\u0301 in der Straße',
    Three: 'A ﬁle from Łódź',
    Four: '我去年在北京学习中文。',
    Five: '明日は東京で会議があります。北の京都',
  });
  await expectFinds({
    cafe: ['One', 'Two'],
    CAFÉ: ['One', 'Two'],
    strasse: ['Two'],
    'lodz file': ['Three'],
    北京: ['Four'],
    会議: ['Five'],
    '東京の会議はいつですか？': ['Five'],
  });
});

test('a result is shown as written, and not as it was folded', async () => {
  await saveAll(kb, { One: 'A ﬁle from Łódź' });
  expect((await kb.call('search_kb', { query: 'lodz' })).results[0].content).toBe('A ﬁle from Łódź');
});

test('operators mean what the reference says', async () => {
  await saveAll(kb, {
    One: 'mcp uses the stdio transport',
    Two: 'transport by stdio, mcp health protocols',
    Three: 'sourdough deployment while running',
    Four: 'a runway for the university',
  });
  await expectFinds({
    'stdio transport': ['One', 'Two'],
    'mcp health': ['Two'],
    '"stdio transport"': ['One'],
    '“stdio transport”': ['One'],
    '"transport stdio"': [],
    'mcp OR sourdough': ['One', 'Three', 'Two'],
    'mcp NOT health': ['One'],
    'mcp AND NOT health': ['One'],
    '(runway OR mcp) NOT (health OR uses)': ['Four'],
    'protocol*': ['Two'],
    'deploy*': ['Three'],
    'runn*': ['Three'],
    'running*': ['Three'],
    'universi*': ['Four'],
    '"stdio trans"*': ['One'],
  });
});

describe('partial matches', () => {
  beforeEach(() => saveAll(kb, { One: 'stdio transport', Two: 'stdio health' }));

  test('stay out when an entry has every word', async () => {
    expect(await kb.call('search_kb', { query: 'stdio transport' })).not.toHaveProperty('partial');
  });

  test('come back when no entry has every word, and say so', async () => {
    expect(await kb.call('search_kb', { query: 'transport zebra' })).toMatchObject({
      results: [{ title: 'One', partial: true }],
      partial: true,
      search_mode: 'fts5',
    });
    expect(await kb.call('search_kb', { query: 'Saint-Étienne stdio health' })).toMatchObject({ partial: true });
  });

  test('still obey NOT', async () => {
    expect(await titlesFor(kb, 'stdio zebra NOT health')).toEqual(['One']);
  });

  test('are not claimed when nothing matches', async () => {
    expect(await kb.call('search_kb', { query: 'zebra' })).toEqual({ results: [], total: 0, search_mode: 'fts5' });
  });
});

describe('a question', () => {
  const query = 'How often should I feed my sourdough starter?';
  beforeEach(() =>
    saveAll(kb, {
      Starter: 'Feed a sourdough starter twice a day.',
      Cat: 'Feed the cat.',
      Words: 'How should I? What is it?',
    }),
  );

  test('is ranked by its best match', async () => {
    const answer = await kb.call('search_kb', { query, limit: 1 });
    expect(answer).toMatchObject({ results: [{ title: 'Starter' }], total: 2, next_offset: 1 });
    expect(answer).not.toHaveProperty('partial');
  });

  test('has its weaker matches on the next page', async () => {
    expect(await titlesFor(kb, query, { offset: 1 })).toEqual(['Cat']);
  });
});

describe('a long entry', () => {
  const book = `Aardvark. ${filler(900)}The boiler valve must be bled every autumn. ${filler(900)}Zebra.`;

  test('is ranked and shown by its best passage', async () => {
    const others = Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`Other ${index}`, filler(20)]));
    await saveAll(kb, { Book: book, Aside: `A boiler. ${filler(20)}`, ...others });
    const { results } = await kb.call('search_kb', { query: 'when is the boiler valve bled', content_chars: 100 });
    expect(results[0].content).toMatch(/^The boiler valve must be bled every autumn\./);
    expect(results[0].content.length).toBeLessThanOrEqual(100);
    expect(book).toContain(results[0].content);
  });

  test('is shown by a phrase that runs from one section into the next', async () => {
    await saveAll(kb, { Book: `${'word '.repeat(330)}red green\n\nblue black ${'word '.repeat(660)}` });
    expect((await kb.call('search_kb', { query: '"green blue"' })).results[0].content).toContain('green\n\nblue');
  });

  test('is one entry to AND and NOT', async () => {
    await saveAll(kb, { Book: book });
    await expectFinds({ 'zebra AND boiler': ['Book'], 'boiler NOT zebra': [] });
    expect((await kb.call('search_kb', { query: 'zebra boiler' })).results[0].content).toContain('boiler');
  });

  test('leaves no passage behind when it is shortened', async () => {
    await saveAll(kb, { Book: book });
    await kb.call('update_snippet', { snippet_id: 1, content: 'Short now' });
    await expectFinds({ boiler: [] });
  });
});

test('a search as typed finishes the last word and marks the matches', async () => {
  await saveAll(kb, { 'Café notes': 'The café’s e-mail: 北京 deployment' });
  const [{ title, content, marks }] = (await kb.call('search_as_typed', { query: 'cafe 北京 deploym' })).results;
  expect(marks.title.map((range: number[]) => title.slice(...range))).toEqual(['Café']);
  expect(marks.content.map((range: number[]) => content.slice(...range))).toEqual(['café', '北京', 'deployment']);
});

test('a prefix finds the words that begin so, and no others', async () => {
  const sample = 'running universities happily relational hoping skies possibility deploys information useful'.split(
    ' ',
  );
  await saveAll(kb, {
    One: sample.map((word) => `very ${word}`).join(', '),
    Two: 'We can run in the universe, several of us',
  });
  const prefixes = ['runn', 'universi', 'happil', 'relation', 'hopi', 'skie', 'possibili', 'deploy', 'inf', 'use'];
  await expectFinds(
    Object.fromEntries(
      prefixes.flatMap((prefix) => [`${prefix}*`, `"very ${prefix}"*`]).map((query) => [query, ['One']]),
    ),
  );
  await expectFinds({ 'cana*': [], 'severely*': [], '"the runn"*': [] });
});

test('a search as typed finds another form of a finished word', async () => {
  await saveAll(kb, { One: 'She deploys' });
  expect(await kb.call('search_as_typed', { query: 'deploying' })).toMatchObject({ total: 1 });
});

test('no query is an error', async () => {
  await saveAll(kb, { One: 'red fox' });
  const piece = fc.constantFrom(
    ...'AND OR NOT NEAR( ( ) " “ * ^ : - { \' \\ \0 \uD800 red fox 北 é'.split(' '),
    ' ',
    ' ',
  );
  const queries = fc.sample(fc.string({ unit: piece, minLength: 1, maxLength: 14 }), { seed: 7, numRuns: 200 });
  const huge = [`${'('.repeat(2000)}a OR b${')'.repeat(2000)}`, 'a NOT '.repeat(800), 'a* '.repeat(1600)];
  for (const query of [...queries, ...huge].filter((each) => each.trim() !== ''))
    expect(await kb.send('search_kb', { query }), query).toMatchObject({ isError: false });
});

test('any well-formed query finds exactly the entries that satisfy it', async () => {
  const colours = ['red', 'green', 'blue'];
  const sets = Array.from({ length: 7 }, (_, bits) => colours.filter((_colour, bit) => (bits + 1) & (1 << bit)));
  await saveAll(kb, Object.fromEntries(sets.map((set, index) => [`${index}`, set.join(' ')])));
  type Formula = { text: string; holds: (set: string[]) => boolean };
  const join = (a: Formula, operator: string, b: Formula): Formula => ({
    text: `(${a.text} ${operator} ${b.text})`,
    holds: (set) =>
      operator === 'OR' ? a.holds(set) || b.holds(set) : a.holds(set) && b.holds(set) !== (operator === 'NOT'),
  });
  const { formula } = fc.letrec<{ formula: Formula }>((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      fc
        .constantFrom(...colours)
        .map((colour) => ({ text: `"${colour}"`, holds: (set: string[]) => set.includes(colour) })),
      fc.tuple(tie('formula'), fc.constantFrom('AND', 'OR', 'NOT', ''), tie('formula')).map((parts) => join(...parts)),
    ),
  }));
  for (const { text, holds } of fc.sample(formula, { seed: 7, numRuns: 100 })) {
    const { results, partial } = await kb.call('search_kb', { query: text });
    const found = partial ? [] : results.map(({ title }: any) => title).toSorted((a, b) => a.localeCompare(b));
    expect(found, text).toEqual(sets.flatMap((set, index) => (holds(set) ? `${index}` : [])));
  }
});

test('the entry whose title is the query comes first, however many others match better', async () => {
  await saveAll(kb, { Car: filler(60), 'Car care': 'car car car', Carpet: 'car' });
  expect((await kb.call('search_as_typed', { query: 'car', limit: 1 })).results).toMatchObject([{ title: 'Car' }]);
});

test('an unfinished word that begins very many others is found in titles, or whole, until more is typed', async () => {
  await saveAll(kb, { Wood: 'plank '.repeat(30_000), Planets: 'Mars', Week: 'Two plans', Sea: 'plankton' });
  const typed = async (query: string) =>
    (await kb.call('search_as_typed', { query, one_each: true })).results.map(({ title }) => title);
  expect(new Set(await typed('plan'))).toEqual(new Set(['Planets', 'Week']));
  expect(await typed('plankt')).toEqual(['Sea']);
  expect(await kb.call('search_kb', { query: 'plan*', content_chars: 3000 })).toMatchObject({ total: 4 });
});
