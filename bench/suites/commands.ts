import { storedServerIds } from '#servers/catalog.ts';
import { Home } from '#test/home.ts';
import { seed } from '../seeded.ts';
import { medianMs, type Suite } from '../suite.ts';

const QUICK_COMMANDS = [
  ['--help'],
  ['call', 'create_task', '{"title":"Pay rent","due_date":"friday"}'],
  ['call', 'get_daily_focus'],
  ['call', 'search_kb', '{"query":"garden"}'],
  ['call', 'get_due_cards'],
  ['undo', '--list'],
  ['undo'],
  ['install', 'cursor'],
  ['uninstall', 'cursor'],
];

async function timeCommands(scale: number): Promise<Map<string, number>> {
  const [home, empty] = [new Home(), new Home()];
  for (const server of storedServerIds) await seed(home, server, scale);
  const times = new Map<string, number>();
  async function time(where: Home, args: string[], rounds: number, label = args.slice(0, 2).join(' ')): Promise<void> {
    const elapsed = await medianMs(rounds, async () => {
      const { code, stderr } = await where.perch(args);
      // With no Ollama here, doctor has a finding.
      if (code !== 0 && args[0] !== 'doctor') throw new Error(`perch ${label}: ${stderr}`);
    });
    times.set(`perch ${label}`, elapsed);
  }

  for (const args of QUICK_COMMANDS) await time(home, args, 5);
  await time(home, ['doctor'], 1);
  for (const server of storedServerIds) {
    await time(home, ['export', server, '--out', home.path('out', server)], 1);
    await time(empty, ['import', home.path('out', server)], 1, `import (${server})`);
    await time(home, ['restore', server], 1);
  }
  await Promise.all([home.remove(), empty.remove()]);
  return times;
}

/** Each command from start to exit on the large stores, beside itself on the usual ones, worst first. */
export const run: Suite = async () => {
  const [usual, large] = [await timeCommands(1), await timeCommands(10)];
  return [...large]
    .map(([measure, value]) => ({
      measure,
      value,
      unit: 'ms' as const,
      peer: { name: 'usual store', value: usual.get(measure)! },
    }))
    .toSorted((a, b) => b.value - a.value);
};
