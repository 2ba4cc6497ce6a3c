import { isRecord, parseJson } from '#kit/common/coerce.ts';
import { clip } from '#kit/common/wording.ts';
import { clausesOf, subjectOf } from './clauses.ts';
import type { RunningTurn } from './context.ts';
import { type Ask, asksOf, type Call, callsOf, inEnglish, newestAsk, type Turn } from './conversation.ts';
import { coverageOf } from './coverage.ts';
import { awaitsChange } from './guards/false-claims.ts';
import { cueLine } from './prompt/system.ts';
import { askDueCard } from './quizmaster.ts';
import { asksAboutOwnData, asksForChange, isOnlyQuestion, isQuestion } from './request.ts';
import type { Toolbox } from './toolbox.ts';

const LONGEST_REMINDER = 200;
const ASKS_FOR_LENGTH =
  /\b(?:write|explain|describe|compare|research|detail|essay|long|steps?|why|how (?:do|does|to|can))\b/i;
const BEFORE_CONTENTS = String.raw`\b(?:(?:with|into|add|and|of)\b.{0,60}|(?:make|create|generate)(?: \w+){0,2} \w*)`;

/**
 * What the model is asked for next: a decision under a format, or free text. An ask is `settled` when it needs no more
 * calls but may still need words, and at its `end` when it needs neither.
 */
export type Next = 'decision' | 'text' | 'settled' | 'end';

/** Once the model has done all that it planned. A small one stops after the first of two things, so it is asked on. */
export function afterPlan({ recorder, toolbox }: RunningTurn): Next {
  const ask = newestAsk(recorder.turn);
  for (const clause of openClauses(ask, toolbox)) {
    const cues = ask.cues.filter((cue) => cue.clause === clause);
    if (recorder.nudge([clause, ...cueLine(cues.map(({ tool }) => tool))].join('\n'))) return 'decision';
  }
  return 'settled';
}

/** The clause that the model's newest reply was asked on for, if it was. */
export function nudgedClause(ask: Ask): string | undefined {
  const before = ask.parts.at(-2);
  return clausesOf(inEnglish(ask)).find((clause) => before?.type === 'nudge' && before.text.split('\n')[0] === clause);
}

/** After a round of calls. Research, and a change that waits for its reads, take as many rounds as the model wants. */
export function afterRound(running: RunningTurn, round: readonly Call[]): Next {
  const { recorder, toolbox } = running;
  const ask = newestAsk(recorder.turn);
  const hasRead = round.some(({ writes, state }) => !writes && state === 'done');
  const isResearch = round.some(({ tool }) => toolbox.get(tool)?.annotations.openWorldHint);
  if (!hasRead || !(isResearch || awaitsChange(ask))) return afterPlan(running);
  const reminder = clip(ask.request, LONGEST_REMINDER);
  recorder.add({ type: 'nudge', text: `Make the next call, or else answer, for: ${reminder}` });
  return 'decision';
}

/** The parts of an ask that still call for a tool. */
function openClauses(ask: Ask, toolbox: Toolbox): string[] {
  const request = inEnglish(ask);
  const calls = callsOf(ask).filter(({ state }) => state !== 'internal');
  if (calls.length === 0) return [];
  const { leftOver } = coverageOf(ask, calls, toolbox);
  const reads = calls.filter(({ writes }) => !writes).length;
  const questions = leftOver.filter(isQuestion).slice(reads).filter(needsOwnRead);
  // After a read, a clause such as "summarise it" asks for words and not for a call.
  const statements = leftOver.filter((clause) => !isQuestion(clause) && (reads === 0 || asksForChange(clause)));
  const orders = reads === calls.length ? clausesOf(request).filter(asksForChange).slice(0, 1) : [];
  // "A project with three tasks" is not done with the project, nor "make cards" with a deck.
  const contents = calls
    .flatMap(({ tool }) => (toolbox.get(tool)?.effect === 'create' ? (toolbox.get(tool)?.guide.kinds ?? []) : []))
    .filter(({ noun, by }) => by === 'id' && !calls.some(({ tool }) => tool.includes(noun)))
    .filter(({ noun }) => new RegExp(String.raw`${BEFORE_CONTENTS}${noun}s\b`, 'i').test(request))
    .map(({ noun }) => {
      const adders = [...toolbox.values()].filter(
        ({ name, effect }) => effect === 'create' && name.endsWith(`${noun}s`),
      );
      return [`Now add those ${noun}s to it.`, ...cueLine(adders.map(({ name }) => name))].join('\n');
    });
  return [...orders, ...contents, ...statements, ...questions];
}

/** "And for how long?" is answered by the read before it. */
function needsOwnRead(question: string): boolean {
  return asksAboutOwnData(question) || subjectOf(question).length > 1;
}

/** Ends on the receipts or on a quiz's card, or else asks for words. */
export function conclude(running: RunningTurn): Next {
  const isAsking = isOnlyQuestion(inEnglish(newestAsk(running.recorder.turn)));
  return receiptsSuffice(running) || (!isAsking && askDueCard(running)) ? 'end' : askForText(running);
}

/** Whether the turn has only tried changes and been asked nothing, so that words could only repeat or belie the receipts. */
export function receiptsSuffice({ recorder: { turn } }: RunningTurn): boolean {
  return callsOf(turn).some(({ state }) => state !== 'internal') && !asksOf(turn).some(needsWords);
}

function needsWords(ask: Ask): boolean {
  // Another server's receipt does not hold its result.
  const hasOnlyChanged = callsOf(ask).every(({ writes, guest }) => writes && !guest);
  return !hasOnlyChanged || clausesOf(inEnglish(ask)).some(isQuestion);
}

/** Repeating the request brings a small model back to it, and to its language. What the receipts answer is left out. */
export function askForText({ recorder }: RunningTurn): Next {
  const { turn } = recorder;
  const open = asksOf(turn).filter(needsWords);
  const asked = open.length > 0 ? open : [turn];
  const request = asked.map((ask) => ask.request).join(', ');
  const isBrief = request.length <= LONGEST_REMINDER && !ASKS_FOR_LENGTH.test(asked.map(inEnglish).join(' '));
  const text = `Now reply ${isBrief ? 'briefly ' : ''}in ${turn.language ?? 'words'}, not JSON,${hintFor(turn)} to: ${clip(request, LONGEST_REMINDER)}`;
  recorder.add({ type: 'nudge', text });
  return 'text';
}

/** Left to itself, a small model says that there are some tasks and not which, or makes up what it did not find. */
function hintFor(turn: Turn): string {
  const results = callsOf(turn)
    .filter(({ writes, state }) => !writes && state === 'done')
    .map(({ output }) => parseJson(output));
  if (results.length === 0) return '';
  const isEmpty = results.every((result) => isRecord(result) && result.total === 0);
  if (!isEmpty) return ' naming the items that you found,';
  return asksAboutOwnData(inEnglish(turn)) ? ' saying that you found nothing stored,' : ' from what you know,';
}
