import { cpSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { storedServerIds } from '#servers/catalog.ts';
import { testHome } from '#test/harness.ts';
import { connect } from '#test/mcp.ts';
import { readEveryStore } from '#test/sample-data.ts';

// Each folder is a home that `fillEveryStore` filled under that release, with what the release then read back.
const fixtures = path.join(import.meta.dirname, 'fixtures');

test.each(readdirSync(fixtures))('the stores of release %s open whole, and take new writes', async (release) => {
  const home = testHome({ now: '2027-03-05T09:00:00Z' });
  cpSync(path.join(fixtures, release), home.folder, { recursive: true });
  const session = await connect(home, 'all');
  expect(await readEveryStore(session)).toMatchObject(JSON.parse(readFileSync(home.path('expected.json'), 'utf8')));

  expect(await session.call('create_task', { title: 'New' })).toMatchObject({ task: { id: 4 } });
  for (const server of storedServerIds) {
    const { stdout } = await home.perch(['call', 'check_store', '--server', server]);
    expect(JSON.parse(stdout)).not.toHaveProperty('problem');
  }
});
