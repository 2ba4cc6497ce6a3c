import { tokens } from '#kit/common/text/fold.ts';
import { callTool } from '../gateway.ts';
import { CHAT_ACTOR, type RunningTurn } from './context.ts';
import { type Call, callsOf, type Conversation, inEnglish, type Question } from './conversation.ts';
import { asksForChange, isQuestion } from './request.ts';

export const GRADING_TOOL = 'record_review';
export const DUE_TOOL = 'get_due_cards';
const QUIZ_TOOLS = [DUE_TOOL, GRADING_TOOL];
const LONGEST_ANSWER_WORDS = 2;

const GRADE_WORDS: Readonly<Record<string, number>> = { blackout: 0, again: 1, hard: 3, good: 4, easy: 5, perfect: 5 };
const NAMES_A_GRADE =
  /\b(?:grade|rate|rating|score|quality|give (?:it|that|me|myself))\b[^.?!]{0,60}\b[0-5] ?(?:$|[.,;!])|\b[0-5] ?(?:\/|out of) ?5\b/i;
const NAMES_A_GRADE_WORD =
  /^(?:please )?(?:grade|rate|mark)\b.{0,60}\b(?:again|hard|good|easy)\W*$|[,;(–-] ?(?:that was |(?:grade|rate|mark) (?:it|that) (?:as )?)?(?:hard|good|easy)\W*$/i;
const ASKS_FOR_GRADE = /\b(?:grade|rate|rating|score|how (?:well|did))\b|\b0 ?(?:-|–|to) ?5\b/i;
const NOT_THE_GRADE = /\bcard(?: id)? ?#?\d+|(?:\/|out of) ?5\b/gi;
const SCALE = /\b[01](?: ?\([^)]{0,30}\))? ?(?:-|–|to|and) ?5\b|\b[0-5] ?[=:(]/g;
const ANY_GRADE = String.raw`\d+|${Object.keys(GRADE_WORDS).join('|')}`;
const ONLY_A_GRADE = new RegExp(String.raw`^(?:i['’]?d say |that was |an? ){0,2}(?:${ANY_GRADE})\W*$`, 'i');
const LIKE_A_GRADE = new RegExp(
  String.raw`\d|\b(?:${ANY_GRADE}|zero|one|two|three|four|five|six|seven|eight|nine|ten)\b`,
  'i',
);
const LONGEST_BARE_GRADE = 30;

type Card = Extract<Question, { kind: 'grade' }>;

/** A grade from 0 to 5 in a text that holds exactly one, as a digit or as one of Anki's words. */
export function readGrade(text: string): number | undefined {
  const rest = text.replaceAll(NOT_THE_GRADE, ' ').toLowerCase();
  const digits = rest.match(/\d+(?:\.\d+)?/g)?.map(Number);
  const isNegated = /\bnot\b|n['’]t\b/.test(rest);
  const words = Object.entries(GRADE_WORDS).filter(([word]) => !isNegated && rest.split(/\W+/).includes(word));
  const [grade, ...others] = digits ?? words.map(([, value]) => value);
  return Number.isInteger(grade) && Number(grade) <= 5 && others.length === 0 ? grade : undefined;
}

/** The grade that the newest request gives, if it has not been used yet. */
export function statedGrade({ turns }: Conversation, card: Card): number | undefined {
  const turn = turns.at(-1);
  if (!turn || callsOf(turn).some(({ tool, state }) => tool === GRADING_TOOL && state === 'done')) return undefined;
  const asked = turns.at(-2)?.parts.findLast((part) => part.type === 'reply')?.text ?? '';
  if (NAMES_A_GRADE.test(turn.request) || isBareGrade(turn.request, asked, card)) return readGrade(turn.request);
  // "Fine, good" may be the answer to a card, and so may its numbers.
  const grade = readGrade(NAMES_A_GRADE_WORD.exec(turn.request)?.[0].replaceAll(/\d/g, '') ?? '');
  return readGrade(card.back.replaceAll(/\d/g, '')) === grade ? undefined : grade;
}

export function namesGrade(request: string): boolean {
  return NAMES_A_GRADE.test(request) || NAMES_A_GRADE_WORD.test(request);
}

/**
 * A bare "4" may be an answer to "2 + 3", even after "Rating saved". So it is a grade only when the model asked for
 * one, and has either revealed the back or is on a card whose answer looks nothing like a grade.
 */
function isBareGrade(request: string, asked: string, { front, back }: Card): boolean {
  if (!ASKS_FOR_GRADE.test(asked) || request.length > LONGEST_BARE_GRADE || wordsOf(request) === wordsOf(back))
    return false;
  const isRevealed = wordsOf(asked.replaceAll(SCALE, ' ')).replace(wordsOf(front), ' ').includes(wordsOf(back));
  return isRevealed || (ONLY_A_GRADE.test(request) && !LIKE_A_GRADE.test(back));
}

/** With a space at each end, so that only whole words match. */
function wordsOf(text: string): string {
  return ` ${tokens(text).join(' ')} `;
}

/** Shows the card as it is stored, since the model's version of the answer may be wrong. Throws if there is none. */
export async function gradeQuestion({ gateway }: RunningTurn, args: Call['args']): Promise<Card> {
  const input = { card_id: Number(String(args.card_id).replace('#', '')) };
  const { card } = await callTool(gateway, 'flashcards', 'get_card', input, { actor: CHAT_ACTOR });
  return { kind: 'grade', front: card.front, back: card.back };
}

/** Whether a model may choose this tool. A word or two in reply to a card is an answer, and never a task or a meal. */
export function fitsQuiz({ turns }: Conversation, tool: string): boolean {
  const [turn, ...before] = turns.toReversed();
  const lastTool = before.slice(0, 2).toReversed().flatMap(callsOf).at(-1)?.tool ?? '';
  const isInQuiz = QUIZ_TOOLS.includes(lastTool);
  if (!turn || !isInQuiz)
    return tool !== GRADING_TOOL || turn === undefined || namesGrade(inEnglish(turn)) || /card/i.test(inEnglish(turn));
  return (
    QUIZ_TOOLS.includes(tool) ||
    tokens(turn.request).length > LONGEST_ANSWER_WORDS ||
    asksForChange(inEnglish(turn)) ||
    isQuestion(inEnglish(turn))
  );
}
