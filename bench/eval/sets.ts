import type { Case } from './case.ts';
import { assistantCases } from './sets/assistant.ts';
import { heldOutCases } from './sets/held-out.ts';
import { casualCases } from './sets/tuning/casual.ts';
import { conversationCases } from './sets/tuning/conversations.ts';
import { everydayCases } from './sets/tuning/everyday.ts';
import { flashcardCases } from './sets/tuning/flashcards.ts';
import { healthCases } from './sets/tuning/health.ts';
import { knowledgeCases } from './sets/tuning/knowledge.ts';
import { mixedCases } from './sets/tuning/mixed.ts';
import { plannerCases } from './sets/tuning/planner.ts';
import { variedCases } from './sets/tuning/varied.ts';

/** All are model-labelled. The chat was tuned on every set but `held-out`, so its score comes from that one. */
export const sets: Readonly<Record<string, readonly Case[]>> = {
  'held-out': heldOutCases,
  assistant: assistantCases,
  casual: casualCases,
  conversations: conversationCases,
  everyday: everydayCases,
  varied: variedCases,
  tools: [...plannerCases, ...healthCases, ...knowledgeCases, ...flashcardCases, ...mixedCases],
};
