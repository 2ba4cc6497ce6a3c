import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { storedServerIds } from '#servers/catalog.ts';
import { testHome } from '#test/harness.ts';

const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=128' } };

describe('under a 128 MB heap', () => {
  test.each(['csv', 'json', 'txt', 'md', 'apkg', 'pdf'])(
    'every server refuses an 8 GB .%s file in plain words',
    async (extension) => {
      const home = testHome(CAPPED);
      const file = home.write(`huge.${extension}`, 'Task,Front,Back,Date,Weight (kg)\n');
      truncateSync(file, 8 * 2 ** 30);
      for (const options of [[], ...storedServerIds.map((server) => ['--server', server])]) {
        const { code, stderr } = await home.perch(['import', file, ...options]);
        expect({ options, code, stderr }).toMatchObject({
          code: 1,
          stderr: expect.not.stringMatching(/unexpected|\n\s+at /),
        });
      }
    },
  );

  test.each(['tasks.json', 'planner.json', 'health.json', 'cards.json', 'knowledge.json'])(
    '%s, nested a million deep, is refused in plain words',
    async (name) => {
      const home = testHome(CAPPED);
      const file = home.write(name, '['.repeat(1e6) + ']'.repeat(1e6));
      expect(await home.perch(['import', file])).toMatchObject({
        code: 1,
        stderr: expect.not.stringMatching(/unexpected|\n\s+at /),
      });
    },
  );

  test('a 300 MB request is refused, and the next is answered', async () => {
    const request = (id: number, title: string) =>
      `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'create_task', arguments: { title } } })}\n`;
    const { stdout } = await testHome(CAPPED).perch(['serve', 'all'], {
      input: request(1, 'x'.repeat(3e8)) + request(2, 'Small'),
    });
    expect(stdout).toMatch(/limit of 9 MB.*\n.*Small/);
  });
});
