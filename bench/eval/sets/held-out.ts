import type { Case } from '../case.ts';
export const heldOutCases: readonly Case[] = [];
