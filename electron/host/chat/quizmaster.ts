import * as z from 'zod';
import { parseJson } from '#kit/common/coerce.ts';
import { lettersOf, tokens } from '#kit/common/text/fold.ts';
import { runUnchecked } from './calls.ts';
import type { RunningTurn } from './context.ts';
import { callsOf, inEnglish, newestAsk, type Reply } from './conversation.ts';
import { DUE_TOOL, gradeQuestion, GRADING_TOOL, namesGrade } from './quiz.ts';
import { asksForChange, isQuestion, isTerseQuestion } from './request.ts';
import { isSmallTalk } from './small-talk.ts';

/* A small model loses track of the card that it asked, so once it has started a quiz, Perch runs it. */

const LONGEST_ANSWER_WORDS = 12;
const STOPS = /^(?:ok\W+)?(?:let['’]?s |i['’]?m )?(?:stop|quit|enough|done|no more|end)\b/i;

const cardsSchema = z.array(z.object({ id: z.number(), front: z.string() }));
const dueSchema = z.object({ cards: cardsSchema, again: cardsSchema });

/** Asks the first of the cards that the newest call found due. False if that call was another, or found none. */
export function askDueCard({ recorder }: RunningTurn): boolean {
  const call = callsOf(recorder.turn).at(-1);
  const due = dueSchema.safeParse(call?.tool === DUE_TOOL && parseJson(call.output)).data;
  const card = due?.cards[0] ?? due?.again[0];
  if (!call || !card) return false;
  const { deck, tag } = call.args;
  recorder.add({ type: 'reply', text: card.front, thinking: '', quiz: { cardId: card.id, scope: { deck, tag } } });
  return true;
}

/** The card that the request answers, if it is no request of its own. */
export async function answeredCard(running: RunningTurn): Promise<Reply['quiz']> {
  const { conversation, recorder } = running;
  const asked = conversation.turns.at(-2)?.parts.findLast((part) => part.type === 'reply')?.quiz;
  if (!asked) return undefined;
  const ask = newestAsk(recorder.turn);
  const request = inEnglish(recorder.turn);
  const isOther =
    ask.cues.length > 0 ||
    asksForChange(request) ||
    (isQuestion(request) && !isTerseQuestion(request)) ||
    isSmallTalk(request) ||
    STOPS.test(request) ||
    tokens(request).length > LONGEST_ANSWER_WORDS;
  if (namesGrade(request) || !isOther) return asked;
  // The back of a card may well be "thank you" or "where is the station?". A card that has gone has no answer.
  const card = await gradeQuestion(running, { card_id: asked.cardId }).catch(() => undefined);
  return card && lettersOf(card.back) === lettersOf(recorder.turn.request) ? asked : undefined;
}

/** Shows the stored answer, takes the user's grade, and asks the next card. */
export async function gradeAndGoOn(running: RunningTurn, quiz: NonNullable<Reply['quiz']>): Promise<void> {
  const { recorder } = running;
  const args = { card_id: quiz.cardId };
  const { state } = await runUnchecked(running, GRADING_TOOL, args);
  if (state === 'declined') {
    const { back } = await gradeQuestion(running, args);
    const text = `The answer is: ${back}\n\nHow well did you know it: again, hard, good or easy?`;
    recorder.add({ type: 'reply', text, thinking: '', quiz });
  }
  if (state !== 'done') return;
  const due = await runUnchecked(running, DUE_TOOL, { ...quiz.scope, limit: 1 });
  if (due.state === 'done' && !askDueCard(running))
    recorder.add({ type: 'reply', text: 'That was the last card for today.', thinking: '' });
}
