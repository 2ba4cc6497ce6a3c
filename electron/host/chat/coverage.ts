import { keyTerms, sharedTerms } from '#kit/server/chat/matching.ts';
import { numbersIn, withDigits } from '#kit/server/chat/said-amounts.ts';
import { type Clause, gistOf, splitClauses, subjectOf } from './clauses.ts';
import { type Ask, type Call, inEnglish } from './conversation.ts';
import { asksForChange, isQuestion } from './request.ts';
import { argumentTermsOf, type Toolbox } from './toolbox.ts';

/** A clause that opens like this goes on about the one before it. */
const CONTINUATION =
  /^(?:it|it['’]s|its|that|which|because|since|not|with|felt|feels?|feeling|they|he|she|i \w+ (?:it|that)|\w+ (?:it|that|this|them))\b/i;
const DENIAL = /^(?:i )?(?:skipped|missed|never|no|(?:did|have|could)(?: not|n['’]?t))\b/i;
const CHATTER = /\b(?:i|im|me|you|it|that|is|was|were|so|too|very|really)\b/i;
const HAS_DETAIL = /[\d=→]|\w+day\b|\btomorrow\b/i;
const LONGEST_LIST_ITEM = 4;
/** A number up to this may be in a call by chance, as an id or part of a date. */
const LARGEST_CHANCE_NUMBER = 31;

type Made = Pick<Call, 'tool' | 'args'>;

export interface Coverage {
  /** For each call, the clauses that it answers. */
  readonly words: readonly string[];
  /** The clauses that ask for something which no call answers. */
  readonly leftOver: readonly string[];
}

/** Shares an ask's clauses out among calls, by the words that they have in common. */
export function coverageOf(ask: Ask, calls: readonly Made[], toolbox: Toolbox): Coverage {
  const clauses = splitClauses(gistOf(inEnglish(ask)));
  if (clauses.length <= 1) return { words: calls.map(() => clauses[0]?.text ?? ''), leftOver: [] };

  const held = calls.map((call) => termsHeld(ask, call));
  const argumentTerms = calls.flatMap(({ tool }) => toolbox.get(tool) ?? []).flatMap(argumentTermsOf);

  const owned = calls.map((): string[] => []);
  const leftOver: string[] = [];
  let owners = [0];
  for (const clause of clauses) {
    const { text } = clause;
    if (DENIAL.test(text) && clause !== clauses.at(-1) && subjectOf(text).length > 0) continue;
    const subject = subjectOf(text).filter((term) => !argumentTerms.includes(term));
    const scores = held.map((own) => sharedTerms(keyTerms(withDigits(text)), own).length);
    const isAnswered =
      subject.length === 0 ||
      hasCuedCall(ask, text, calls) ||
      isAmountOf(text, calls) ||
      sharedTerms(subject, held.flat()).length > 0;
    const isOpen = isQuestion(text) || (!isAnswered && mayAskForMore(ask, clause, clauses));
    if (isOpen) leftOver.push(text);
    const best = Math.max(...scores);
    if (best > 0) owners = [...scores.keys()].filter((index) => scores[index] === best);
    else if (isOpen) continue;
    for (const index of owners) owned[index]?.push(text);
  }
  // Every call answers some clause, though it may share no word with it: "rode to work" becomes "cycling".
  for (const own of owned.filter((each) =>
    each.every((text) => leftOver.includes(text) || subjectOf(text).length === 0),
  )) {
    const answered = own.find((text) => leftOver.includes(text)) ?? leftOver.find((text) => !isQuestion(text));
    if (answered === undefined || isQuestion(answered)) continue;
    leftOver.splice(leftOver.indexOf(answered), 1);
    if (!own.includes(answered)) own.unshift(answered);
  }
  return { words: owned.map((own) => own.join(', ')), leftOver };
}

/** Whether the tool that a clause all but names has been called as often as it is named. */
function hasCuedCall({ cues }: Ask, text: string, calls: readonly Made[]): boolean {
  const cued = cues.find(({ clause }) => clause === text)?.tool;
  const count = (all: readonly { tool: string }[]): number => all.filter(({ tool }) => tool === cued).length;
  return cued !== undefined && count(calls) >= count(cues);
}

/** Whether a clause only adds an amount that a call already has. */
function isAmountOf(text: string, calls: readonly Made[]): boolean {
  const held = numbersIn(JSON.stringify(calls.map(({ args }) => args)));
  const large = numbersIn(text).filter((number) => number > LARGEST_CHANCE_NUMBER);
  return large.length > 0 && large.every((number) => held.includes(number));
}

/** Most clauses beside a request are reasons and asides. Asked about one of those, a small model stores it. */
function mayAskForMore({ cues }: Ask, { text, followsComma }: Clause, all: readonly Clause[]): boolean {
  if (CONTINUATION.test(text) || DENIAL.test(text)) return false;
  if (asksForChange(text) || cues.some(({ clause }) => clause === text)) return true;
  const isList = all.length > 2 && all.slice(1).every((each) => each.text.split(' ').length <= LONGEST_LIST_ITEM);
  const isOpening = text === all[0]?.text;
  // "Yesterday at dinner," only sets the scene.
  if (isOpening && all[1]?.followsComma && !isList && !/\d/.test(text)) return false;
  const standsApart = isOpening ? all[1]?.followsComma === false : !followsComma;
  return CHATTER.test(text) ? HAS_DETAIL.test(text) && standsApart : HAS_DETAIL.test(text) || standsApart || isList;
}

/** Whether a call has anything to do with a clause. */
export function answersClause(ask: Ask, call: Made, clause: string): boolean {
  const isCued = ask.cues.some((cue) => cue.clause === clause && cue.tool === call.tool);
  return isCued || sharedTerms(keyTerms(withDigits(clause)), termsHeld(ask, call)).length > 0;
}

/**
 * The words against which a call is checked. In "the copy is done, and move the haircut" a model may finish the
 * haircut. That clause orders something else, and another all but names the tool, so the call is held to that one.
 */
export function wordsFor({ cues }: Ask, tool: string, own: string, calls: readonly Made[]): string {
  const [cued, ...others] = cues.filter((cue) => cue.tool === tool);
  const isOnlyCall = calls.filter((call) => call.tool === tool).length === 1;
  return cued && others.length === 0 && isOnlyCall && !own.includes(cued.clause) && asksForChange(own)
    ? cued.clause
    : own;
}

/** The terms of a call's values, and of the items that its ids stand for. */
function termsHeld({ mentions }: Ask, { args }: Made): string[] {
  const ids = Object.values(args).flat();
  const labels = mentions.filter(({ id }) => ids.includes(id)).map(({ label }) => label);
  return keyTerms(withDigits(`${JSON.stringify(Object.values(args))} ${labels.join(' ')}`));
}
