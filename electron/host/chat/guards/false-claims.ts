import {
  type Ask,
  asksOf,
  type Call,
  callsOf,
  type Conversation,
  inEnglish,
  isChange,
  recentAsks,
  type Turn,
} from '../conversation.ts';
import { asksAboutOwnData, asksForChange, isOnlyQuestion } from '../request.ts';

const CHANGED =
  '(?:added|archived|changed|completed|created|deleted|edited|ingested|logged|marked|moved|noted|recorded|removed|renamed|rescheduled|saved|scheduled|set|stored|tagged|undone|updated)';
const OPENS_WITH_CHANGE = String.raw`^\W{0,5}(?:(?:ok|okay|sure|great|got it)\W{1,3})?(?:all )?(?:done|${CHANGED})\b`;
const I_HAVE = String.raw`\bI(?:['’]ve| have)?(?: (?:just|now|also|successfully))?`;
const CLAIM = new RegExp(String.raw`${OPENS_WITH_CHANGE}(?:[.!]|$)|${I_HAVE} ${CHANGED}\b`, 'i');
// In the answer to a question these are just prose: "Set theory is…", "Python has been updated".
const LIKELY_CLAIM = new RegExp(
  String.raw`${OPENS_WITH_CHANGE}(?! of\b)|\b(?:(?:has|have) (?:now )?been|(?:is|are) now|successfully) ${CHANGED}\b` +
    String.raw`|\bI(?:['’]ll| will) (?:add|log|record|remember|remind|save)\b` +
    String.raw`|\bhe (?:añadido|agregado|guardado|registrado|creado|actualizado|marcado|anotado)|\bj['’]ai (?:ajouté|enregistré|créé|noté|mis à jour)` +
    String.raw`|\b(?:habe|wurde)\b[^.]{0,80}(?:hinzugefügt|gespeichert|eingetragen|erstellt)`,
  'i',
);
// Of a draft or a rewrite, "I have removed a comma" is true. Only these say that something was stored.
const STORAGE_CLAIM = new RegExp(
  String.raw`(?:${I_HAVE}|^\W{0,5}|\bbeen) ?(?:saved|stored|logged|(?:added|created) (?:it|that|this|to your|(?:an?|the) (?:task|reminder)))\b`,
  'i',
);
const START_OF_CLAIM = new RegExp(String.raw`${I_HAVE}(?: added| created)?(?: an?| the| to)?\s*$`);
const OWN_PAST_CHANGE = new RegExp(String.raw`\bI (${CHANGED})\b`, 'i');
const QUOTATION = /“[^”\n]*”?|(?<=\s)"[^"\n]*"?|^>.*/gm;
const TEXT_ORDER = new RegExp(
  String.raw`\b(?:rewrite|reword|rephrase|proofread|translate|summari[sz]e|shorten) (?:th(?:is|at|ese)|it|the following)\b` +
    String.raw`|\b(?:write|draft|compose) (?:me )?an? (?!note|task|reminder|(?:flash ?)?card)` +
    String.raw`|\b(?:edit|fix|improve|correct|polish) (?:this|my) (?:paragraph|sentence|text|email|essay|code)\b`,
  'i',
);

/** Whether a turn only asks for text to be written or reworked. What follows a colon is that text, and no order. */
function asksOnlyForText(turn: Turn): boolean {
  const [order = ''] = inEnglish(turn).split(/:\s|\n/, 1);
  return (
    TEXT_ORDER.test(order) &&
    !asksForChange(order.replace(TEXT_ORDER, '')) &&
    callsOf(turn).every(({ writes }) => !writes)
  );
}

/** Whether the newest turn tried a change that failed or was refused, and did not then make it. */
function hasUnmadeChange(turn: Turn): boolean {
  const calls = callsOf(turn);
  const isUnmade = ({ writes, state }: Call, index: number): boolean =>
    writes && (state === 'declined' || (state === 'failed' && !calls.slice(index).some(isChange)));
  return calls.some(isUnmade) || unmetOrders(turn).length > 0;
}

/** Of several things asked for, the changes that were not even tried. */
export function unmetOrders(turn: Turn): Ask[] {
  const asks = asksOf(turn);
  return asks.length > 1 ? asks.filter(awaitsChange) : [];
}

export function awaitsChange(ask: Ask): boolean {
  return asksForChange(inEnglish(ask)) && callsOf(ask).every(({ writes }) => !writes);
}

/** Whether a reply in the newest turn speaks of a change that its receipts do not bear out. */
export function isFalseClaim({ turns }: Conversation, reply: string): boolean {
  const [turn, previous] = turns.slice(-2).toReversed();
  if (!turn) return false;
  // Right after a real change ("thanks", "did it work?") the model may mean that one.
  const followsChange = previous && callsOf(previous).some(isChange) && /\?|\b(?:thank|did)/i.test(inEnglish(turn));
  const isBacked = callsOf(turn).some(isChange) || (followsChange && !asksForChange(inEnglish(turn)));
  if (isBacked && !hasUnmadeChange(turn)) return false;
  // The "I" of a quoted note or page is not the model.
  const text = withoutEcho(turn, reply.replaceAll(QUOTATION, '…'));
  if (asksOnlyForText(turn)) return STORAGE_CLAIM.test(text);
  return CLAIM.test(text) || (LIKELY_CLAIM.test(text) && !isOnlyQuestion(inEnglish(turn)) && !hasOnlyRead(turn));
}

/** Asked "what was the code I saved?", a small model answers "The code I saved is…", and means the user. */
function withoutEcho(turn: Turn, reply: string): string {
  const echoed = isOnlyQuestion(inEnglish(turn)) && hasOnlyRead(turn) && OWN_PAST_CHANGE.exec(inEnglish(turn))?.[1];
  return echoed ? reply.replaceAll(new RegExp(String.raw`\bI ${echoed}\b`, 'gi'), '…') : reply;
}

/** A summary of a page speaks of all sorts of changes. */
function hasOnlyRead(turn: Turn): boolean {
  const calls = callsOf(turn);
  return calls.length > 0 && calls.every(({ writes }) => !writes) && !asksForChange(inEnglish(turn));
}

/** Whether the next words could make a claim of this text, which should then not be half shown. */
export function mayBecomeClaim(text: string): boolean {
  return START_OF_CLAIM.test(text);
}

/** Whether a change was asked for or tried in the newest turn, and none was made. */
export function owesChange({ turns }: Conversation): boolean {
  const newest = turns.slice(-1);
  const writes = newest.flatMap(callsOf).filter((call) => call.writes);
  // A long write that was stopped may have done part of its work, and so may another server that failed.
  if (writes.some(({ state, guest }) => state === 'done' || state === 'stopped' || (guest && state === 'failed')))
    return false;
  return writes.length > 0 || newest.some((turn) => asksForChange(inEnglish(turn)) && !asksOnlyForText(turn));
}

/** Whether the newest ask is about the user's data, and neither it nor one that it refers to has made a call. */
export function owesRead(conversation: Conversation): boolean {
  const [ask, previous] = recentAsks(conversation);
  const turn = conversation.turns.at(-1);
  if (!ask || callsOf(ask).length > 0 || !asksAboutOwnData(inEnglish(ask))) return false;
  if (turn?.excerpts || turn?.attachments?.length) return false;
  const asksAboutLast = /\b(?:that|it|them|those|one|just)\b/i.test(inEnglish(ask));
  return !(asksAboutLast && previous && callsOf(previous).length > 0);
}
