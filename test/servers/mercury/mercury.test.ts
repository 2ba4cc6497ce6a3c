import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { reply, searxngResults, standIn, webServer } from '#test/web.ts';

const service = await standIn();
const server = webServer('mercury', {
  SURFSENSE_API_URL: `${service.url}/api/v1/`,
  PERCH_SEARXNG_URL: service.url,
  PERCH_ALLOW_HOSTS: service.host,
});

describe('surf_sense_search', () => {
  const SCRAPERS = '/api/v1/workspaces/7/scrapers';
  const url = 'https://example.com/item';
  const price = { value: 9.5, currency: 'USD' };
  function signIn() {
    server.set('SURFSENSE_API_KEY', 'ss_pat_secret');
    server.set('SURFSENSE_WORKSPACE_ID', '7');
  }

  test.each([
    ['google_search', 'tea', { queries: ['tea'] }, { organicResults: [{ title: 'T', description: 'C', url }] }, 'C'],
    ['reddit', 'tea', { search_queries: ['tea'], include_nsfw: false }, { title: 'T', body: 'C', url }, 'C'],
    ['youtube', 'tea', { search_queries: ['tea'] }, { title: 'T', text: null, url }, ''],
    ['web_crawl', url, { startUrls: [url] }, { metadata: { title: 'T' }, markdown: 'C', url, error: null }, 'C'],
    [
      'amazon',
      'tea',
      { search_terms: ['tea'] },
      { title: 'T', description: 'C', price, stars: 4.5, url },
      '9.5 USD\nRated 4.5\nC',
    ],
    ['walmart', 'tea', { search_terms: ['tea'] }, { name: 'T', shortDescription: 'C', price, url }, '9.5 USD\nC'],
    ['google_maps', 'tea', { search_queries: ['tea'] }, { title: 'T', address: 'C', totalScore: 4, url }, 'C\nRated 4'],
    [
      'indeed',
      'tea',
      { search_queries: ['tea'] },
      { title: 'T', company: 'C', descriptionText: 'D', jobUrl: url },
      'C\nD',
    ],
    [
      'tiktok',
      'green tea',
      { hashtags: ['greentea'] },
      { authorMeta: { name: 'T' }, text: 'C', webVideoUrl: url },
      'C',
    ],
    ['instagram', 'tea', { search_queries: ['tea'] }, { ownerUsername: 'T', caption: 'C', url }, 'C'],
  ])('maps %s', async (connector, query, body, item, content) => {
    signIn();
    const route = connector === 'web_crawl' ? 'web/crawl' : `${connector}/scrape`;
    service.on(`${SCRAPERS}/${route}`, reply.json({ items: [{ error: 'skipped' }, item] }));
    expect(await server.call('surf_sense_search', { query, connector })).toMatchObject({
      source: 'surfsense',
      query,
      items: [{ title: 'T', content, url }],
    });
    expect(service.received[0]).toMatchObject({ method: 'POST', headers: { authorization: 'Bearer ss_pat_secret' } });
    expect(JSON.parse(service.received[0].body)).toMatchObject(body);
  });

  test.each([
    [reply.json({ error: { message: 'Bad key ss_pat_secret' } }, 401), /Bad key \[hidden key].*SURFSENSE_API_KEY/],
    [reply.json({ detail: { error_code: 'insufficient_credits' } }, 402), /out of credits/],
    [reply.html('Slow down', 429), /rate limit/],
    [reply.json({ items: [{ error: 'captcha' }] }), /could not read google_search \(captcha\)/],
    [reply.html('<p>A web site</p>'), /does not understand/],
  ])('explains failure %#', async (answer, message) => {
    signIn();
    service.on(`${SCRAPERS}/google_search/scrape`, answer);
    expect(await server.fail('surf_sense_search', { query: 'tea' })).toMatch(message);
  });

  test('gives an empty page as empty, and a long one within the budget', async () => {
    signIn();
    service.on(`${SCRAPERS}/google_search/scrape`, reply.json({ items: [{ organicResults: [] }] }));
    expect((await server.call('surf_sense_search', { query: 'tea' })).items).toEqual([]);
    service.on(
      `${SCRAPERS}/reddit/scrape`,
      reply.json({ items: Array.from({ length: 10 }, () => ({ title: 'T', body: 'x'.repeat(9000), url })) }),
    );
    const { text } = await server.send('surf_sense_search', { query: 'tea', connector: 'reddit' });
    expect([text.length < 12_000, JSON.parse(text).items.length]).toEqual([true, 10]);
  });

  test('bills nothing for a test or for bad input', async () => {
    expect(await server.fail('test_connection')).toMatch(/Set SURFSENSE_API_KEY and SURFSENSE_WORKSPACE_ID/);
    signIn();
    service.on(`${SCRAPERS}/capabilities`, reply.json([]));
    expect((await server.call('test_connection')).message).toMatch(/accepted/);
    expect(await server.fail('surf_sense_search', { query: 'tea', connector: 'web_crawl' })).toMatch(/Give a URL/);
    expect(await server.fail('surf_sense_search', { query: 'tea', connector: 'bing' })).toMatch(
      /google_search, reddit/,
    );
    expect(service.received.map(({ method }) => method)).toEqual(['GET']);
  });

  test("with no key, searches the connector's site itself and says so", async () => {
    service.on('/search', searxngResults('https://www.reddit.com/r/tea', url));
    const found = await server.call('surf_sense_search', { query: 'tea', connector: 'reddit' });
    expect(found.source).toMatch(/Perch's web search.*reddit\.com.*no SURFSENSE_API_KEY/);
    expect(found.items).toMatchObject([{ url: 'https://www.reddit.com/r/tea', content: 'A snippet' }]);
    expect(service.received[0].url.searchParams.get('q')).toBe('tea site:reddit.com');
    const query = service.on('/page', reply.html('<title>T</title><p>C</p>'));
    expect((await server.call('surf_sense_search', { query, connector: 'web_crawl' })).items).toEqual([
      { title: 'T', content: 'C', url: query },
    ]);
  });
});

describe('ghost_pepper_process', () => {
  const MEETING = `---\nsource: import\n---\n# Budget review\n\n**Date:** Mar 4, 2027 at 9:00 AM — 10:05 AM\n**Attendees:** Host, Guest\n
## Notes\n\n- [ ] Book the room\n- [x] Print slides\n\n## Transcript\n
**[00:05] Me:** The budget is tight. I'll send the budget on Friday.\n**[00:40] Others:** Um, yeah.\n**[1:02:03] Others:** It will be fine.\n`;

  test('digests plain text', async () => {
    const text = 'We discussed AI trends and new features. The roadmap is approved. Next step is rollout.';
    expect(await server.call('ghost_pepper_process', { text })).toMatchObject({
      headlines: ['We discussed AI trends and new features.', 'The roadmap is approved.', 'Next step is rollout.'],
      word_counts: 15,
      action_items: [{ title: 'Next step is rollout.' }],
      transcript: text,
    });
  });

  test.each(['\n', '\r\n', '\r'])('counts only what was said or noted, with line ends %j', async (end) => {
    const digest = await server.call('ghost_pepper_process', { text: MEETING.replaceAll('\n', end) });
    expect(digest).toMatchObject({ title: 'Budget review', word_counts: 21 });
    expect(digest.top_terms[0]).toEqual(['budget', 2]);
    expect(digest.action_items).toEqual([
      { title: 'Book the room' },
      { title: "I'll send the budget on Friday.", owner: 'Me' },
    ]);
  });

  test.each([
    '**[00:01] Dr. Heron:** The budget is fine.\n**[00:02] Kite, Red:** I will send it.',
    'Heron: The budget is fine.\n00:15 Red Kite: I will send it.',
    '[00:01] **Heron:** The budget is fine.\n**Red Kite**: I will send it.',
  ])('leaves out the speakers of %j', async (text) => {
    expect(await server.call('ghost_pepper_process', { text })).toMatchObject({
      word_counts: 8,
      action_items: [{ title: 'I will send it.', owner: expect.stringContaining('Kite') }],
    });
  });

  test('takes headlines from the whole summary, and a labelled action as no speaker', async () => {
    const text =
      '# Plan\n## Summary\n### Decisions\nThe budget passed.\n## Notes\n**Action:** Book rooms\nRooms cost money.';
    expect(await server.call('ghost_pepper_process', { text })).toMatchObject({
      headlines: ['The budget passed.'],
      action_items: [{ title: 'Book rooms' }],
    });
  });

  test("reads the latest day's meeting, although an older one was edited since", async () => {
    expect(await server.fail('ghost_pepper_process')).toMatch(/no meetings in .*Ghost Pepper Meetings/);
    const folder = 'Documents/Ghost Pepper Meetings';
    const latest = server.home.write(`${folder}/2027-03-04/budget.md`, MEETING);
    utimesSync(latest, 2000, 2000);
    utimesSync(server.home.write(`${folder}/2027-03-04/standup.md`, 'Earlier'), 1000, 1000);
    server.home.write(`${folder}/2027-03-01/old.md`, 'Edited today');
    expect(await server.call('ghost_pepper_process', { text: '' })).toMatchObject({
      path: latest,
      transcript: MEETING,
    });
  });

  test('pages a long transcript', async () => {
    const text = Array.from({ length: 2000 }, (_, n) => `**[00:00] Me:** I'll check "item" ${n}.`).join('\n');
    const sent = await server.send('ghost_pepper_process', { text });
    expect(sent.text.length).toBeLessThan(12_000);
    expect(JSON.parse(sent.text)).toMatchObject({
      word_counts: 8000,
      total_chars: text.length,
      next_start: expect.any(Number),
    });
  });
});

test('hermes_3d_visualize summarises, and adds an escaped frame when enabled', async () => {
  const data = { headlines: ['Roadmap approved', '<script>'], top_terms: [['roadmap', 2]], transcript: 'Long' };
  expect(await server.call('hermes_3d_visualize', { data })).toEqual({
    summary: 'headlines: Roadmap approved; <script>\ntop terms: roadmap 2',
  });
  server.set('HERMES3D_ENABLED', 'True');
  server.set('HERMES3D_OFFICE_URL', 'http://localhost:3000/office?a=1&b="><script>');
  const { html, url } = await server.call('hermes_3d_visualize', { data: JSON.stringify(data) });
  expect(url).toBe('http://localhost:3000/office?a=1&b=%22%3E%3Cscript%3E');
  expect(html).toMatch(/^<iframe src="http:\/\/localhost:3000\/office\?a=1&amp;b=%22%3E%3Cscript%3E"[^<]*<\/iframe>$/);
  expect(await server.fail('hermes_3d_visualize', { data: 'words' })).toMatch(/expected an object/);
});
