import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { admit, openGuests, referenceServer } from '#test/guests.ts';
import { testHome } from '#test/harness.ts';
import type { Home } from '#test/home.ts';
import { pythonEnvironment } from '#test/python.ts';

async function start(home: Home, entry: object) {
  const guests = openGuests(home);
  await admit(guests, 'reference', entry);
  return (tool: string, args: object): Promise<any> => guests.call('reference', tool, args, { actor: 'Tester' });
}

test('the filesystem server writes inside its folder', async () => {
  const home = testHome();
  const call = await start(home, referenceServer('filesystem', home.folder));
  await call('write_file', { path: home.path('list.txt'), content: 'Oats' });
  expect(readFileSync(home.path('list.txt'), 'utf8')).toBe('Oats');
});

test('the filesystem server’s refusal is an error', async () => {
  const home = testHome();
  const call = await start(home, referenceServer('filesystem', path.dirname(home.write('shared/a.txt', ''))));
  const outcome = await call('read_text_file', { path: home.write('private.txt', 'Mine') });
  expect(outcome).toMatchObject({ ok: false, error: expect.stringContaining('Access denied') });
});

test('the memory server finds what it was told', async () => {
  const home = testHome();
  const memory = referenceServer('memory');
  const call = await start(home, { ...memory, env: { ...memory.env, MEMORY_FILE_PATH: home.path('graph.jsonl') } });
  await call('create_entities', { entities: [{ name: 'Shed', entityType: 'place', observations: ['Leaks'] }] });
  expect((await call('search_nodes', { query: 'shed' })).result.text).toContain('Leaks');
});

test('the time server, which is written in Python, converts a time', async () => {
  const command = path.join(pythonEnvironment('perch-ci-time', ['mcp-server-time']), 'mcp-server-time');
  const call = await start(testHome(), { command });
  const times = { source_timezone: 'UTC', time: '09:00', target_timezone: 'Asia/Tokyo' };
  expect((await call('convert_time', times)).result.text).toContain('T18:00:00+09:00');
});
