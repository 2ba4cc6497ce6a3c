import { stem } from '#kit/text/words.ts';
import { shorterStems } from './prefix.ts';
import type { Operand, Term } from './query.ts';

/** An operand in FTS5's syntax. Tokens hold no punctuation, so nothing that was typed can act as syntax. */
export function expression(operand: Operand): string {
  if ('tokens' in operand) return termExpression(operand);
  return either(
    operand.anyOf.map(({ required, excluded }) => without(`(${required.map(expression).join(' AND ')})`, excluded)),
  );
}

export function either(expressions: readonly string[]): string {
  return `(${expressions.join(' OR ')})`;
}

export function without(wanted: string, excluded: readonly Operand[]): string {
  return excluded.length === 0 ? wanted : `(${wanted} NOT ${either(excluded.map(expression))})`;
}

function termExpression({ tokens, isPrefix }: Term): string {
  const last = tokens.at(-1) ?? '';
  const phrase = (ending: string): string => `"${[...tokens.slice(0, -1).map(stem), ending].join(' ')}"`;
  return isPrefix ? either([`${phrase(last)}*`, ...shorterStems(last).map(phrase)]) : phrase(stem(last));
}
