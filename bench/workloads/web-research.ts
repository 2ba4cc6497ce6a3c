import type { Workload } from '../suite.ts';

const TOPICS = ['herons', 'sourdough', 'compilers', 'tides', 'orchards', 'telescopes', 'railways'];

/** About 4 KB, as a saved summary of a few pages is. */
function noteText(number: number): string {
  const topic = (step: number) => TOPICS[(number + step * step) % TOPICS.length];
  const findings = Array.from(
    { length: 40 },
    (_, line) =>
      `- Finding ${number}.${line} links ${topic(line)} with ${topic(line + 1)}, says https://example.com/${number}/${line}`,
  );
  return `# Research on ${topic(0)}\n\n${findings.join('\n')}\n`;
}

export const workload: Workload = {
  async seed(session, home, scale) {
    for (let number = 0; number < 100 * scale; number++) home.write(`seed-notes/note-${number}.md`, noteText(number));
    await session.call('import_file', { path: home.path('seed-notes') });
  },
  calls: [
    { tool: 'save_note', args: (round) => ({ filename: `new-${round}`, content: noteText(round) }) },
    {
      tool: 'save_note',
      note: 'append',
      args: () => ({ filename: 'note-1', content: 'One more line', mode: 'append' }),
    },
    { tool: 'list_notes', args: () => ({}) },
    { tool: 'list_notes', note: 'search', args: (round) => ({ query: `${TOPICS[round % TOPICS.length]} finding` }) },
    { tool: 'read_note', args: () => ({ filename: 'note-2.md' }) },
    { tool: 'open_note', args: () => ({ filename: 'note-2.md' }) },
    {
      tool: 'edit_note',
      async args(round, session) {
        const { filename, version } = await session.call('open_note', { filename: 'note-3.md' });
        return { filename, version, content: noteText(round) };
      },
    },
    {
      tool: 'rename_note',
      async args(round, session) {
        const { filename } = await session.call('save_note', { filename: `draft-${round}`, content: 'Draft' });
        return { filename, to: `final-${round}` };
      },
    },
    {
      tool: 'delete_note',
      async args(round, session) {
        const { filename } = await session.call('save_note', { filename: `spare-${round}`, content: 'Spare' });
        return { filename };
      },
    },
    {
      tool: 'export_data',
      bulk: true,
      args: (round, _session, home) => ({ folder: home.path(`notes-export-${round}`) }),
    },
    {
      tool: 'import_file',
      note: 'all known',
      bulk: true,
      args: (_round, _session, home) => ({ path: home.path('seed-notes') }),
    },
  ],
};
