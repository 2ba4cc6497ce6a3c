import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '#kit/server/store/database.ts';
import { expectKillsToLoseNothing, storedTitles } from '#test/durability.ts';
import { testHome } from '#test/harness.ts';
import { connect } from '#test/mcp.ts';
import { PATIENCE } from '#test/processes.ts';

test('writers killed in mid-write lose nothing', () => expectKillsToLoseNothing(testHome(), 6));

test('a full disk is reported, loses nothing, and leaves no half-written note', async () => {
  const home = testHome();
  const limited = await connect(home, 'local-planner', { wrapper: ['bash', '-c', 'ulimit -f 400; exec "$@"', 'bash'] });
  await limited.call('create_project', { name: 'Notes' });
  const { path } = await limited.call('save_project_note', { project: 'Notes', content: 'Keep me' });
  const note = readFileSync(path, 'utf8');
  // The first is too large for the note's file, and the second only for its entry in the change log.
  for (const length of [600_000, 380_000]) {
    expect(await limited.fail('save_project_note', { project: 'Notes', content: 'x'.repeat(length) })).toMatch(
      /disk is full.*Nothing was changed/,
    );
    expect(readFileSync(path, 'utf8')).toBe(note);
  }

  // Putting this note back would take more room than there is.
  writeFileSync(path, 'y'.repeat(600_000));
  await limited.fail('update_project', { project: 'Notes', name: 'Renamed' });
  await limited.fail('save_project_note', { project: 'Notes', content: 'Short', append: false });
  expect([readdirSync(dirname(path)), readFileSync(path).length]).toEqual([['Notes.md'], 600_000]);

  const acknowledged: string[] = [];
  let answer;
  while (!(answer = await limited.send('create_task', { title: `Task ${acknowledged.length}` })).isError)
    acknowledged.push(`Task ${acknowledged.length}`);
  expect(answer.text).toMatch(/disk is full/);
  expect(await storedTitles(limited)).toEqual(acknowledged);

  const roomy = await connect(home, 'local-planner');
  await roomy.call('create_task', { title: 'Later' });
  expect(await storedTitles(roomy)).toEqual([...acknowledged, 'Later']);
});

test('servers that share the home folder keep their own backups, and one moves out without the rest', async () => {
  const home = testHome();
  home.write('.perch/settings.json', JSON.stringify({ variables: { MCP_PLANNER_DIR: '~', MCP_HEALTH_DIR: '~' } }));
  const [planner, health] = await Promise.all([connect(home, 'local-planner'), connect(home, 'health-tracker')]);
  await planner.call('create_task', { title: 'Shared' });
  await health.call('create_habit', { name: 'Walk' });
  await expect.poll(async () => (await health.call('check_store')).backups.length, PATIENCE).toBe(1);
  await planner.call('move_data', { folder: home.path('elsewhere') });
  expect(await storedTitles(planner)).toEqual(['Shared']);
  for (const server of [planner, health]) expect((await server.call('check_store')).backups).toHaveLength(1);
});

test('a folder that cannot be written is named, and works once it can be', async () => {
  const home = testHome();
  const folder = home.path('MCPPlanner');
  mkdirSync(folder, { mode: 0o500 });
  // Root ignores permissions unless it gives up the right to.
  const wrapper = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
  const server = await connect(home, 'local-planner', { wrapper });
  expect(await server.fail('create_task', { title: 'Blocked' })).toMatch(
    new RegExp(`not allowed to use ${folder}.*permissions`),
  );
  chmodSync(folder, 0o700);
  await server.call('create_task', { title: 'Allowed' });
  expect(await storedTitles(server)).toEqual(['Allowed']);
});

test('a running server stops writing once a newer Perch has migrated its store', async () => {
  const home = testHome();
  const older = await connect(home, 'local-planner');
  await older.call('create_task', { title: 'Before' });
  const newer = new Database(home.path('MCPPlanner/planner.db'));
  newer.exec('ALTER TABLE tasks ADD COLUMN later TEXT; PRAGMA user_version = 99');
  expect(await older.fail('create_task', { title: 'After' })).toMatch(/newer Perch/);
  expect(newer.values('SELECT title FROM tasks')).toEqual(['Before']);
  newer.close();
});

test('each sitting is backed up, and a damaged store comes back from the command line', async () => {
  const home = testHome({ now: '2027-03-05T09:00:00Z' });
  const server = await connect(home, 'local-planner');
  const backups = async () => (await server.call('check_store')).backups.map(({ name }) => name);
  await server.call('create_task', { title: 'Friday' });
  await expect.poll(backups, PATIENCE).toEqual(['2027-03-05']);
  home.setNow('2027-03-06T09:00:00Z');
  await server.call('create_task', { title: 'Saturday' });
  await server.client.close();

  writeFileSync(home.path('MCPPlanner/planner.db'), 'x'.repeat(10_000));
  expect(await home.perch(['call', 'list_tasks'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/set aside.*perch restore local-planner/),
  });
  expect((await home.perch(['restore', 'local-planner', '--list'])).stdout).toMatch(/^2027-03-06 .*\n2027-03-05 /);
  expect(await home.perch(['restore', 'local-planner'])).toMatchObject({ code: 0 });
  expect(await storedTitles(await connect(home, 'local-planner'))).toEqual(['Friday', 'Saturday']);
});
