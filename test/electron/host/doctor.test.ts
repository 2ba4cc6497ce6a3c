import fs, { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { browserPlatform } from '#host/browser-platform.ts';
import { install } from '#host/clients/install.ts';
import { type ClientId, locate } from '#host/clients/table.ts';
import { type Area, examine } from '#host/doctor/doctor.ts';
import { checkOwnFolders } from '#host/doctor/folders.ts';
import { callTool } from '#host/gateway.ts';
import { createHost } from '#host/host.ts';
import { Settings } from '#kit/common/settings.ts';
import { folderVariable, type ServerId, storedServerIds } from '#servers/catalog.ts';
import { testHome } from '#test/harness.ts';
import { perchScript } from '#test/home.ts';
import { ScriptedOllama } from '#test/ollama.ts';

// Each test breaks one thing, does what Doctor then says, and sees the trouble gone.

function setUp() {
  const home = testHome();
  // The host runs in this process, where `~` is the real home.
  home.env.PERCH_HOME = home.path('.perch');
  const settings = new Settings(home.env);
  for (const id of storedServerIds) settings.set(folderVariable(id).name, home.path(id));
  const installation = { perch: { command: process.execPath, args: [perchScript], env: {} }, rendererFolder: '' };
  const host = createHost(installation, browserPlatform, settings);
  home.defer(() => host.supervisor.close());

  /** Each warning and problem, with its fix. */
  const troubles = async (area: Area) =>
    (await examine(area, settings, host.supervisor))
      .filter(({ level }) => level === 'warning' || level === 'problem')
      .map(({ message, fix = '' }) => `${message} ${fix}`);

  async function follow(advice: string | undefined, verb: string) {
    const words = new RegExp(`perch (${verb} [^"”]+)`).exec(advice ?? '')![1].split(' ');
    expect(await home.perch(words)).toMatchObject({ code: 0 });
  }

  async function installed(servers: ServerId[], client: ClientId = 'cursor') {
    const target = locate(settings, client);
    await install(host, target, servers);
    const read = () => JSON.parse(readFileSync(target.file, 'utf8')).mcpServers;
    function edit(change: (entries: any) => unknown) {
      const mcpServers = read();
      change(mcpServers);
      writeFileSync(target.file, JSON.stringify({ mcpServers }));
    }
    return { file: target.file, read, edit };
  }
  return { home, settings, host, troubles, follow, installed };
}

describe('clients', () => {
  test.each<[string, (entry: any) => unknown]>([
    ['an unknown option', (entry) => entry.args.push('--verbose')],
    ['a misspelt server', (entry) => (entry.args[1] = 'mercuy')],
    ['a misspelt command', (entry) => (entry.command = entry.command.replace(/perch$/, 'prech'))],
  ])('an entry with %s is repaired, and no other is added', async (_case, slip) => {
    const { troubles, follow, installed } = setUp();
    const { read, edit } = await installed(['mercury']);
    const sound = read();
    edit((entries) => slip(entries.mercury));
    const found = await troubles('clients');
    expect(found).toEqual([expect.stringContaining('Cannot start mercury')]);
    await follow(found[0], 'install');
    expect(read()).toEqual(sound);
    expect(await troubles('clients')).toEqual([]);
  });

  test('a missing launcher is written again', async () => {
    const { home, troubles, follow, installed } = setUp();
    await installed(['mercury']);
    rmSync(home.path('.perch/bin/perch'));
    await follow((await troubles('clients'))[0], 'install');
    expect(await troubles('clients')).toEqual([]);
  });

  test('an entry that names no server is removed', async () => {
    const { home, troubles, follow } = setUp();
    const mine = { command: home.path('.perch/bin/perch'), args: ['serve', 'everything'] };
    home.write('.cursor/mcp.json', JSON.stringify({ mcpServers: { mine } }));
    await follow((await troubles('clients'))[0], 'uninstall');
    expect(await troubles('clients')).toEqual([]);
  });

  test.each(['install', 'uninstall'])('a vanished entry is settled by "perch %s"', async (verb) => {
    const { troubles, follow, installed } = setUp();
    (await installed(['mercury'])).edit((entries) => delete entries.mercury);
    await follow((await troubles('clients'))[0], verb);
    expect(await troubles('clients')).toEqual([]);
  });

  test('repairing one entry does not hide that another has vanished', async () => {
    const { troubles, follow, installed } = setUp();
    (await installed(['mercury', 'web-tools'])).edit((entries) => {
      delete entries['web-tools'];
      entries.mercury.args.push('--verbose');
    });
    await follow((await troubles('clients'))[1], 'install');
    expect(await troubles('clients')).toEqual([expect.stringContaining('have vanished')]);
  });

  test.each([
    ['NODE_OPTIONS', '--no-such-flag', 'Correct or remove NODE_OPTIONS'],
    ['PERCH_HOME', 'another-home', 'Remove PERCH_HOME'],
    ['MCP_FLASHCARDS_DIR', 'other-cards', 'Remove MCP_FLASHCARDS_DIR'],
  ])('the entry’s own %s is named, to be removed', async (name, value, advice) => {
    const { home, troubles, installed } = setUp();
    const { edit } = await installed(['flashcards']);
    edit((entries) => (entries.flashcards.env = { [name]: value.startsWith('-') ? value : home.path(value) }));
    expect(await troubles('clients')).toEqual([expect.stringContaining(advice)]);
    edit((entries) => delete entries.flashcards.env[name]);
    expect(await troubles('clients')).toEqual([]);
  });

  test('a folder that only Perch’s environment names is passed on', async () => {
    const { home, troubles, follow, installed } = setUp();
    await installed(['flashcards']);
    home.env.MCP_FLASHCARDS_DIR = home.path('cards');
    await follow((await troubles('clients'))[0], 'install');
    expect(await troubles('clients')).toEqual([]);
  });

  test('a server is taken out of a client that has too many tools', async () => {
    const { settings, host, follow, installed } = setUp();
    await installed(['local-planner', 'health-tracker', 'flashcards', 'knowledge-base']);
    const notes = async () =>
      (await examine('clients', settings, host.supervisor)).filter(({ level }) => level === 'note');
    const found = await notes();
    expect(found).toMatchObject([{ subject: 'Cursor', message: expect.stringContaining('no more than 40 tools') }]);
    await follow(found[0].fix?.replace('<name>', 'health-tracker'), 'uninstall');
    expect(await notes()).toEqual([]);
  });

  test.each([
    ['// mine\n', 'has a comment'],
    ['oops\n', 'line 1'],
  ])('a config that starts with %j is corrected', async (start, advice) => {
    const { troubles, installed } = setUp();
    const { file } = await installed(['mercury'], 'claude');
    const sound = readFileSync(file, 'utf8');
    writeFileSync(file, start + sound);
    expect(await troubles('clients')).toEqual([expect.stringContaining(advice)]);
    writeFileSync(file, sound);
    expect(await troubles('clients')).toEqual([]);
  });
});

test('a damaged store is restored', async () => {
  const { home, host, troubles, follow } = setUp();
  await home.perch(['call', 'create_task', '{"title":"Pay rent"}']);
  writeFileSync(home.path('local-planner/planner.db'), 'not a database'.repeat(500));
  const [advice] = await troubles('stores');
  await follow(advice, 'restore');
  expect(await troubles('stores')).toEqual([]);
  expect((await callTool(host.supervisor, 'local-planner', 'list_tasks', {})).total).toBe(1);
});

test('Ollama is started, and given a model', async () => {
  const { home, troubles } = setUp();
  expect(await troubles('ollama')).toEqual([expect.stringContaining('ollama.com/download')]);
  const ollama = await ScriptedOllama.start([]);
  home.defer(ollama.close);
  home.env.OLLAMA_URL = ollama.url;
  const [advice = ''] = await troubles('ollama');
  const model = /ollama pull ([\w.:-]*\w)/.exec(advice)?.[1];
  await (await fetch(`${ollama.url}/api/pull`, { method: 'POST', body: JSON.stringify({ model }) })).text();
  expect(await troubles('ollama')).toEqual([]);
});

/** Opening the folder fails as it does under macOS's privacy rules, which no test can set. Gives the way to allow it. */
function refuseAsMacOS(folder: string) {
  const { opendirSync } = fs;
  const spy = vi.spyOn(fs, 'opendirSync').mockImplementation((opened, options) => {
    if (opened === folder) throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    return opendirSync(opened, options);
  });
  syncBuiltinESMExports();
  function allow() {
    spy.mockRestore();
    syncBuiltinESMExports();
  }
  onTestFinished(allow);
  return allow;
}

describe('folders', () => {
  test('data in a synced folder is moved', async () => {
    const { home, settings, host, troubles } = setUp();
    settings.set('MCP_PLANNER_DIR', home.path('Dropbox/plans'));
    await callTool(host.supervisor, 'local-planner', 'create_task', { title: 'Pay rent' });
    expect(await troubles('folders')).toEqual([expect.stringMatching(/synced between machines.*Move the data/)]);
    await callTool(host.supervisor, 'local-planner', 'move_data', { folder: home.path('plans') });
    expect(await troubles('folders')).toEqual([]);
  });

  test('a folder that macOS keeps Perch out of is allowed in System Settings', async () => {
    const { home, troubles } = setUp();
    const folder = home.path('flashcards');
    mkdirSync(folder);
    const allow = refuseAsMacOS(folder);
    expect(await troubles('folders')).toEqual([
      `macOS keeps Perch out of ${folder}. Allow it in System Settings, under Privacy & Security, Files and Folders.`,
    ]);
    allow();
    expect(await troubles('folders')).toEqual([]);
  });

  test('data in a folder that macOS guards is moved', async () => {
    const { home, settings, host } = setUp();
    settings.set('MCP_PLANNER_DIR', home.path('Documents/plans'));
    await callTool(host.supervisor, 'local-planner', 'create_task', { title: 'Pay rent' });
    const warnings = () => checkOwnFolders(settings, 'darwin').filter(({ level }) => level !== 'ok');
    expect(warnings()).toMatchObject([
      { message: expect.stringContaining('macOS may keep a server'), fix: expect.stringContaining('Move the data') },
    ]);
    await callTool(host.supervisor, 'local-planner', 'move_data', { folder: home.path('plans') });
    expect(warnings()).toEqual([]);
  });

  test('a file in a data folder’s way is moved', async () => {
    const { home, troubles } = setUp();
    const file = home.write('web-research', '');
    expect(await troubles('folders')).toEqual([expect.stringMatching(/A file is in the way.*Move it/)]);
    rmSync(file);
    expect(await troubles('folders')).toEqual([]);
  });

  test('a searched folder’s disk is connected', async () => {
    const { home, host, troubles } = setUp();
    home.write('vault/note.md', 'A note');
    await callTool(host.supervisor, 'knowledge-base', 'ingest_notes', { directories: [home.path('vault')] });
    rmSync(home.path('vault'), { recursive: true });
    expect(await troubles('folders')).toEqual([expect.stringMatching(/vault is missing.*Connect its disk/)]);
    mkdirSync(home.path('vault'));
    expect(await troubles('folders')).toEqual([]);
  });
});
