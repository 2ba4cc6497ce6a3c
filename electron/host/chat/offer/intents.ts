/** What a request wants done, whatever it is about. `report` is a statement of something that happened or is so. */
export type Intent = 'ask' | 'add' | 'report' | 'finish' | 'change' | 'remove';

const anyOf = (phrases: string): string => `(?:${phrases.trim().replaceAll(/,\s+/g, '|')})`;
const anywhere = (phrases: string): RegExp => new RegExp(String.raw`\b${anyOf(phrases)}\b`);

const CLAUSE = String.raw`(?:^|[.!?;,:] |\b(?:and|then|also|but) )`;
const COURTESY = String.raw`(?:(?:please|hey|hi|ok|okay|so|now|just|can you|could you|would you|will you|i want to|i'd like to|i want you to|i'd like you to|let's),? ){0,3}`;
const opening = (phrases: string): RegExp => new RegExp(String.raw`${CLAUSE}${COURTESY}${anyOf(phrases)}\b`);

const QUESTION = `what, whats, which, who, whom, whose, when, where, why, how, is, are, am, any, anything, does, should,
  (?:do|did|have|has|was|were|will|can) (?:i|we|my|it|the|there|that)`;
const LOOK = `show, list, tell, give, find, search, look, read, open, get(?! rid), fetch, pull, bring, display, see, view,
  summari[sz]e, recap, review, explain, compare, check(?! off), dig, quiz, test, ask, count, research`;
const ADD = `add, create, make, new, save, store, keep, log, record, track, note, jot, write, put, remember, remind, schedule,
  plan, start, begin, set up, build, generate, capture, file, stash, append, import, ingest, index, scan, sync, turn, convert, break, split, enter,
  give me (?:\\d+|\\w+(?:teen|ty)|five|six|ten|some|a few)`;
const FINISH = `done, finish(?:ed)?, completed?, (?:cross|check|tick|knock)(?:ed)?(?: \\w+){0,4} off, tick, mark, close[d]?,
  wrapped up, handled, sorted, dealt with, took care, taken care, out of the way`;
const CHANGE = `change[ds]?, update, edit, fix, correct, rename, retag, tag, move[d]?, push, bump, postpone, delay, defer, snooze,
  reschedule, shift, switch, swap, replace, set, raise, lower, increase, decrease, reduce, adjust, amend, reword, rewrite, merge,
  combine, archive, unarchive, shelve, pause, stop, reopen, flag, prioriti[sz]e, actually, instead, really, wrong, typo, mistake,
  incorrect, outdated, should (?:be|say|read|have), meant, no longer, any ?more, blocked, stuck, started, began, begun,
  working on, in progress, underway, waiting (?:on|for), on hold, not \\d+, make (?:it|that|the|my), drop`;
const REMOVE = `delete, remove, erase, wipe, clear, drop, cancel, scrap, scratch, ditch, discard, trash, bin, nuke, kill, purge, toss,
  rid, throw (?:out|away), take(?: \\w+){1,5} (?:off|out), undo, never mind, twice, duplicate,
  by (?:accident|mistake), accidentally, no longer, any ?more, don't need`;
const PAST = `\\w{2,}[^e\\W]ed, did, had, ate, drank, ran, swam, rode, went, got, took, made, paid, sent, bought, slept, woke, felt,
  wrote, read, spent, hit, met, gave, sat, left, put, cut, built, told, spoke, was, were`;

/** Something that the user has yet to do, or must not lose sight of. */
export const OBLIGATION: RegExp =
  anywhere(`(?:needs?|have|has|got|ought|supposed|meaning|promised) to, gotta, must, (?:i|we)(?: \\w+ly)? should,
  (?:i|we)(?:'d| had) better, (?:keep|always|not)(?: let me)? forget(?:ting)?, \\w+n't(?: let me)? forget, forgot to`);

const SIGNS: Readonly<Record<Intent, readonly RegExp[]>> = {
  ask: [opening(QUESTION), opening(LOOK), /[?？]$/],
  add: [opening(ADD), anywhere('add, create, save, remind me, want to, help me'), OBLIGATION],
  report: [anywhere(PAST)],
  finish: [anywhere(FINISH)],
  change: [anywhere(CHANGE)],
  remove: [anywhere(REMOVE), opening('forget')],
};
const INTENTS: readonly Intent[] = ['ask', 'add', 'report', 'finish', 'change', 'remove'];

// Narrower than the signs above: offering a tool in vain costs little, but a false "Nothing was changed" confuses.
const ORDER = opening(`add, create, save, store, log, record, track, jot, note (?:down|that), write down, put, schedule,
  remember (?:that|this|to), remind me (?:to|about|on|at|tomorrow), make(?: \\w+){0,4} (?:(?:flash ?)?cards?|decks?|notes?|tasks?|projects?|habits?),
  ingest, import, mark, complete, (?:cross|check|tick)(?: \\w+){0,4} off, change, update, edit, rename, tag, move, postpone,
  reschedule, archive, set, delete, remove, erase, cancel, get rid`);

export function plainText(request: string): string {
  return request.toLowerCase().replaceAll('’', "'").replaceAll(/\s+/g, ' ').trim();
}

/** How strongly a request shows each intent, from 0 to 1. */
export function readIntents(request: string): Record<Intent, number> {
  const text = plainText(request);
  const shown = new Set(INTENTS.filter((intent) => SIGNS[intent].some((sign) => sign.test(text))));
  const isOrder = shown.has('add') || shown.has('remove');
  const isQuestion = shown.has('ask');
  // In "what did I finish?", the verb is what the question is about.
  const stated = (intent: Intent): number => (shown.has(intent) ? (isQuestion ? 0.4 : 1) : 0);
  // A bare phrase such as "milk" or "5k, 28 minutes" is something to keep, or else to look up.
  const isBare = !isQuestion && !isOrder;
  const report = isBare ? (shown.has('report') ? 1 : 0.7) : stated('report') * 0.5;
  return {
    ask: isQuestion ? 1 : isBare ? 0.45 : 0,
    add: shown.has('add') ? 1 : isBare ? 0.6 : 0,
    report,
    finish: Math.max(stated('finish'), isBare ? report : 0),
    // "Make", "put" and "add" also ask for changes to what is there.
    change: Math.max(stated('change'), isQuestion ? 0 : 0.35),
    remove: shown.has('remove') ? 1 : 0,
  };
}

/** Whether a request plainly orders a change to the user's data. */
export function asksForChange(request: string): boolean {
  return ORDER.test(plainText(request));
}
