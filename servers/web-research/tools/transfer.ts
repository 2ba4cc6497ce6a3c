import { defineAsyncTool, defineTool } from '#kit/tool/define.ts';
import { exportInput, importInput, recogniseInput } from '#kit/transfer.ts';
import { count } from '#kit/wording.ts';

export const recogniseFile = defineAsyncTool({
  name: 'recognise_file',
  description: 'Say whether a file or folder holds research notes.',
  effect: 'read',
  appOnly: true,
  input: recogniseInput,
  run: async ({ path }) => (await import('../transfer.ts')).recognise(path),
  summary: () => 'Looked at a file',
});

export const importFile = defineTool({
  name: 'import_file',
  description: 'Copy a note, or a folder of notes, into the notes folder.',
  effect: 'create',
  idempotent: true,
  appOnly: true,
  input: importInput,
  prepare: async ({ path }, context) => (await import('../transfer.ts')).prepareImport(path, context),
  run: (_args, { files }, addNotes) => addNotes(files),
  summary: ({ added }) => `Imported ${count(added.notes ?? 0, 'note')}`,
});

export const exportData = defineAsyncTool({
  name: 'export_data',
  description: 'Copy every note into a folder.',
  effect: 'read',
  appOnly: true,
  input: exportInput,
  run: async ({ folder }, { store }) => (await import('../transfer.ts')).exportNotes(store.folder, folder),
  summary: ({ files }) => `Exported ${count(files.length, 'note')}`,
});
