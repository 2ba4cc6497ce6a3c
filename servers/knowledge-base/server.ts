import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({
  id: 'knowledge-base',
  instructions: '',
  schema: { file: 'kb.db', migrations: [''] },
  tools: [],
});
