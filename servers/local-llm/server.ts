import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({ id: 'local-llm', instructions: '', tools: [] });
