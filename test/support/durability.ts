import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import type { Home } from './home.ts';
import { connect, type Session } from './mcp.ts';

export async function storedTitles(session: Session) {
  const titles: string[] = [];
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const page = await session.call('list_tasks', { limit: 1000, offset });
    titles.push(...page.tasks.map(({ title }) => title));
    offset = page.next_offset;
  }
  return titles;
}

/** Kills three writers over and over in mid-write, then checks that every acknowledged batch is there, and none is half there. */
export async function expectKillsToLoseNothing(home: Home, kills: number) {
  const acknowledged: string[] = [];
  let started = 0;

  async function writeUntilKilled(round: number) {
    const writer = await connect(home, 'local-planner');
    for (let batch = 0; ; batch++) {
      const name = `${round}.${batch}`;
      const sent = writer.send('create_tasks', { tasks: [{ title: `${name} a` }, { title: `${name} b` }] });
      if (batch === 1) void sleep(round % 17).then(() => process.kill(writer.pid, 'SIGKILL'));
      const answer = await sent.catch(() => undefined);
      if (!answer) return;
      expect(answer.isError, answer.text).toBe(false);
      acknowledged.push(name);
    }
  }
  await Promise.all(
    [1, 2, 3].map(async () => {
      while (started < kills) await writeUntilKilled(started++);
    }),
  );

  const reader = await connect(home, 'local-planner');
  const titles = await storedTitles(reader);
  const batches = new Set([...acknowledged, ...titles.map((title) => title.split(' ')[0])]);
  expect(titles.toSorted()).toEqual([...batches].flatMap((name) => [`${name} a`, `${name} b`]).toSorted());
  expect(acknowledged.length).toBeGreaterThanOrEqual(kills);
  expect((await reader.call('check_store')).problem).toBeUndefined();
}
