import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({
  id: 'web-research',
  instructions: '',
  schema: { file: '.perch/notes.db', migrations: [''] },
  tools: [],
});
