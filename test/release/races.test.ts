import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { storedTitles } from '#test/durability.ts';
import { testHome } from '#test/harness.ts';
import { connect } from '#test/mcp.ts';

const range = (length: number) => Array.from({ length }, (_, index) => index);

test('eight processes race on new stores, then four write at once, and every write is kept', async () => {
  const home = testHome();
  const writers = await Promise.all(range(8).map(() => connect(home, 'local-planner')));
  for (const round of range(5)) {
    home.write(
      '.perch/settings.json',
      JSON.stringify({ variables: { MCP_PLANNER_DIR: home.path(`store ${'#'.repeat(round)}`) } }),
    );
    await Promise.all(writers.map((writer, index) => writer.call('create_task', { title: `First ${index}` })));
    expect(await storedTitles(writers[0])).toHaveLength(8);
  }

  await writers[0].call('create_project', { name: 'Shared' });
  await Promise.all(
    writers.slice(0, 4).map(async (writer, index) => {
      for (const write of range(150)) {
        await writer.call('create_task', { title: `${index}.${write}` });
        if (write < 10)
          await writer.call('save_project_note', { project: 'Shared', content: `line ${index}.${write}` });
      }
    }),
  );
  expect(new Set(await storedTitles(writers[7])).size).toBe(608);
  const { path } = await writers[7].call('save_project_note', { project: 'Shared', content: 'end' });
  expect(readFileSync(path, 'utf8').match(/^line /gm)).toHaveLength(40);
});
