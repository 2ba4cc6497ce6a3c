import { quote } from '#kit/common/wording.ts';
import { Asks } from './asks.ts';
import { isAboutAttachments } from './attachments/open.ts';
import { runCalls } from './calls.ts';
import type { RunningTurn } from './context.ts';
import { ANSWER, callsOf, inEnglish, isChange, newestAsk, UNDO } from './conversation.ts';
import { answersClause } from './coverage.ts';
import { isFalseClaim, owesRead } from './guards/false-claims.ts';
import { afterPlan, afterRound, askForText, conclude, type Next, nudgedClause, receiptsSuffice } from './next-step.ts';
import { decisionFormat } from './prompt/format.ts';
import { answeredCard, gradeAndGoOn } from './quizmaster.ts';
import { type ModelReply, nextReply } from './reply.ts';
import { asksForChange, asksForWeb, isOnlyQuestion } from './request.ts';
import { isRemark, isSmallTalk } from './small-talk.ts';
import { undoLastChanges } from './undo.ts';
import type { RequestedCall } from './written-calls.ts';

export const MOST_STEPS = 12;
const MOST_REPEATS = 2;
const MOST_FAILURES = 3;

const NUDGES = {
  empty: 'Your reply was empty. Call a tool if one is needed, or else answer me.',
  unmade: 'No tool has changed anything. Call the tool now, or tell me why you cannot.',
  unread: 'Read my data with a tool before you answer.',
};

/** Has the model decide, runs its calls, and goes on until the receipts or its words have answered the request. */
export async function runLoop(running: RunningTurn): Promise<void> {
  const { recorder, conversation } = running;
  const asks = new Asks(running, recorder.turn, conversation.turns.at(-2));
  await asks.begin();
  const quiz = await answeredCard(running);
  if (quiz) return gradeAndGoOn(running, quiz);
  let next: Next = needsNoTool(running) ? askForText(running) : 'decision';
  for (let steps = 0; next !== 'end';) {
    const modelReply = await nextReply(running, next === 'decision' ? decisionFormat(running) : undefined);
    if (modelReply.calls.some(({ form }) => form !== 'planned')) await asks.rejoin();
    const calls = callsToMake(running, asks, modelReply.calls);
    if (calls.length === 0) next = afterNoCalls(running, modelReply, next);
    else if (calls[0]?.tool === UNDO && steps === 0) next = await undoLastChanges(running).then(() => 'end' as const);
    else next = await afterCalls(running, calls);
    running.signal.throwIfAborted();
    if ((next === 'settled' || next === 'end') && (await asks.next())) next = 'decision';
    else if (next === 'settled') next = conclude(running);
    if (next !== 'end' && calls.length > 0 && ++steps === MOST_STEPS)
      return recorder.notify('warning', `Stopped after ${MOST_STEPS} steps. Say “continue” to go on.`);
  }
}

function needsNoTool({ conversation, recorder: { turn } }: RunningTurn): boolean {
  const followsReceipt = conversation.turns.at(-2)?.parts.at(-1)?.type === 'call';
  const isOnlyRemark = turn.asks?.[0]?.wording === undefined && isRemark(newestAsk(turn));
  return isAboutAttachments(turn) || isSmallTalk(inEnglish(turn), followsReceipt) || isOnlyRemark;
}

function callsToMake(
  { toolbox, recorder }: RunningTurn,
  asks: Asks,
  requested: readonly RequestedCall[],
): RequestedCall[] {
  const ask = newestAsk(recorder.turn);
  const request = inEnglish(ask);
  const calls = requested.filter(({ tool }) => tool !== ANSWER);
  if (requested.length === 0 || requested.some(({ form }) => form !== 'planned')) return calls;

  const looksElsewhere = calls.every(({ tool }) => toolbox.get(tool)?.annotations.openWorldHint);
  const isAsking = isOnlyQuestion(request) || /[?？]$/.test(request);
  const ownNotes = Object.entries(asks.lookUps).map(([tool, args]): RequestedCall => ({ tool, args, form: 'planned' }));
  // The look-up has the question in both languages, and the note may be in either.
  const searchesOneLanguage = ask.english !== undefined && calls.every(({ tool }) => tool in asks.lookUps);
  if (
    (looksElsewhere || searchesOneLanguage) &&
    isAsking &&
    !asksForWeb(request) &&
    callsOf(ask).length === 0 &&
    ownNotes.length > 0
  )
    return ownNotes;
  // A write that is listed after a read was made up before its result. The model decides on it again.
  const firstRead = calls.findIndex(({ tool }) => toolbox.get(tool)?.effect === 'read');
  const clause = nudgedClause(ask);
  return calls.filter(({ tool, args = {} }, index) => {
    if (toolbox.get(tool)?.effect === 'read') return true;
    // Asked on about a mere aside, a small model would rather change something than do nothing.
    const isOffTopic = clause !== undefined && !asksForChange(clause) && !answersClause(ask, { tool, args }, clause);
    return (firstRead === -1 || index < firstRead) && !isOffTopic;
  });
}

async function afterCalls(running: RunningTurn, calls: readonly RequestedCall[]): Promise<Next> {
  const { recorder } = running;
  const rivals = await runCalls(running, calls);
  if (rivals) {
    recorder.add({ type: 'reply', text: `Which one do you mean: ${rivals.map(quote).join(' or ')}?`, thinking: '' });
    return 'end';
  }
  const made = callsOf(newestAsk(recorder.turn));
  const newest = made.slice(-calls.length);
  const isRepeat = newest.every(({ state }) => state === 'internal');
  const isPlanned = calls.every(({ form }) => form === 'planned');
  const repeats = made.filter(({ state }) => state === 'internal').length / calls.length;
  if (isRepeat && repeats >= MOST_REPEATS) {
    if (isPlanned && repeats === MOST_REPEATS) return 'settled';
    recorder.notify('warning', 'The model kept repeating the same call, so Perch stopped it.');
    return 'end';
  }
  // Only a planned list is all that the model means to do. One that calls natively may take a step at a time.
  if (!isPlanned) return 'decision';
  if (newest.every(({ state }) => state !== 'failed')) return afterRound(running, newest);
  return made.filter(({ state }) => state === 'failed').length < MOST_FAILURES ? 'decision' : 'settled';
}

/** Gives the model one more chance at each kind of reply that cannot stand. */
function afterNoCalls(running: RunningTurn, { reply, calls, withheld }: ModelReply, asked: Next): Next {
  const { recorder, conversation } = running;

  if (calls.length > 0 && asked === 'decision' && !owesRead(conversation)) return afterPlan(running);
  if (withheld !== '' && isFalseClaim(conversation, reply.text + withheld)) {
    recorder.update(reply, { text: '' });
    if (callsOf(recorder.turn).every(({ writes }) => !writes) && recorder.nudge(NUDGES.unmade)) return 'decision';
    recorder.notify(
      'warning',
      callsOf(recorder.turn).some(isChange) ? 'Not all of that was done.' : 'Nothing was changed.',
    );
  } else if (owesRead(conversation) && (withheld !== '' || calls.length > 0)) {
    if (recorder.nudge(NUDGES.unread)) return 'decision';
    recorder.notify(
      'warning',
      'The model would not read your data, so it has no answer. Try again, or choose another model.',
    );
  } else if (reply.text.trim() === '' && !receiptsSuffice(running)) {
    if (recorder.nudge(NUDGES.empty)) return 'text';
    recorder.notify('warning', 'The model gave an empty reply. Try again, or choose another model.');
  }
  return 'end';
}
