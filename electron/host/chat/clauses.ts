import { keyTerms, tellingTerms } from '#kit/server/chat/matching.ts';

const JOINING = String.raw`(?:and|then|also|plus|but|n|&|\+|y|und|et|e|en|och)`;
const CLAUSE_BREAK = new RegExp(
  String.raw`(?:[.;!]|(?<=\?))\s+(?:(?:oh,? )?(?:and|also|then),? )?|\n+|[。，、]` +
    String.raw`|,? (?:${JOINING} )+(?!a (?:half|quarter)\b|medi[ao]\b|demie?\b)|, (?:so )?`,
  'gi',
);
/** Words that qualify a request and never make one by themselves. */
const QUALIFIERS: ReadonlySet<string> = new Set(
  keyTerms(`please pls thanks thank cheers ok okay yes yeah oh hey hi hello actually sorry wait oops nope done finally
    yesterday tonight morning afternoon evening night noon next last every daily weekly monthly urgent important asap high low
    monday tuesday wednesday thursday friday saturday sunday min km mi mile kg lb kcal cal gram g pm around roughly
    remove delete cancel mark tick cross complete move change save remember remind record track jot calendar reminder`),
);

export interface Clause {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Only a comma parts it from the one before, so it may be no more than an aside. */
  readonly followsComma: boolean;
}

/** What a request is about shows at its start, or after the text that was pasted into it. */
const READ_AT_EACH_END = 600;

export function gistOf(request: string): string {
  if (request.length <= 2 * READ_AT_EACH_END) return request;
  return `${request.slice(0, READ_AT_EACH_END)}. ${request.slice(-READ_AT_EACH_END)}`;
}

export function splitClauses(text: string): Clause[] {
  const breaks = [...text.matchAll(CLAUSE_BREAK)];
  return [undefined, ...breaks]
    .map((opening, index) => {
      const start = opening ? opening.index + opening[0].length : 0;
      const end = breaks[index]?.index ?? text.length;
      return { text: text.slice(start, end).trim(), start, end, followsComma: /^[,，、] ?$/.test(opening?.[0] ?? '') };
    })
    .filter((clause) => clause.text !== '');
}

export function clausesOf(request: string): string[] {
  return splitClauses(gistOf(request)).map(({ text }) => text);
}

/** The terms that say what a clause is about. */
export function subjectOf(clause: string): string[] {
  return tellingTerms(clause).filter((term) => !/^\d/.test(term) && !QUALIFIERS.has(term));
}
