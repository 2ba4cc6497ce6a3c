import { millisecondsInDay } from 'date-fns/constants';
import { tokens } from '#kit/common/text/fold.ts';

const LANGUAGES = 'es fr de it pt nl sv da nb fi pl cs ro tr ru uk el ja zh ko hi ar he id'.split(' ');
const A_MONDAY = Date.UTC(2024, 0, 1);

type Translation = readonly [foreign: string, english: string];

let dictionary: Translation[] | undefined;

function dayWords(language: string): string[] {
  const relative = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  const weekday = new Intl.DateTimeFormat(language, { weekday: 'long', timeZone: 'UTC' });
  return [
    ...[-1, 0, 1].map((days) => relative.format(days, 'day')),
    relative.format(1, 'week'),
    ...[0, 1, 2, 3, 4, 5, 6].map((days) => weekday.format(A_MONDAY + days * millisecondsInDay).replace('-feira', '')),
    ...[-2, 2].map((days) => relative.format(days, 'day')),
  ];
}

/** With a space at each end, so that only whole words match. Russian and Ukrainian decline their weekdays. */
function comparable(text: string): string {
  return ` ${tokens(text).join(' ')} `.replaceAll(/(?<=\p{L}{4})[аяую] /gu, ' ');
}

/** The system's own translations, longest first so that "pasado mañana" is not taken for "mañana". */
function buildDictionary(): Translation[] {
  const english = dayWords('en');
  return LANGUAGES.flatMap((language) =>
    dayWords(language).map((word, index): Translation => [comparable(word), english[index] ?? '']),
  ).toSorted(([a], [b]) => b.length - a.length);
}

/** In English, the words for near days and weekdays that a sentence has in other languages. */
export function foreignDayPhrases(sentence: string): string[] {
  // These speak of the morning, with the word that alone means "tomorrow".
  let rest = comparable(sentence).replaceAll(/(?<= (?:heute|gestern|guten|esta|la) )(?:morgen|manana) /g, '');
  const found: string[] = [];
  for (const [foreign, english] of (dictionary ??= buildDictionary())) {
    if (!rest.includes(foreign)) continue;
    found.push(english);
    rest = rest.replace(foreign, ' ');
  }
  return found;
}
