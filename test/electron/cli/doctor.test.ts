import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { testHome } from '#test/harness.ts';
import { perchScript } from '#test/home.ts';
import { ScriptedOllama } from '#test/ollama.ts';

test('finds nothing wrong with a working setup', async () => {
  const ollama = await ScriptedOllama.start();
  onTestFinished(ollama.close);
  const home = testHome({ env: { OLLAMA_URL: ollama.url } });
  await home.perch(['install', 'claude', '--servers', 'flashcards']);
  const { code, stdout } = await home.perch(['doctor']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Claude Desktop: Started 1 server, with \d+ tools[^]*qwen2\.5:7b is installed[^]*All is well/);
});

test('gives each finding its fix', async () => {
  const home = testHome({ env: { MCP_HEALTH_DIR: '~/Dropbox/health', MCP_NOTES_DIR: '~/file/notes' } });
  home.write('file', '');
  await home.perch(['install', 'cursor', '--servers', 'local-planner']);
  rmSync(home.path('.perch/bin/perch'));
  const stranger = { command: home.path('other/bin/perch'), args: ['serve', 'flashcards'] };
  home.write('.lmstudio/mcp.json', JSON.stringify({ mcpServers: { flashcards: stranger } }));
  await home.perch(['call', 'create_task', '{"title":"Pay rent"}']);
  home.write('vault/note.md', 'A note');
  await home.perch(['call', 'ingest_notes', '{"directories":["~/vault"]}']);
  rmSync(home.path('vault'), { recursive: true });
  writeFileSync(home.path('MCPPlanner/planner.db'), 'not a database'.repeat(500));

  const { code, stdout } = await home.perch(['doctor']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/✗ Cursor: Cannot start local-planner.*\n.*perch install cursor/);
  expect(stdout).toMatch(/✗ LM Studio: .*not this Perch’s launcher/);
  expect(stdout).toMatch(/✗ Planner: .*damaged.*perch restore local-planner/);
  expect(stdout).toMatch(/! Ollama: .*ollama\.com\/download/);
  expect(stdout).toMatch(/! Searched folder: .*vault is missing.\n.*Connect its disk/);
  expect(stdout).toMatch(/! Health folder: .*synced between machines/);
  expect(stdout).toMatch(/✗ Notes folder: A file is in the way/);
});

test('ends quietly when its reader has left', async () => {
  const child = spawn(process.execPath, [perchScript, 'doctor'], { env: testHome().env });
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

test('names the line of a damaged settings file', async () => {
  const home = testHome();
  home.write('.perch/settings.json', '{\n"servers": oops }');
  expect(await home.perch(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining('line 2') });
});
