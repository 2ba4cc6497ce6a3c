import { defineServer } from '#kit/tool/define.ts';

export const server = defineServer({ id: 'web-tools', instructions: '', tools: [] });
