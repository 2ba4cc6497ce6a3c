import { distance } from 'fastest-levenshtein';
import { terms } from '#kit/common/text/words.ts';
import type { Item } from './guide.ts';

/** Words that stand in so many titles and requests that they name no item by themselves. */
const COMMON: ReadonlySet<string> = new Set(
  terms(`add book buy call check do email finish fix get go make new order pay pick plan put read send set start take
    write card deck habit list log note project task thing day week month today tomorrow time minute hour need want`),
);
const COMMON_WEIGHT = 0.4;
const TEXT_WEIGHT = 0.3;
const WHOLE_LABEL_BONUS = 0.5;
const KEY_LENGTH = 4;
const MOST_KEYS = 40;

/** People report in the past tense what their list has in the present, and the stemmer knows only regular verbs. */
const PRESENT_TENSE: ReadonlyMap<string, string> = new Map(
  `ate:eat bought:buy brought:bring built:build chose:choose chosen:choose drank:drink drew:draw fed:feed found:find gave:give got:get
   hung:hang made:make met:meet paid:pay ran:run rang:ring rode:ride sent:send slept:sleep sold:sell swam:swim swept:sweep
   taken:take took:take went:go written:write wrote:write`
    .split(/\s+/)
    .map((pair) => {
      const [past = '', present = ''] = terms(pair);
      return [past, present];
    }),
);

export interface Match extends Item {
  readonly score: number;
}

/** The distinct terms by which a text is compared with another. */
export function keyTerms(text: string): string[] {
  return [...new Set(terms(text).map((term) => PRESENT_TENSE.get(term) ?? term))];
}

/** The terms that tell one item or request from another. */
export function tellingTerms(text: string): string[] {
  return keyTerms(text).filter((term) => !COMMON.has(term));
}

/** The starts of a request's telling words, with which a query can narrow a large table before the exact matching. */
export function searchKeys(words: string): string[] {
  const telling = tellingTerms(words);
  // The stemmer turns "copy" into "copi", which the stored text does not hold.
  return (telling.length > 0 ? telling : keyTerms(words))
    .slice(0, MOST_KEYS)
    .map((term) => term.replace(/(?<=..)i$/, '').slice(0, KEY_LENGTH));
}

/** Whether two terms are one word, allowing for a typing slip or another language's ending, as in "meditado". */
function isAlike(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  if (a === b || shorter < 5 || /\d/.test(a)) return a === b;
  return a.startsWith(b) || b.startsWith(a) || (shorter > 5 && distance(a, b) === 1);
}

/** Those of the terms that are alike to one of the others. */
export function sharedTerms(own: readonly string[], others: readonly string[]): string[] {
  return own.filter((term) => others.some((each) => isAlike(each, term)));
}

/** The items that the words name, the best fit first. Those that fit equally keep their order. */
export function matchItems(words: string, items: readonly Item[]): Match[] {
  const said = keyTerms(words);
  return items
    .flatMap((item) => {
      const label = keyTerms(item.label);
      const shared = sharedTerms(label, said);
      const telling = shared.filter((term) => !COMMON.has(term)).length;
      const inText = sharedTerms(keyTerms(item.text ?? ''), said).filter(
        (term) => !COMMON.has(term) && !shared.includes(term),
      );
      const isWhole = label.length > 0 && shared.length === label.length;
      if (telling + inText.length === 0 && !isWhole) return [];
      const extra = COMMON_WEIGHT * (shared.length - telling) + TEXT_WEIGHT * inText.length;
      return [{ ...item, score: telling + extra + (isWhole ? WHOLE_LABEL_BONUS : 0) }];
    })
    .toSorted((a, b) => b.score - a.score);
}

/** The first name whose pattern the text has. */
export function firstCue(text: string, cues: Readonly<Record<string, RegExp>>): string | undefined {
  return Object.entries(cues).find(([, pattern]) => pattern.test(text))?.[0];
}
