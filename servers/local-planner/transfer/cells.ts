import * as z from 'zod';

/** A moment with any offset, in the one form that is stored and sorts as text. */
export const timestamp = z.iso.datetime({ offset: true }).transform((text) => new Date(text).toISOString());

export function isBlank(cell: string): boolean {
  return /^(|-+|–|—|n\/a|none|tbd)$/i.test(cell);
}

/** A word or number from a short list, without what typing and spreadsheets add: "High.", "１", "2.0". */
export function keyword(cell: string): string {
  const word = isBlank(cell) ? '' : cell.normalize('NFKC').toLowerCase().replace(/\.$/, '');
  return word === '' || !Number.isFinite(Number(word)) ? word : String(Number(word));
}
