import { callsOf, type Conversation } from './conversation.ts';
import { asksForChange } from './offer/intents.ts';

const CHANGED =
  '(?:added|archived|completed|created|deleted|edited|ingested|logged|marked|moved|noted|recorded|removed|renamed|rescheduled|saved|scheduled|set|stored|tagged|updated)';
const CLAIM = new RegExp(
  [
    String.raw`^\W{0,5}(?:(?:ok|okay|sure|great|got it)\W{1,3})?(?:all )?(?:done|${CHANGED})\b(?! of\b)`,
    String.raw`\bI(?:['’]ve| have)?(?: (?:just|now|also|successfully))? ${CHANGED}\b`,
    String.raw`\b(?:(?:has|have) (?:now )?been|(?:is|are) now|successfully) ${CHANGED}\b`,
  ].join('|'),
  'i',
);

/** Whether the newest turn speaks of a change. Right after a real one ("thanks", "did it work?") it may mean that. */
function claimsChange({ turns }: Conversation): boolean {
  const [turn, previous] = turns.slice(-2).toReversed();
  const followsChange = previous && callsOf(previous).some(({ writes, state }) => writes && state === 'done');
  if (!turn || (followsChange && !asksForChange(turn.request))) return false;
  return turn.parts.some((part) => part.type === 'reply' && CLAIM.test(part.text));
}

/** Whether the newest turn speaks of a change without having called any tool. */
export function claimsUnmadeChange(conversation: Conversation): boolean {
  const calls = conversation.turns.slice(-1).flatMap(callsOf);
  return calls.every(({ state }) => state === 'internal') && claimsChange(conversation);
}

/** Whether a change was asked for, tried or claimed in the newest turn, and none was made. */
export function owesChange(conversation: Conversation): boolean {
  const newest = conversation.turns.slice(-1);
  const writes = newest.flatMap(callsOf).filter((call) => call.writes);
  // A long write that was stopped may have done part of its work.
  if (writes.some(({ state }) => state === 'done' || state === 'stopped')) return false;
  return writes.length > 0 || newest.some(({ request }) => asksForChange(request)) || claimsChange(conversation);
}
