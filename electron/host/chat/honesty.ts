import { callsOf, type Conversation } from './conversation.ts';
import { asksForChange, readIntents } from './offer/intents.ts';

const CHANGED =
  '(?:added|archived|completed|created|deleted|edited|ingested|logged|marked|moved|noted|recorded|removed|renamed|rescheduled|saved|scheduled|set|stored|tagged|updated)';
const OPENS_WITH_CHANGE = String.raw`^\W{0,5}(?:(?:ok|okay|sure|great|got it)\W{1,3})?(?:all )?(?:done|${CHANGED})\b`;
const CLAIM = new RegExp(
  String.raw`${OPENS_WITH_CHANGE}(?:[.!]|$)|\bI(?:['’]ve| have)?(?: (?:just|now|also|successfully))? ${CHANGED}\b`,
  'i',
);
// In the answer to a question these are just prose: "Set theory is…", "Python has been updated".
const LIKELY_CLAIM = new RegExp(
  String.raw`${OPENS_WITH_CHANGE}(?! of\b)|\b(?:(?:has|have) (?:now )?been|(?:is|are) now|successfully) ${CHANGED}\b`,
  'i',
);

/** Whether the newest turn speaks of a change. Right after a real one ("thanks", "did it work?") it may mean that. */
function claimsChange({ turns }: Conversation): boolean {
  const [turn, previous] = turns.slice(-2).toReversed();
  const followsChange = previous && callsOf(previous).some(({ writes, state }) => writes && state === 'done');
  if (!turn || (followsChange && !asksForChange(turn.request))) return false;
  const { ask, add, remove } = readIntents(turn.request);
  const onlyAsks = ask === 1 && add + remove === 0 && !asksForChange(turn.request);
  const claims = onlyAsks ? [CLAIM] : [CLAIM, LIKELY_CLAIM];
  return turn.parts.some((part) => part.type === 'reply' && claims.some((claim) => claim.test(part.text)));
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
