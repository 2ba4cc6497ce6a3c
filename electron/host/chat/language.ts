import { words } from '#kit/common/text/words.ts';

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

/** Whether a request seems not to be in English. Less shows that when the one before it was not. */
export async function isForeign(request: string, followsForeign = false): Promise<boolean> {
  const isTelling =
    words(request).filter((word) => /^\p{L}{2,}$/u.test(word)).length >= FEWEST_WORDS ||
    /(?![a-z])\p{L}/iu.test(request);
  if (!isTelling && !followsForeign) return false;
  const result = (await (detector ??= loadDetector())).detect(request);
  const scores = result.getScores();
  return (scores[result.language] ?? 0) - (scores.en ?? 0) > (followsForeign ? 0 : SMALLEST_LEAD);
}
