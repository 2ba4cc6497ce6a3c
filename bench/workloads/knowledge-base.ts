import type { Session } from '#test/mcp.ts';
import { note, sentence, word, writeNotes } from '../search/notes.ts';
import type { Workload } from '../suite.ts';

const NOTES = 10_000;

async function newSnippet(round: number, session: Session, tags: string[] = []) {
  const { snippet } = await session.call('save_snippet', { content: note(round), tags });
  return { snippet_id: snippet.id };
}

const search = (kind: string, query: (round: number) => string, rest: object = {}) => ({
  tool: 'search_kb',
  note: kind,
  args: (round: number) => ({ query: query(round), ...rest }),
});

export const workload: Workload = {
  async seed(session, home, scale) {
    await session.call('ingest_notes', { directories: [writeNotes(home.path('notes'), NOTES * scale)], tag: 'vault' });
  },
  calls: [
    search('one word', (round) => word(300 + round * 37)),
    search('a common word', (round) => word(30 + round)),
    search('two words', (round) => `${word(100 + round)} ${word(400 + round * 7)}`),
    search('a phrase', (round) => `"${word(40 + round)} ${word(60 + round)}"`),
    search('a prefix', (round) => `${word(800 + round * 13).slice(0, 5)}*`),
    search('a question', (round) => sentence(round + 1e7, 12)),
    search('a paragraph', (round) => sentence(round + 2e7, 60)),
    search('within a tag', (round) => word(300 + round * 37), { tag: 'area-3' }),
    { tool: 'search_as_typed', args: (round) => ({ query: word(900 + round * 11).slice(0, 4) }) },
    { tool: 'save_snippet', args: (round) => ({ content: note(round), tags: ['saved'] }) },
    { tool: 'get_snippet', args: (round) => ({ snippet_id: 1 + round * 50 }) },
    {
      tool: 'update_snippet',
      args: async (round, session) => ({ ...(await newSnippet(round, session)), content: note(round + 1) }),
    },
    { tool: 'update_snippet', note: 'tags of a file', args: (round) => ({ snippet_id: 1 + round, tags: ['moved'] }) },
    { tool: 'delete_snippet', args: (round, session) => newSnippet(round, session) },
    { tool: 'list_snippets', args: () => ({}) },
    { tool: 'list_snippets', note: 'by tag', args: () => ({ tag: 'area-3' }) },
    { tool: 'list_snippets', note: 'by source', args: () => ({ source_type: 'file' }) },
    { tool: 'list_tags', args: () => ({}) },
    {
      tool: 'rename_tag',
      async args(round, session) {
        await newSnippet(round, session, [`old-${round}`]);
        return { old_tag: `old-${round}`, new_tag: 'new' };
      },
    },
    { tool: 'kb_stats', args: () => ({}) },
    {
      tool: 'ingest_notes',
      note: 'nothing changed',
      bulk: true,
      args: (_round, _session, home) => ({ directories: [home.path('notes')] }),
    },
    {
      tool: 'export_data',
      bulk: true,
      args: (round, _session, home) => ({ folder: home.path(`knowledge-export-${round}`) }),
    },
  ],
};
