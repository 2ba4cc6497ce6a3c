import type { Case } from './case.ts';
import { flashcardCases } from './cases/flashcards.ts';
import { healthCases } from './cases/health.ts';
import { knowledgeCases } from './cases/knowledge.ts';
import { mixedCases } from './cases/mixed.ts';
import { plannerCases } from './cases/planner.ts';

/** Model-labelled. The tool choice was tuned on these, so its own score comes from `held-out.ts`. */
export const cases: readonly Case[] = [
  ...plannerCases,
  ...healthCases,
  ...knowledgeCases,
  ...flashcardCases,
  ...mixedCases,
];
