/** Each row holds the words for one number, in English, Spanish, French, German, Italian and Portuguese. */
const NUMBER_WORDS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    0: 'zero',
    1: 'one once',
    2: 'two twice couple dos deux zwei zweimal dois duas',
    3: 'three tres trois drei dreimal tre três',
    4: 'four cuatro quatre vier viermal quattro quatro',
    5: 'five cinco cinq fünf fünfmal cinque',
    6: 'six seis sechs',
    7: 'seven siete sieben sette sete',
    8: 'eight ocho huit acht otto oito',
    9: 'nine nueve neuf neun nove',
    10: 'ten diez dix zehn dieci dez',
    11: 'eleven',
    12: 'twelve dozen',
    13: 'thirteen',
    14: 'fourteen',
    15: 'fifteen quinze fünfzehn quindici',
    16: 'sixteen',
    17: 'seventeen',
    18: 'eighteen',
    19: 'nineteen',
    20: 'twenty veinte vingt zwanzig venti vinte',
    30: 'thirty treinta trente dreißig trenta trinta',
    40: 'forty cuarenta quarante vierzig quaranta quarenta',
    50: 'fifty',
    60: 'sixty',
    70: 'seventy',
    80: 'eighty',
    90: 'ninety',
  }).flatMap(([number, words]) => words.split(' ').map((word) => [word, Number(number)])),
);
const NUMBER_WORD = new RegExp(
  String.raw`(?<!\p{L})(?:(\p{L}{3,5}ty)[ -])?(${[...NUMBER_WORDS.keys()].join('|')})(?!\p{L})`,
  'giu',
);

const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/\b(?:half an? hour|half-hour|media hora|meia hora|demi-heure|halbe stunde|mezz['’]ora)/gi, '30 min'],
  [/\b3[ -]quarters of an hour\b/gi, '45 min'],
  [/\bquarter of an hour\b/gi, '15 min'],
  [/\bhalf an? (?=\p{L})/giu, '0.5 '],
  [/\b(?:an?|una?|une|eine|uma) (?=(?:hour|hora|heure|stunde|mile|km|glass|cup|lit[er]+|pint|page)\b)/gi, '1 '],
  [/(\d) and a half\b/gi, '$1.5'],
  [/(\d) (\p{L}+) and a half\b/giu, '$1.5 $2'],
  [/(\d) and a quarter\b/gi, '$1.25'],
  [/(\d) (\p{L}+) and a quarter\b/giu, '$1.25 $2'],
  [/(\d ?(?:st|stone) \d\d?)\b(?! ?(?:lb|pound|[.:]\d))/gi, '$1 lb'],
  [/(\d) hundred\b/gi, '$100'],
  [/(\d) thousand\b/gi, '$1000'],
  [/(?<=\d) ?(?:minut\p{L}*|минут\p{L}*|分钟|分間?|분)/giu, ' min '],
  [/(?<=\d) ?(?:(?:horas?|heures?|stunden?|or[ae]|uur)\b|час\p{L}*|時間|小时|시간)/giu, ' h '],
  [/(?<=\d) ?(?:kil[oó]m\p{L}*|chilometri|км|公里)/giu, ' km '],
  [/(?<=\d) ?(?:[ck]alor\p{L}*|ккал)/giu, ' kcal '],
  [/(?<=\d) ?(?:кг|公斤)/giu, ' kg '],
  [/(?<=\d) ?h(\d\d)\b(?! ?m)/gi, ' h $1 min'],
];
const NUMBER = /\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:[.,]\d+)?/g;
const QUANTITY = new RegExp(
  String.raw`(?:\d+ *(?:h|hrs?|hours?|st|stone) +(?:and )?(?=\d+ *(?:m\b|min|lb|pound)))?(?:${NUMBER.source})[ -]*([a-z%]+)?`,
  'gi',
);

export interface Quantity {
  /** The number with the word after it, as in "160 lb" or "1 h 30 min". */
  readonly text: string;
  readonly numbers: readonly number[];
  readonly hasUnit: boolean;
}

/** A text with its amounts in digits and its commonest units in English: "half an hour" becomes "30 min". */
export function withDigits(text: string): string {
  const spelled = text.normalize('NFKC').replaceAll(NUMBER_WORD, (_all, before: string | undefined, word: string) => {
    const tens = NUMBER_WORDS.get(before?.toLowerCase() ?? '');
    return `${tens === undefined && before ? `${before} ` : ''}${(tens ?? 0) + (NUMBER_WORDS.get(word.toLowerCase()) ?? 0)}`;
  });
  return REWRITES.reduce((rewritten, [pattern, plain]) => rewritten.replaceAll(pattern, plain), spelled);
}

export function numbersIn(text: string): number[] {
  return (withDigits(text).match(NUMBER) ?? []).map((digits) =>
    Number(digits.replaceAll(/,(?=\d{3})/g, '').replace(',', '.')),
  );
}

export function saidQuantities(sentence: string): Quantity[] {
  return [...withDigits(sentence).matchAll(QUANTITY)].map(([text, unit]) => ({
    text: text.replaceAll(/[ -]+/g, ' ').trim(),
    numbers: numbersIn(text),
    hasUnit: unit !== undefined,
  }));
}
