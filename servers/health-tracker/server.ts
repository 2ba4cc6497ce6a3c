import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({
  id: 'health-tracker',
  instructions: '',
  schema: { file: 'health.db', migrations: [''] },
  tools: [],
});
