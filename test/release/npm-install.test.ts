import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from 'vitest';
import { testHome } from '#test/harness.ts';
import type { Home } from '#test/home.ts';
import { node24 } from './node24.ts';

const root = path.resolve(import.meta.dirname, '../..');
const PATH = `${path.dirname(node24())}${path.delimiter}${process.env.PATH}`;

// This machine's own npm settings name its registry. Most users have no compiler, and on Node 24 they need none.
const env = { ...process.env, PATH, CC: 'false', CXX: 'false' };

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity })).stdout;
}

/** A repository of the files as they are now, committed or not. */
async function snapshotRepository(home: Home) {
  const repository = home.path('repository');
  const files = (await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((name) => name !== '' && existsSync(path.join(root, name))))
    cpSync(path.join(root, file), path.join(repository, file));
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Snapshot');
  return `git+file://${repository}`;
}

async function pack(home: Home) {
  // The test run has just built `dist`, so `prepare` has nothing to add.
  await run(root, 'npm', 'pack', '--ignore-scripts', '--pack-destination', home.folder);
  return home.path(readdirSync(home.folder).find((name) => name.endsWith('.tgz'))!);
}

test.each([
  ['npm pack', pack],
  ['a git URL', snapshotRepository],
])('installed from %s outside the checkout, perch serves a tool and the UI', async (_source, prepare) => {
  const home = testHome({ env: { PATH } });
  const project = path.dirname(home.write('some project/package.json', '{}'));
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', await prepare(home));
  const perch = path.join(project, 'node_modules/.bin/perch');

  const client = new Client({ name: 'test', version: '1' });
  home.defer(() => client.close());
  await client.connect(new StdioClientTransport({ command: perch, args: ['serve', 'all'], env: home.env, cwd: '/' }));
  await client.callTool({ name: 'create_task', arguments: { title: 'Installed' } });

  const host = spawn(perch, ['open', '--no-browser'], {
    env: home.env,
    cwd: '/',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(host, 'exit');
  home.defer(() => host.kill() && exited);
  const [address] = await once(createInterface(host.stdout), 'line');
  const { origin, hash } = new URL(address);
  const script = /src="([^"]+\.js)"/.exec(await (await fetch(origin)).text())![1];
  expect((await fetch(origin + script)).headers.get('content-type')).toContain('javascript');
  const answer = await fetch(`${origin}/api/tools/call`, {
    method: 'POST',
    headers: { authorization: `Bearer ${hash.replace('#token=', '')}` },
    body: JSON.stringify({ server: 'local-planner', tool: 'list_tasks', args: {} }),
  });
  expect(await answer.text()).toContain('Installed');
});
