import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListToolsResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { coreServerIds } from '#servers/catalog.ts';
import { Home, perchScript } from '#test/home.ts';
import { connect } from '#test/mcp.ts';
import { seed } from '../seeded.ts';
import { elapsedMs, type Figure, median, medianMs, type Suite } from '../suite.ts';

const PEER = 'server-memory';
const peerScript = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-memory/dist/index.js'));
const START_ROUNDS = 15;
const CALL_ROUNDS = 40;

async function start(home: Home, args: string[]) {
  const env = { ...home.env, MEMORY_FILE_PATH: home.path('memory.jsonl') };
  const transport = new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' });
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  return {
    client,
    async call(name: string, input: Record<string, unknown>) {
      const answer = await client.callTool({ name, arguments: input });
      if (answer.isError) throw new Error(JSON.stringify(answer.content));
    },
    megabytes: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(transport.pid)])) / 1024,
  };
}

/** The contenders take turns in each round, so that a busy moment slows them all. */
async function startFigures(home: Home): Promise<Figure[]> {
  const names = [PEER, ...coreServerIds, 'all'];
  const times = new Map(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round < START_ROUNDS; round++) {
    for (const name of names) {
      let client: Client | undefined;
      const elapsed = await elapsedMs(async () => {
        ({ client } = await start(home, name === PEER ? [peerScript] : [perchScript, 'serve', name]));
        await client.request({ method: 'tools/list' }, ListToolsResultSchema);
      });
      times.get(name)!.push(elapsed);
      await client!.close();
    }
  }
  return names.slice(1).map((name) => ({
    measure: `Start to the tool list, ${name}`,
    value: median(times.get(name)!),
    unit: 'ms',
    peer: { name: PEER, value: median(times.get(PEER)!) },
    target: { ratioAtMost: name === 'all' ? 0.6 : 0.5 },
  }));
}

/** Gives the peer the same notes that the knowledge base holds, and picks words from them to search for. */
async function shareNotes(home: Home): Promise<string[]> {
  const session = await connect(home, 'knowledge-base');
  const notes: { id: number; title: string; content: string }[] = [];
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const page = await session.call('list_snippets', { limit: 500, offset, content_chars: 4000 });
    notes.push(...page.snippets);
    offset = page.next_offset;
  }
  await session.client.close();
  const entities = notes.map(({ id, title, content }) => ({
    type: 'entity',
    name: `${id} ${title}`,
    entityType: 'note',
    observations: [content],
  }));
  home.write('memory.jsonl', entities.map((entity) => JSON.stringify(entity)).join('\n'));
  // The peer returns every match in full, so a common word would time its answer and not its search.
  const matches = (word: string) => notes.filter(({ content }) => content.includes(word)).length;
  return notes.slice(0, CALL_ROUNDS).map(
    ({ content }) =>
      content
        .match(/\p{Ll}{5,}/gu)!
        .slice(0, 10)
        .toSorted((a, b) => matches(a) - matches(b))[0]!,
  );
}

async function callFigures(home: Home): Promise<Figure[]> {
  await seed(home, 'knowledge-base', 1);
  const words = await shareNotes(home);
  const [ours, peer] = [await start(home, [perchScript, 'serve', 'knowledge-base']), await start(home, [peerScript])];
  const figures: Figure[] = [];
  const add = (measure: string, unit: Figure['unit'], ratioAtMost: number, value: number, theirs: number) =>
    figures.push({ measure, unit, value, peer: { name: PEER, value: theirs }, target: { ratioAtMost } });

  add(
    'A durable write, at 10,000 notes',
    'ms',
    0.05,
    await medianMs(CALL_ROUNDS, (round) =>
      ours.call('save_snippet', { title: `New ${round}`, content: `Remember ${words[round]} ${round}` }),
    ),
    await medianMs(CALL_ROUNDS, (round) =>
      peer.call('create_entities', {
        entities: [{ name: `New ${round}`, entityType: 'note', observations: [`Remember ${words[round]} ${round}`] }],
      }),
    ),
  );
  add(
    'A search, at 10,000 notes',
    'ms',
    0.1,
    await medianMs(CALL_ROUNDS, (round) => ours.call('search_kb', { query: words[round] })),
    await medianMs(CALL_ROUNDS, (round) => peer.call('search_nodes', { query: words[round] })),
  );
  add('Memory after that use', 'MB', 1 / 3, ours.megabytes(), peer.megabytes());
  await Promise.all([ours.client.close(), peer.client.close()]);
  return figures;
}

export const run: Suite = async () => {
  const home = new Home();
  const figures = [...(await startFigures(home)), ...(await callFigures(home))];
  await home.remove();
  return figures;
};
