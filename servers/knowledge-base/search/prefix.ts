import { stem } from '#kit/text/words.ts';

/** What Porter's stemmer takes off a word. */
const ENDINGS =
  `s es ies ed ied ing ings y ly ally ically ously ently ively fully ably ibly e al ial ical ance ances ence
  ences ancy ency er ers ic ics able ible ability ibility ant ants ement ements ment ments ent ents ion ions ation ations
  ational ional ism alism ate ates ated ating ator ators ative icate ication ity ities ality icity ivity ous ousness ive
  ives iveness ize izes ized izing izer ization alize alization ful fulness ness`.split(/\s+/);

/**
 * The stems of words that begin with `prefix` although their stems do not. The index holds only stems,
 * so `runn*` must also look for "run", and `universi*` for "univers".
 */
export function shorterStems(prefix: string): string[] {
  const rests = ENDINGS.flatMap((ending) =>
    Array.from(ending, (_letter, index) => index + 1)
      .filter((typed) => prefix.endsWith(ending.slice(0, typed)))
      .map((typed) => ending.slice(typed)),
  );
  const doubled = /(.)\1$/.test(prefix) ? ['ing'] : [];
  const stems = ['', ...rests, ...doubled].map((rest) => stem(prefix + rest));
  return [...new Set(stems)].filter((candidate) => !candidate.startsWith(prefix));
}
