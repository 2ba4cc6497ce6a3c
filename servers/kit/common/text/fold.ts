/** Scripts that put no spaces between words, or glue particles to them. Each character is a token of its own. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;

const UNSPACED_CHARACTER = new RegExp(String.raw`[${UNSPACED}]\p{M}*`, 'gu');

// Bounded, because normalising a run of marks takes time that grows with its square.
const BEYOND_ASCII = /\P{ASCII}{1,1000}\p{M}{0,30}/gu;

/** Letters that Unicode does not decompose, as people type them on a keyboard that lacks them. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  þ: 'th',
  æ: 'ae',
  œ: 'oe',
  ı: 'i',
  ς: 'σ',
  ё: 'е',
  ʼ: ' ',
};

const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

// Other scripts keep their marks: か and が are different letters.
const ACCENTS = /(^|[\p{ASCII}\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}])\p{M}+/gu;

/**
 * The form in which a text and a query are compared: café, CAFE and cafe are the same.
 * ASCII punctuation is left in place, and separates tokens. The knowledge base stores folded words,
 * so a change here needs a migration that rebuilds its index.
 */
export function fold(text: string): string {
  return text
    .replaceAll(BEYOND_ASCII, foldBeyondAscii)
    .toLowerCase()
    .replaceAll(/\+\+(?<=\b[a-z]\+\+)/g, 'plusplus ')
    .replaceAll(/#(?<=\b[a-z]#)/g, 'sharp ')
    .replaceAll(/\bv(?=\d)/g, 'v ');
}

/** The folded tokens of a text, as SQLite's `ascii` tokenizer splits them. */
export function tokens(text: string): string[] {
  return fold(text).match(/[a-z\d\u0080-\uFFFF]+/g) ?? [];
}

/** A text's letters and digits alone, in lower case. Unlike `fold`, it keeps accents. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, '');
}

function foldBeyondAscii(run: string): string {
  return (
    run
      // First, or ™ would decompose into letters and join the word before it. The full-width plus is kept for Ｃ＋＋.
      .replaceAll(/(?!＋)[\p{S}\u200B]/gu, ' ')
      .normalize('NFKD')
      .toLowerCase()
      .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, '')
      .replaceAll(/[^\p{ASCII}\p{L}\p{M}\p{N}]/gu, ' ')
      .replaceAll(ACCENTS, '$1')
      .normalize('NFC')
      .replaceAll(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
      .replaceAll(UNSPACED_CHARACTER, ' $& ')
  );
}
