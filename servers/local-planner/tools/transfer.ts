import { defineAsyncTool, defineTool } from '#kit/tool/define.ts';
import {
  exportInput,
  type ExportReport,
  importInput,
  type ImportReport,
  recogniseInput,
  type Recognition,
} from '#kit/transfer.ts';
import { count } from '#kit/wording.ts';
import { projectName } from '../fields.ts';

const recogniseFile = defineAsyncTool({
  name: 'recognise_file',
  description: 'Say whether a file is a planner export, a Todoist project or a table of tasks.',
  effect: 'read',
  appOnly: true,
  input: recogniseInput,
  async run({ path }): Promise<Recognition> {
    const { recognise } = await import('../transfer/files.ts');
    return { match: await recognise(path) };
  },
  summary: ({ match }) => `The match is ${match}`,
});

const importFile = defineTool({
  name: 'import_file',
  description: 'Import a planner export, a Todoist project or a table of tasks.',
  effect: 'create',
  idempotent: true,
  appOnly: true,
  input: { ...importInput, into: projectName.optional() },
  async prepare({ path, into }, context) {
    const [{ readBundle }, { storeBundle }] = await Promise.all([
      import('../transfer/files.ts'),
      import('../transfer/bundle.ts'),
    ]);
    return { bundle: await readBundle(path, into, context), storeBundle };
  },
  run: (_args, context, { bundle, storeBundle }): ImportReport => storeBundle(context, bundle),
  summary: ({ added: { tasks = 0 } }) => `Imported ${count(tasks, 'task')}`,
});

const exportData = defineAsyncTool({
  name: 'export_data',
  description: 'Write the projects and tasks as JSON, the tasks as CSV, and the notes.',
  effect: 'read',
  appOnly: true,
  input: exportInput,
  async run({ folder }, { store }): Promise<ExportReport> {
    const { exportFiles } = await import('../transfer/files.ts');
    return { files: await exportFiles(store, folder) };
  },
  summary: ({ files }) => `Exported ${count(files.length, 'file')}`,
});

export const transferTools = [recogniseFile, importFile, exportData] as const;
