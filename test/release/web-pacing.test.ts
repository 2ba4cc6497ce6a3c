import { expect, test } from 'vitest';
import { startServer } from '#test/harness.ts';
import { arxivFeed, type Reply, reply, standIn } from '#test/web.ts';

const service = await standIn();

/** Answers in turn, and gives the gaps between the requests so far. */
function timeRequests(path: string, ...answers: Reply[]) {
  const times: number[] = [];
  service.on(path, (...exchange) => {
    const answer = answers[Math.min(times.length, answers.length - 1)];
    times.push(performance.now());
    answer(...exchange);
  });
  return () => times.slice(1).map((time, index) => time - times[index]);
}

// On a busy machine a request can leave late, which shortens the gap after it.
const SLACK_MS = 1000;

test('searches made at once reach DuckDuckGo seconds apart', async () => {
  const gaps = timeRequests('/html/', reply.html('<div class="no-results"></div>'));
  const server = await startServer('web-research', { env: { PERCH_DUCKDUCKGO_URL: `${service.url}/html/` } });
  await Promise.all(['a', 'b', 'c'].map((query) => server.call('search_web', { query })));
  expect(gaps()).toHaveLength(2);
  expect(Math.min(...gaps())).toBeGreaterThan(3000 - SLACK_MS);
});

test("arXiv's Retry-After is obeyed, and its rate rule holds from one process to the next", async () => {
  const gaps = timeRequests('/query', reply.with('text/plain', '', 429, { 'retry-after': '5' }), arxivFeed([]));
  const server = await startServer('research-papers', { env: { PERCH_ARXIV_URL: `${service.url}/query` } });
  await server.call('search_papers', { query: 'first' });
  expect((await server.home.perch(['papers', '-q', 'second'])).code).toBe(0);
  expect(gaps()[0]).toBeGreaterThan(4900);
  expect(gaps()[1]).toBeGreaterThan(3000 - SLACK_MS);
});
