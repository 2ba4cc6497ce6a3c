import { keyTerms } from '#kit/server/chat/matching.ts';
import type { Cue } from '#kit/server/chat/mentions.ts';
import { type Clause, splitClauses, subjectOf } from './clauses.ts';
import { inEnglish, type Wording } from './conversation.ts';
import { asksAboutOwnData, asksForChange, asksForWeb, isQuestion, isTerseQuestion } from './request.ts';

/** A longer request is a brief or holds pasted text, and a model should read it whole. */
const LONGEST_SPLIT = 300;
/** What follows such an opening is text to be stored, whatever it says. */
const HOLDS_TEXT = /^[^:]*\b(?:note|save|remember|keep|jot|journal|this|following)\b[^:]*:\s|["“«]/i;
/** A day at the start, or "both" at the end, belongs to every part. */
const SHARES_A_DAY =
  /^(?:on |last )?(?:yesterday|tomorrow|night|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b|\b(?:both|all) (?:for |on |by )?\w+(?:day|morrow)\W*$/i;
const ORDERS_A_PRONOUN =
  /^(?:\w+ ){1,2}(?:it|that|this|them|those|both)\b|\b(?:from|of) (?:it|that|them|those|what)\b/i;
/** After these, "and delete the backups" goes on with what the user has to do, and is no order to Perch. */
const LISTS_CHORES = /\b(?:remind me|need|have|task|remember) to\b|\b(?:gotta|must)\b/i;
const ORDERS_PERCH = /^(?:please )?(?:add|log|remind|mark|tick|note|remember)\b|\b(?:task|card|deck|habit|project)\b/i;

/**
 * A small model does one thing well and two things badly. So a request is cut wherever both sides plainly ask for
 * something of their own. Anything less plain stays together, and the model may still make several calls for it.
 */
export function splitRequest(turn: Wording, cues: readonly Cue[]): Wording[] {
  const english = inEnglish(turn);
  if (english.length > LONGEST_SPLIT || HOLDS_TEXT.test(english) || SHARES_A_DAY.test(english)) return [];

  const [clauses, typed] = [splitClauses(english), splitClauses(turn.request)];
  const cueOf = ({ text }: Clause): string | undefined => cues.find(({ clause }) => clause === text)?.tool;
  const [openings, typedOpenings]: [Clause[], Clause[]] = [[], []];
  for (const [index, clause] of clauses.entries()) {
    const before = clauses.slice(0, index).filter(({ start }) => start >= (openings.at(-1)?.start ?? 0));
    const counterpart = counterpartOf(clause, clauses, typed);
    if (!counterpart || !opensRequest(clause, before, cueOf)) continue;
    openings.push(clause);
    typedOpenings.push(counterpart);
  }
  const translations = cut(english, clauses, openings);
  return cut(turn.request, typed, typedOpenings).map((request, index) => ({
    request,
    english: turn.english && translations[index],
  }));
}

/** The typed clause that one of a translation stands for. Languages differ in their commas, and seldom in their "and". */
function counterpartOf(clause: Clause, translated: readonly Clause[], typed: readonly Clause[]): Clause | undefined {
  if (translated.length === typed.length) return typed[translated.indexOf(clause)];
  const [main, typedMain] = [translated, typed].map((all) => all.filter(({ followsComma }) => !followsComma));
  return main && main.length === typedMain?.length ? typedMain[main.indexOf(clause)] : undefined;
}

function cut(text: string, clauses: readonly Clause[], openings: readonly Clause[]): string[] {
  const ends = openings.map((opening) => clauses[clauses.indexOf(opening) - 1]?.end);
  return [0, ...openings.map(({ start }) => start)].map((start, index) => text.slice(start, ends[index]));
}

function opensRequest(
  clause: Clause,
  before: readonly Clause[],
  cueOf: (clause: Clause) => string | undefined,
): boolean {
  const isRequest = (each: Clause): boolean =>
    cueOf(each) !== undefined || asksForChange(each.text) || asksForWeb(each.text) || isQuestion(each.text);
  if (!before.some(isRequest)) return false;
  const { text, followsComma } = clause;
  const earlier = before.map((each) => each.text).join(' ');
  const cue = cueOf(clause);
  const goesOn = followsComma && !(/\d/.test(text) && /\d/.test(earlier));
  if (cue !== undefined && before.some((each) => cueOf(each) === cue) && (goesOn || isQuestion(text))) return false;
  if (ORDERS_A_PRONOUN.test(text) && asksForChange(text)) return false;
  if (isQuestion(text)) return cue !== undefined || (asksAboutOwnData(text) && !isTerseQuestion(text));
  const isOrder = asksForChange(text) && (!LISTS_CHORES.test(earlier) || ORDERS_PERCH.test(text));
  const hasNewSubject = subjectOf(text).some((term) => !keyTerms(earlier).includes(term));
  return (cue !== undefined || isOrder) && (hasNewSubject || /\d/.test(text));
}
