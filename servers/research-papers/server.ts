import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({ id: 'research-papers', instructions: '', tools: [] });
