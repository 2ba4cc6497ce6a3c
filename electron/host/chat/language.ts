import { words } from '#kit/common/text/words.ts';
import { gistOf } from './clauses.ts';

/** With all that the detector knows, a short English text often scores higher in some rare language. */
const LANGUAGES = 'en es fr de it pt nl sv da no fi pl cs ro tr hu vi ms ru uk el ja zh ko hi ar he th'.split(' ');
const SMALLEST_LEAD = 0.12;
/** A word or two, such as "piano done", fit many languages. */
const FEWEST_WORDS = 3;

let detector: ReturnType<typeof loadDetector> | undefined;

async function loadDetector(): Promise<typeof import('eld/extrasmall').eld> {
  const { eld } = await import('eld/extrasmall');
  eld.setLanguageSubset(LANGUAGES);
  return eld;
}

/** The English name of a request's language, unless that seems to be English. Less is needed after a foreign one. */
export async function foreignLanguageOf(request: string, followsForeign = false): Promise<string | undefined> {
  const isTelling =
    words(gistOf(request)).filter((word) => /^\p{L}{2,}$/u.test(word)).length >= FEWEST_WORDS ||
    /(?![a-z])\p{L}/iu.test(request);
  if (!isTelling && !followsForeign) return undefined;
  const result = (await (detector ??= loadDetector())).detect(gistOf(request));
  const scores = result.getScores();
  const lead = (scores[result.language] ?? 0) - (scores.en ?? 0);
  if (lead <= (followsForeign ? 0 : SMALLEST_LEAD)) return undefined;
  return new Intl.DisplayNames('en', { type: 'language' }).of(result.language);
}
