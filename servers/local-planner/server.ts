import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({
  id: 'local-planner',
  instructions: '',
  schema: { file: 'planner.db', migrations: [''] },
  tools: [],
});
