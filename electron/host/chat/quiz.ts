import * as z from 'zod';
import { nameKey } from '#kit/wording.ts';
import { CHAT_ACTOR, type RunningTurn } from './context.ts';
import { type Call, callsOf, type Conversation, type Question } from './conversation.ts';

export const GRADING_TOOL = 'record_review';

const GRADE_WORDS: Readonly<Record<string, number>> = { blackout: 0, again: 1, hard: 3, good: 4, easy: 5, perfect: 5 };
const NAMES_A_GRADE =
  /\b(?:grade|rate|rating|score|quality|give (?:it|that|me|myself))\b[^.?!]{0,60}\b[0-5] ?(?:$|[.,;!])|\b[0-5] ?(?:\/|out of) ?5\b/i;
const ASKS_FOR_GRADE = /\b(?:grade|rate|rating|score|how (?:well|did))\b|\b0 ?(?:-|–|to) ?5\b/i;
const NOT_THE_GRADE = /\bcard(?: id)? ?#?\d+|(?:\/|out of) ?5\b/gi;
const LONGEST_BARE_GRADE = 30;

const cardSchema = z.object({ card: z.object({ front: z.string(), back: z.string() }) });

/** A grade from 0 to 5 in a text that holds exactly one, as a digit or as one of Anki's words. */
export function readGrade(text: string): number | undefined {
  const rest = text.replaceAll(NOT_THE_GRADE, ' ').toLowerCase();
  const digits = rest.match(/\d+(?:\.\d+)?/g)?.map(Number);
  const isNegated = /\bnot\b|n['’]t\b/.test(rest);
  const words = Object.entries(GRADE_WORDS).filter(([word]) => !isNegated && rest.split(/\W+/).includes(word));
  const [grade, ...others] = digits ?? words.map(([, value]) => value);
  return Number.isInteger(grade) && Number(grade) <= 5 && others.length === 0 ? grade : undefined;
}

/**
 * The grade that the newest request gives, if it has not been used yet. A bare "4" may be the answer to "2 + 2",
 * so it counts only after the model has asked for a grade, and when it is not the card's own answer.
 */
export function statedGrade({ turns }: Conversation, back: string): number | undefined {
  const turn = turns.at(-1);
  if (!turn || callsOf(turn).some(({ tool, state }) => tool === GRADING_TOOL && state === 'done')) return undefined;
  const asked = turns.at(-2)?.parts.findLast((part) => part.type === 'reply')?.text ?? '';
  const answersThat =
    ASKS_FOR_GRADE.test(asked) && turn.request.length <= LONGEST_BARE_GRADE && nameKey(turn.request) !== nameKey(back);
  return answersThat || NAMES_A_GRADE.test(turn.request) ? readGrade(turn.request) : undefined;
}

/** Shows the card as it is stored, since the model's version of the answer may be wrong. */
export async function gradeQuestion(
  { gateway }: RunningTurn,
  { card_id }: Call['args'],
): Promise<Extract<Question, { kind: 'grade' }>> {
  const outcome = await gateway.invoke('flashcards', 'get_card', { card_id }, { actor: CHAT_ACTOR });
  const card = cardSchema.safeParse(outcome.ok && outcome.result).data?.card;
  return { kind: 'grade', ...(card ?? { front: `Card ${JSON.stringify(card_id)}`, back: '' }) };
}
