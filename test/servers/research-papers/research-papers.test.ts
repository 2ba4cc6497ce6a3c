import { describe, expect, test } from 'vitest';
import { toParameters } from '#servers/research-papers/query.ts';
import { arxivEntry, arxivFeed, type Reply, reply, standIn, webServer } from '#test/web.ts';

const arxiv = await standIn();
const server = webServer('research-papers', { PERCH_ARXIV_URL: `${arxiv.url}/api/query?own=1` });

const ABSTRACT =
  'Security is hard. Agents choose a framework.\n  The weather was mild. Our framework tests agents &amp; standards.';
const TWO_PAPERS = arxivFeed(
  [
    arxivEntry('2510.00001v1', 'Other work', 'On agents.'),
    arxivEntry('2510.01751v1', 'Agents\n  at work', ABSTRACT, ['A One', 'B Two', 'C Three']),
  ],
  { total: 80 },
);

/** Answers in turn, moving the clock on so that the pause before a retry has already passed. */
function answerWith(...answers: Reply[]) {
  arxiv.on('/api/query', (...exchange) => {
    server.skip(1);
    (answers.length > 1 ? answers.shift()! : answers[0])(...exchange);
  });
}

describe('search_papers', () => {
  test('ranks, summarises and cites, and asks once for a repeated query', async () => {
    answerWith(TWO_PAPERS);
    const { papers, total } = await server.call('search_papers', { query: 'agents' });
    expect([total, papers.length]).toEqual([80, 2]);
    expect(papers[0]).toEqual({
      title: 'Agents at work',
      authors: ['A One', 'B Two', 'C Three'],
      year: '2025',
      summary: 'Agents choose a framework. Our framework tests agents & standards.',
      keywords: ['framework', 'security', 'weather', 'standards'],
      citation: 'A One, B Two, and C Three (2025). Agents at work.',
      link: 'http://arxiv.org/abs/2510.01751v1',
      pdf: 'https://arxiv.org/pdf/2510.01751v1',
      category: 'cs.AI',
    });
    await server.call('search_papers', { query: 'agents' });
    expect(arxiv.received).toHaveLength(1);
  });

  test('encodes the query once, and says when nothing matches', async () => {
    answerWith(arxivFeed([]));
    const found = await server.call('search_papers', { query: 'R&D of “Schrödinger cat” C++', max_results: '3' });
    expect(found).toMatchObject({ papers: [], notice: expect.stringContaining('No papers') });
    expect(Object.fromEntries(arxiv.received[0].url.searchParams)).toMatchObject({
      search_query: 'all:"R&D" AND all:"Schrödinger cat" AND all:"C++"',
      max_results: '3',
      own: '1',
    });
  });

  test.each([
    ['https://arxiv.org/pdf/1605.08386v1.pdf', { id_list: '1605.08386v1' }],
    ['quant-ph/0201082', { id_list: 'quant-ph/0201082' }],
    ['au:Hinton AND ti:capsules', { search_query: 'au:Hinton AND ti:capsules' }],
    ['OR cats OR dogs, AND', { search_query: 'all:cats OR all:dogs' }],
    ['BERT: "deep & wide', { search_query: 'all:BERT AND all:deep AND all:wide' }],
  ])('understands %s', (query, parameters) => expect(toParameters(query)).toEqual(parameters));

  test('retries after a rate limit or a wrongly empty page, then gives up', async () => {
    const limited = reply.with('text/plain', 'Rate exceeded.', 429);
    answerWith(limited, arxivFeed([], { total: 9 }), TWO_PAPERS);
    expect((await server.call('search_papers', { query: 'retry' })).papers).toHaveLength(2);
    answerWith(limited);
    expect(await server.fail('search_papers', { query: 'limited' })).toMatch(/limiting requests/);
    expect(arxiv.received).toHaveLength(6);
    answerWith(reply.with('text/plain', '', 429, { 'retry-after': '3600' }));
    expect(await server.fail('test_connection')).toMatch(/limiting requests/);
    expect(arxiv.received).toHaveLength(7);
  });

  test('an error feed or another page is an error, never a paper', async () => {
    const entry =
      '<entry><id>https://arxiv.org/api/errors#bad</id><title>Error</title><summary>incorrect id format</summary></entry>';
    answerWith(arxivFeed([entry], { status: 400 }), reply.html('<p>Maintenance</p>'));
    expect(await server.fail('search_papers', { query: 'bad' })).toMatch(/incorrect id format/);
    expect(await server.fail('search_papers', { query: 'bad' })).toMatch(/no usable list/);
    expect(await server.fail('search_papers', { query: '???' })).toMatch(/no words/);
    expect(await server.fail('search_papers', { query: 'x', max_results: 21 })).toMatch(/1 to 20/);
  });
});

test('summarize_text and get_keywords work on any text', async () => {
  const text = 'Transformers use attention. Cats sleep. Attention scales, although transformers are costly. Attention!';
  expect(await server.call('summarize_text', { text, query: 'transformer' })).toEqual({
    summary: 'Transformers use attention. Attention scales, although transformers are costly.',
  });
  expect(await server.call('get_keywords', { text, top_n: '2' })).toEqual({ keywords: ['attention', 'transformers'] });
  expect(await server.fail('summarize_text', { query: 'x' })).toMatch(/text is required/);
  expect(await server.fail('get_keywords', { text, top_n: 0 })).toMatch(/out of range/);
});

test('create_citation writes three styles, in which text stays text', async () => {
  const authors = ['Jean-Luc van Örsted Jr.', 'Doe, J.R.', 'ATLAS Collaboration'];
  expect(await server.call('create_citation', { authors, year: 2025, title: 'The $x_{1}$ of R&D: 5% }?' })).toEqual({
    citation: 'Jean-Luc van Örsted Jr., Doe, J.R., and ATLAS Collaboration (2025). The $x_{1}$ of R&D: 5% }?',
    apa: 'van Örsted, J.-L., Jr., Doe, J. R., & ATLAS Collaboration. (2025). The $x_{1}$ of R&D: 5% }?',
    bibtex: String.raw`@misc{vanorsted2025x,
  author = {van Örsted, Jr., Jean-Luc and Doe, J.R. and {ATLAS Collaboration}},
  title = {{The $x_{1}$ of R\&D: 5\% \textbraceright{}?}},
  year = {2025}
}`,
  });
  const namesakes = await server.call('create_citation', { authors: ['Y. Wang', 'Y. Wang'], year: '2020', title: 'T' });
  expect(namesakes.citation).toBe('Y. Wang, Y. Wang (2020). T.');
  expect(await server.fail('create_citation', { authors, year: 'soon', title: 'T' })).toMatch(/not a year/);
});

test('perch papers prints for people', async () => {
  answerWith(TWO_PAPERS);
  const { code, stdout } = await server.home.perch(['papers', '-q', 'agents', '-n', '2']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /Query: agents[^]*Total papers found: 2[^]*Paper 1: Agents at work[^]*Link:\nhttp:\/\/arxiv\.org\/abs\/2510\.01751v1/,
  );
  expect((await server.home.perch(['papers', '-q', 'agents', '-n', '0'])).code).toBe(2);
});
