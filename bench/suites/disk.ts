import { millisecondsInDay } from 'date-fns/constants';
import { ownFolder } from '#kit/server/store/schema.ts';
import { folderVariable, type StoredServerId, storedServerIds } from '#servers/catalog.ts';
import { loadServer } from '#servers/registry.ts';
import { bytesIn } from '#test/disk.ts';
import { Home } from '#test/home.ts';
import { connect, type Session } from '#test/mcp.ts';
import { seed } from '../seeded.ts';
import type { Figure, Suite } from '../suite.ts';

/** Only the days whose backups outlive the year matter to its size: one in each of the last months, and the last ten. */
const DAYS = [180, 210, 240, 270, 300, 330, ...Array.from({ length: 10 }, (_, index) => 356 + index)];
const EDITS_PER_SITTING = 40;

/** Ids spread over the whole table, so that a sitting changes as many of the backup's pieces as it can. */
const scattered = (total: number, day: number): number[] =>
  Array.from(
    { length: EDITS_PER_SITTING },
    (_, index) => 1 + ((Math.floor((index * total) / EDITS_PER_SITTING) + day) % total),
  );

const sittings: Record<
  StoredServerId,
  (session: Session, day: number, holds: Record<string, number>) => Promise<unknown>
> = {
  'web-research': (session, day) => session.call('save_note', { filename: `Day ${day}`, content: 'A line.' }),
  'knowledge-base': (session, day) => session.call('save_snippet', { title: `Day ${day}`, content: `Line ${day}.` }),
  async 'local-planner'(session, day, { tasks = 1 }) {
    for (const id of scattered(tasks, day)) await session.call('update_task', { task_id: id, notes: `Day ${day}` });
  },
  async 'health-tracker'(session, day) {
    await session.call('log_meal', { description: 'Oatmeal', calories: 520 });
    await session.call('save_health_note', { content: `Day ${day}. `.repeat(50) });
  },
  async flashcards(session, day, { cards = 1 }) {
    for (const id of scattered(cards, day)) await session.send('record_review', { card_id: id, quality: 4 });
  },
};

async function afterOneYear(server: StoredServerId, scale: number): Promise<Figure> {
  const start = Date.now();
  const home = new Home({ now: new Date(start).toISOString() });
  await seed(home, server, scale);
  for (const day of DAYS) {
    home.setNow(new Date(start + day * millisecondsInDay).toISOString());
    const session = await connect(home, server);
    const { backups } = JSON.parse((await session.send('check_store', { thorough: false })).text);
    await sittings[server](session, day, backups[0].holds);
    await session.client.close();
    // A client gives a closing server only seconds. This waits for the sitting's backup, however long it takes.
    await home.perch(['call', 'list_changes', '--server', server]);
  }
  const folder = folderVariable(server).fallback.replace('~', home.folder);
  const [whole, backups] = [folder, ownFolder(folder, (await loadServer(server)).schema!)].map(bytesIn) as [
    number,
    number,
  ];
  await home.remove();
  return {
    measure: `Data folder with a year's backups, ${server}, ${scale === 1 ? 'usual size' : 'ten times that'}`,
    value: whole / 1e6,
    unit: 'MB',
    peer: { name: 'its store and files', value: (whole - backups) / 1e6 },
    target: { ratioAtMost: 4 },
  };
}

export const run: Suite = async () => {
  const figures: Figure[] = [];
  for (const scale of [1, 10]) for (const server of storedServerIds) figures.push(await afterOneYear(server, scale));
  return figures;
};
