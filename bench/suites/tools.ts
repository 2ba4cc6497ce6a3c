import { type StoredServerId, storedServerIds } from '#servers/catalog.ts';
import { Home } from '#test/home.ts';
import { connect } from '#test/mcp.ts';
import { loadWorkload, seed } from '../seeded.ts';
import { elapsedMs, type Figure, median, type Suite } from '../suite.ts';

const ROUNDS = 15;

async function timeCalls(server: StoredServerId, scale: number): Promise<number[]> {
  const home = new Home();
  await seed(home, server, scale);
  const session = await connect(home, server);
  const medians: number[] = [];
  for (const { tool, args, bulk } of (await loadWorkload(server)).calls) {
    const times: number[] = [];
    for (let round = 0; round < (bulk ? 1 : ROUNDS); round++) {
      const input = await args(round, session, home);
      times.push(await elapsedMs(() => session.call(tool, input)));
    }
    medians.push(median(times));
  }
  await home.remove();
  return medians;
}

/** Ten times the data may double an everyday call, or leave it under 10 ms. A search gets 100 ms. */
function allowance(tool: string, usualMs: number): number {
  return Math.max(2 * usualMs, tool === 'search_kb' || tool === 'search_as_typed' ? 100 : 10);
}

/** Every tool through MCP on the large store, beside itself on the usual one. Everyday tools come first, worst first. */
export const run: Suite = async () => {
  const figures: Figure[] = [];
  for (const server of storedServerIds) {
    const [usual, large] = [await timeCalls(server, 1), await timeCalls(server, 10)];
    for (const [index, { tool, note, bulk }] of (await loadWorkload(server)).calls.entries()) {
      figures.push({
        measure: `${server} ${tool}${note ? `, ${note}` : ''}`,
        value: large[index],
        unit: 'ms',
        peer: { name: 'usual store', value: usual[index] },
        target: bulk ? undefined : { atMost: allowance(tool, usual[index]) },
      });
    }
  }
  return figures.toSorted((a, b) => Number(!a.target) - Number(!b.target) || b.value - a.value);
};
