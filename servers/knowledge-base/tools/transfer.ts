import { defineAsyncTool } from '#kit/tool/define.ts';
import { exportInput, importInput, type Recognition, recogniseInput } from '#kit/transfer.ts';
import { count } from '#kit/wording.ts';

const recogniseFile = defineAsyncTool({
  name: 'recognise_file',
  description: 'Say whether a file or folder is one that the knowledge base can import.',
  effect: 'read',
  appOnly: true,
  input: recogniseInput,
  async run({ path }): Promise<Recognition> {
    const source = await (await import('../transfer/recognise.ts')).recognise(path);
    if (!source) return { match: 'none' };
    return { match: source.kind === 'export' ? 'certain' : 'possible' };
  },
  summary: ({ match }) => `The match is ${match}`,
});

const importFile = defineAsyncTool({
  name: 'import_file',
  description: 'Import an export, a single note or a folder of notes.',
  effect: 'create',
  idempotent: true,
  appOnly: true,
  input: importInput,
  run: async ({ path }, context) => (await import('../transfer/import.ts')).importFile(path, context),
  summary: ({ added }) => `Imported ${count((added.snippets ?? 0) + (added.notes ?? 0), 'entry', 'entries')}`,
});

const exportData = defineAsyncTool({
  name: 'export_data',
  description: 'Write every entry, folder and override as JSON Lines.',
  effect: 'read',
  appOnly: true,
  input: exportInput,
  run: async ({ folder }, context) => (await import('../transfer/export.ts')).exportData(folder, context),
  summary: () => 'Exported the knowledge base',
});

export const transferTools = [recogniseFile, importFile, exportData] as const;
