import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({
  id: 'flashcards',
  instructions: '',
  schema: { file: 'flashcards.db', migrations: [''] },
  tools: [],
});
