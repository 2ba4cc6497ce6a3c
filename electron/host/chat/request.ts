import { clausesOf, gistOf } from './clauses.ts';

/* What the form of a request shows. These read English only, and say no to whatever they are unsure of. */

export const anyOf = (phrases: string): string => `(?:${phrases.trim().replaceAll(/,\s+/g, '|')})`;

const COURTESY = String.raw`(?:(?:please|pls|hey|hi|oh|ok|okay|so|now|just|and|can you|could you|would you|will you|i want to|i'd like to|i want you to|i'd like you to|let's),? ){0,3}`;
const ORDER = new RegExp(
  String.raw`(?:^|[.!?;,:] |\b(?:and|then|also|but) )${COURTESY}${anyOf(`add, create, save, store, log, record, track, jot,
    note (?:down|that), write down, put, schedule, remember (?:that|this|to), remind me (?:to|about|on|at|tomorrow),
    make(?: \\w+){0,4} (?:(?:flash ?)?cards?|decks?|notes?|tasks?|projects?|habits?), ingest, import, mark, complete,
    (?:cross|check|tick)(?: \\w+){0,4} off, change, update, edit, rename, tag, move, push, postpone, reschedule, archive,
    set, delete, remove, erase, cancel, get rid`)}\b`,
);
const QUESTION = new RegExp(
  String.raw`^${COURTESY}${anyOf(`(?:what|how)(?! about| an? | the \\w+est), whats, which, who, whose, when(?! i ), where, why, is, are, am i,
    any, anything, does, should i, (?:do|did|have|has|was|were|will) (?:i|we|you|there), show(?! up| (?:it|that|this) as),
    list(?! the \\w+ (?:on|for)\\b), tell me, explain(?!.* to (?!me)), remind me (?:what|when|which|where), find my,
    give me (?:my|today's|this week's)`)}\b`,
);
const LEAD_IN = /^(?:(?:quick )?q(?:uestion)?|hey|hi|ok|okay|so|btw|hm+|sorry|wait|thanks|please|pls)\W*$/i;
const OWN_DATA =
  /\b(?:my|(?:do|did|have|am|was) i|i (?:saved|noted|logged|wrote|have)|overdue|due|streak|habits|tasks|to-?dos?|the \w+ (?:deck|project)|what(?:'?s| is) (?:left|on (?:for )?to(?:day|morrow)))\b/;
const ADVICE = /\b(?:how (?:do|can|should|could|to)|should i|why|explain|tips?|advice|ways?|good|best|you)\b/;
const WEB = /\b(?:web|online|internet|google|research|look(?: \w+)? up|news|latest)\b|https?:|www\./;
const UNDO_ORDER =
  /^(?:(?:please|no|oops|actually)\W+)?(?:undo|revert)(?: (?:that|it|this|the last (?:one|change)))?(?:,? please)?\W*$/;
const HINTS_AT_UNDO =
  /\b(?:undo|un-?(?:tick|check|mark)|rever[st]|restore|roll|back|cancel|scra[tp]|forget|ignore|mistake|accident|wrong|oops|whoops|no\b|not\b|nope|never|remove|delete|ann?ul)|n't\b/;
const SECOND_THOUGHT = new RegExp(
  String.raw`^(?:(?:no|oh|oops|actually|wait|sorry)\W+)*${anyOf(`never ?mind, nvm, undo(?: that| it)?, cancel,
    (?:scratch|cancel|forget|ignore) (?:that|it)(?:\\W+(?:remove|delete) it)?,
    (?:put|change|take|set) (?:it|that) back(?: (?:to )?(?:how|as|the way) it was)?`)}\W*$`,
);

export function plain(request: string): string {
  return gistOf(request).toLowerCase().replaceAll('’', "'").replaceAll(/\s+/g, ' ').trim();
}

/** Whether a request plainly orders a change to the user's data. */
export function asksForChange(request: string): boolean {
  return ORDER.test(plain(request));
}

/** As in "calories today?". A longer one may be a polite order. */
export function isTerseQuestion(clause: string): boolean {
  return /^(?!can|could)(?:[!-~]+ ){0,3}[!-~]+\?$/.test(plain(clause));
}

export function isQuestion(clause: string): boolean {
  return QUESTION.test(plain(clause)) || isTerseQuestion(clause);
}

/** Whether a request asks something, and neither orders nor reports anything. */
export function isOnlyQuestion(request: string): boolean {
  const clauses = clausesOf(request).filter((clause) => !LEAD_IN.test(clause));
  return !asksForChange(request) && clauses.length > 0 && clauses.every(isQuestion);
}

export function asksAboutOwnData(request: string): boolean {
  const text = plain(request).replace(/\b(?:can|could) you\b(?! (?:do|help))|\bshould i (?:do|work)\b/, 'my');
  return isOnlyQuestion(request) && OWN_DATA.test(text) && !ADVICE.test(text);
}

export function mayAskAboutOwnData(clause: string): boolean {
  return asksAboutOwnData(clause) || isTerseQuestion(clause);
}

export function asksForWeb(request: string): boolean {
  return WEB.test(plain(request));
}

export function isUndoOrder(request: string): boolean {
  return UNDO_ORDER.test(plain(request));
}

export function mayMeanUndo(request: string): boolean {
  return HINTS_AT_UNDO.test(plain(request)) && !isOnlyQuestion(request);
}

/** Right after a change, these mean "undo that". */
export function isSecondThought(request: string): boolean {
  return SECOND_THOUGHT.test(plain(request));
}
