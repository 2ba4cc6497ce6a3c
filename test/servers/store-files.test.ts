import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { uptime } from 'node:os';
import { describe, expect, test } from 'vitest';
import { entriesIn } from '#test/disk.ts';
import { storedTitles } from '#test/durability.ts';
import { testHome } from '#test/harness.ts';
import { connect } from '#test/mcp.ts';
import { PATIENCE } from '#test/processes.ts';
import { fillEveryStore } from '#test/sample-data.ts';

/** A running planner with two tasks, and a copy of its file alone from when it had one. */
async function plannerWithOlderCopy() {
  const home = testHome();
  const [file, older] = [home.path('MCPPlanner/planner.db'), home.path('older.db')];
  const planner = await connect(home, 'local-planner');
  await planner.call('create_task', { title: 'First' });
  await expect.poll(() => statSync(`${file}-wal`).size, PATIENCE).toBe(0);
  copyFileSync(file, older);
  await planner.call('create_task', { title: 'Second' });
  return { home, planner, file, older };
}

function ended({ client }, signal: string, pid: number) {
  return new Promise((resolve) => {
    client.onclose = resolve;
    process.kill(pid, signal);
  });
}

describe('an older copy of the file, taken alone soon after a write', () => {
  test.each([
    ['written over it', copyFileSync],
    ['moved over it', renameSync],
  ])('opens as it is when %s under a running server', async (_how, putBack) => {
    const { planner, file, older } = await plannerWithOlderCopy();
    putBack(older, file);
    await planner.call('create_task', { title: 'Third' });
    expect(await storedTitles(planner)).toEqual(['First', 'Third']);
    expect((await planner.call('check_store')).problem).toBeUndefined();
  });

  test('opens as it is beside the journal of a server that was killed', async () => {
    const { home, planner, file, older } = await plannerWithOlderCopy();
    await ended(planner, 'SIGKILL', planner.pid);
    copyFileSync(older, file);
    expect(await storedTitles(await connect(home, 'local-planner'))).toEqual(['First']);
  });
});

describe('after a power cut', () => {
  const HOUR_S = 3600;
  const beforeBoot = Math.floor(Date.now() / 1000 - uptime()) - HOUR_S;

  /** The second task is only in the journal. The file and its seal are dated to before this machine started. */
  async function cutOff(seen: { state?: string; sealIsBehindBy?: number } = {}) {
    const { home, planner, file, older } = await plannerWithOlderCopy();
    await ended(planner, 'SIGKILL', planner.pid);

    const seal = home.path('MCPPlanner/.perch/planner/seal.json');
    const { ino, size } = statSync(file);
    const writtenAt = beforeBoot - (seen.sealIsBehindBy ?? 0);
    const dated = { stamp: `${ino}:${size}:${writtenAt * 1000}`, writtenAt, bootedAt: beforeBoot - HOUR_S };
    const record = { ...JSON.parse(readFileSync(seal, 'utf8')), ...dated, state: seen.state ?? 'sealed' };
    writeFileSync(seal, JSON.stringify(record).padEnd(256));
    utimesSync(seal, writtenAt, writtenAt);
    utimesSync(file, beforeBoot, beforeBoot);
    utimesSync(older, beforeBoot - 60, beforeBoot - 60);
    return { file, older, titles: async () => storedTitles(await connect(home, 'local-planner')) };
  }

  test.each([
    ['written over the file', copyFileSync, 'sealed'],
    ['moved over the file', renameSync, 'sealed'],
    ['written over a file that was in mid-checkpoint', copyFileSync, 'changing'],
  ])('an older copy that is %s opens as it is', async (_how, putBack, state) => {
    const { file, older, titles } = await cutOff({ state });
    putBack(older, file);
    expect(await titles()).toEqual(['First']);
  });

  test('a file whose seal had not reached the disk keeps the writes in its journal', async () => {
    const { titles } = await cutOff({ sealIsBehindBy: 10 });
    expect(await titles()).toEqual(['First', 'Second']);
  });
});

test('a folder that was copied whole keeps the writes in its journal', async () => {
  const { home, planner } = await plannerWithOlderCopy();
  await ended(planner, 'SIGKILL', planner.pid);
  cpSync(home.path('MCPPlanner'), home.path('copy'), { recursive: true });
  const copy = await connect(home, 'local-planner', { env: { MCP_PLANNER_DIR: home.path('copy') } });
  expect(await storedTitles(copy)).toEqual(['First', 'Second']);
});

test('a folder that was copied back over itself keeps the writes in its journal', async () => {
  const { home, planner } = await plannerWithOlderCopy();
  await ended(planner, 'SIGKILL', planner.pid);
  execFileSync('cp', ['-R', home.path('MCPPlanner'), home.path('copy')]);
  execFileSync('cp', ['-R', `${home.path('copy')}/.`, home.path('MCPPlanner')]);
  expect(await storedTitles(await connect(home, 'local-planner'))).toEqual(['First', 'Second']);
});

test('a file that was only touched keeps the writes in its journal', async () => {
  const { home, planner, file } = await plannerWithOlderCopy();
  await ended(planner, 'SIGKILL', planner.pid);
  execFileSync('touch', [file]);
  expect(await storedTitles(await connect(home, 'local-planner'))).toEqual(['First', 'Second']);
});

test('the file is still made whole after Perch’s hidden folder is deleted under a running server', async () => {
  const { home, planner, file } = await plannerWithOlderCopy();
  rmSync(home.path('MCPPlanner/.perch'), { recursive: true });
  await planner.call('create_task', { title: 'Third' });
  await expect.poll(() => statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0, PATIENCE).toBe(0);
  expect(await storedTitles(planner)).toEqual(['First', 'Second', 'Third']);
});

test('a restore in a folder that was renamed says so, and not that there is no backup', async () => {
  const { home, planner } = await plannerWithOlderCopy();
  renameSync(home.path('MCPPlanner'), home.path('Plans'));
  expect(await planner.fail('restore_backup')).toMatch(/is missing.*renamed or moved/);
  expect((await home.perch(['restore', 'local-planner', '--list'])).stderr).toMatch(/is missing.*renamed or moved/);
});

test('a sitting that is ended by a signal is backed up', async () => {
  const { home, planner } = await plannerWithOlderCopy();
  await ended(planner, 'SIGTERM', planner.pid);
  writeFileSync(home.path('MCPPlanner/planner.db'), 'x'.repeat(9000));
  expect((await home.perch(['restore', 'local-planner'])).stdout).toContain('2 tasks');
});

test('damage under a running server is noticed before a write is acknowledged', async () => {
  const { planner, file } = await plannerWithOlderCopy();
  writeFileSync(file, readFileSync(file).fill(0xff, 8192), { flag: 'r+' });
  expect(await planner.fail('create_task', { title: 'Lost' })).toContain('damaged');
  expect(await planner.call('check_store', { thorough: false })).toMatchObject({ lost: true });
});

test.each([
  ['local-planner', 'create_task', { title: 'A' }, 'list_tasks'],
  ['web-research', 'save_note', { filename: 'A', content: 'a' }, 'list_notes'],
] as const)('%s reports a folder that was renamed, and makes no new store', async (id, write, input, read) => {
  const home = testHome();
  const server = await connect(home, id);
  await server.send(write, input);
  await server.call('move_data', { folder: home.path('Work/data') });
  renameSync(home.path('Work'), home.path('Job'));
  expect(await server.fail(read)).toMatch(/is missing.*renamed or moved/);
  expect(await server.call('check_store')).toMatchObject({ lost: true });
  await server.client.close();
  expect(existsSync(home.path('Work'))).toBe(false);
});

test('notes that pass through a shared folder take neither the user’s files nor the health journal', async () => {
  const home = testHome();
  const [notes, health] = await Promise.all([connect(home, 'web-research'), connect(home, 'health-tracker')]);
  const folder = home.path('Documents');
  home.write('Documents/CV.md', 'mine');
  await notes.call('save_note', { filename: 'Before', content: 'a' });
  await health.call('save_health_note', { content: 'Slept well.' });
  for (const server of [notes, health]) await server.send('move_data', { folder });
  await notes.call('save_note', { filename: 'During', content: 'b' });
  home.write('Documents/Letter.txt', 'mine too');

  expect(await notes.call('move_data', { folder: home.path('Out') })).toMatchObject({ left: 2 });
  expect(readdirSync(home.path('Out'))).toEqual(['.perch', 'Before.md', 'During.md']);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['CV.md', 'Letter.txt', 'health-notes.md']));
});

test('a move that was killed is refused as a store, and is finished by making it again', async () => {
  const home = testHome();
  for (let note = 0; note < 1500; note++) home.write(`MCPWebResearch/notes/${note}.md`, 'text');
  const [killed, folder] = [await connect(home, 'web-research'), home.path('New')];
  await killed.call('back_up');
  void killed.send('move_data', { folder }).catch(() => {});
  await new Promise(setImmediate);
  while (!existsSync(`${folder}/0.md`)) await new Promise(setImmediate);
  await ended(killed, 'SIGKILL', killed.pid);
  expect((await home.perch(['call', 'list_notes'], { env: { MCP_NOTES_DIR: folder } })).stderr).toContain('cut off');

  await (await connect(home, 'web-research')).call('move_data', { folder });
  expect(readdirSync(folder)).toHaveLength(1501);
  expect(readdirSync(home.path('MCPWebResearch/notes'))).toEqual([]);
});

test('a plain file is refused as a data folder', async () => {
  const home = testHome();
  const { stderr } = await home.perch([
    'call',
    'move_data',
    JSON.stringify({ folder: home.write('a.txt', '') }),
    '--server',
    'flashcards',
  ]);
  expect(stderr).toContain('is a file');
});

test('only the user can read the stores, notes, backups and exports', async () => {
  const home = testHome();
  const session = await connect(home, 'all');
  await fillEveryStore(session);
  await home.perch(['export', 'all', '--out', home.path('out')]);
  const open = entriesIn(home.folder).filter(
    (entry) => /\/(MCP|out)/.test(entry) && (statSync(entry, { throwIfNoEntry: false })?.mode ?? 0) & 0o077,
  );
  expect(open).toEqual([]);
});
