import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { testHome } from '#test/harness.ts';
import { perchScript } from '#test/home.ts';

const run = promisify(execFile);

test('the official Inspector lists and calls tools', async () => {
  const home = testHome();
  await run('npm', [
    'install',
    '--prefix',
    home.path('inspector'),
    '--ignore-scripts',
    '@modelcontextprotocol/inspector@2',
  ]);
  async function inspect(...args: string[]) {
    const inspector = home.path('inspector/node_modules/.bin/mcp-inspector');
    const command = [inspector, '--cli', process.execPath, perchScript, 'serve', 'all', ...args];
    return JSON.parse(
      (await run(process.env.PERCH_TEST_NODE24 ?? process.execPath, command, { env: home.env })).stdout,
    );
  }

  expect((await inspect('--method', 'tools/list')).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['search_web', 'create_task', 'add_card']),
  );
  const { content } = await inspect(
    '--method',
    'tools/call',
    '--tool-name',
    'create_task',
    '--tool-arg',
    'title=Pay rent',
  );
  expect(JSON.parse(content[0].text)).toMatchObject({ task: { title: 'Pay rent' } });
});
