import { asText } from '#kit/common/coerce.ts';
import { sum } from '#kit/common/sum.ts';
import type { Field } from '../tool/arguments.ts';
import { type Draft, mayFill, mayInvent, tryReading } from './draft.ts';
import type { Item } from './guide.ts';
import { numbersIn, type Quantity, saidQuantities, withDigits } from './said-amounts.ts';

interface Amount {
  readonly name: string;
  readonly field: Field<unknown, unknown>;
  /** The request's quantities whose unit is one of this argument's, with the values that it reads from them. */
  readonly fitting: readonly (Quantity & { readonly value: unknown })[];
  /** It is a time, a distance, a mass or an energy, and so no other of these can stand for it. */
  readonly isMeasure: boolean;
}

const MEASURES = ['min', 'h', 'hour', 'hours', 'km', 'mile', 'miles', 'g', 'kg', 'lb', 'kcal'];
const IS_MEASURED = new RegExp(String.raw`\d ?(?:${MEASURES.join('|')}|[ap]m)$`, 'i');
const IS_A_MOMENT = /\d ?(?:[ap]m|st|nd|rd|th|o|days?|weeks?)$/i;
const MULTIPLIES = /\b(?:each|apiece|per|times|twice|(?:sets|rounds|laps|servings|portions) of)\b|\d ?[x×] ?\d/i;

/** Leaves in a write only the amounts that the user gave, each in the unit that they gave it in. */
export async function checkAmounts(draft: Draft, target: Item | undefined): Promise<void> {
  const { args, words } = draft;
  const amounts = await amountsOf(draft);
  if (target?.amounts) await moveReading(draft, amounts, target.amounts);
  for (const amount of amounts.filter(({ name }) => name in args)) {
    args[amount.name] = await backedValue(draft, amount, amounts);
    if (args[amount.name] === undefined) delete args[amount.name];
  }
  dropCopiesOfReading(draft, amounts);
  if (!mayFill(draft)) return;
  const own = new Set(saidQuantities(words).map(({ text }) => text));
  for (const { name, fitting } of amounts.filter((amount) => !(amount.name in args))) {
    // "22 g" fits protein and fat alike, and only the model can tell which was meant.
    const fitsNoOther = ({ text }: Quantity): boolean =>
      amounts.every((other) => other.name === name || other.fitting.every((each) => each.text !== text));
    const [only, second] = fitting.filter((quantity) => own.has(quantity.text) && fitsNoOther(quantity));
    if (only && !second) args[name] = only.text;
  }
  fillAnyUnit(draft, amounts);
}

/** Told "it was 6", a model gives a run a reading. That belongs to the amount with its unit, or to the only one. */
async function moveReading(
  { args, guide, context }: Draft,
  all: readonly Amount[],
  stored: readonly string[],
): Promise<void> {
  const [reading = ''] = guide.amounts ?? [];
  if (!(reading in args)) return;
  const given = withDigits(asText(args[reading]));
  delete args[reading];
  const hasUnit = saidQuantities(given).some((quantity) => quantity.hasUnit);
  const candidates = all.filter(({ name, isMeasure }) => (hasUnit ? isMeasure : stored.includes(name)));
  const values = await Promise.all(candidates.map(({ field }) => tryReading(field, given, context)));
  const [only, second] = candidates.filter((_amount, index) => values[index] !== undefined);
  if (only && !second) args[only.name] ??= given;
}

/** A model may give a count of steps as the weight too. Only a unit in the request would bear that out. */
function dropCopiesOfReading({ args, guide }: Draft, amounts: readonly Amount[]): void {
  const [reading = ''] = guide.amounts ?? [];
  const numbersOf = (name: string): string => String(numbersIn(asText(args[name] ?? '')));
  for (const { name, isMeasure, fitting } of reading in args ? amounts : [])
    if (isMeasure && fitting.length === 0 && numbersOf(name) === numbersOf(reading)) delete args[name];
}

/** A reading, such as the hours slept, is the one amount in its words, if no other argument has taken that. */
function fillAnyUnit({ args, words, guide, tool }: Draft, amounts: readonly Amount[]): void {
  const [only, second] = saidQuantities(words).filter(({ text }) => !IS_A_MOMENT.test(text));
  const field = amounts.find(({ name }) => guide.amounts?.includes(name));
  if (field && only?.hasUnit && !second && tool.effect === 'create' && amounts.every(({ name }) => !(name in args)))
    args[field.name] = only.text;
}

function amountsOf({ shape, guide, request, context }: Draft): Promise<Amount[]> {
  const references = Object.values(guide.items).flatMap((kind) => kind.arguments);
  const withUnits = saidQuantities(request).filter(({ hasUnit }) => hasUnit);
  const isAmount = ([name, { schema }]: [string, Field<unknown, unknown>]): boolean =>
    guide.amounts?.includes(name) ||
    (['number', 'integer'].includes(schema.type) && !references.includes(name) && !name.endsWith('_id'));
  return Promise.all(
    Object.entries(shape)
      .filter(isAmount)
      .map(async ([name, field]) => {
        // A field that takes any unit, as a habit's amount does, shows nothing by taking this one.
        const takesAnyUnit = (await tryReading(field, '1 anything', context)) !== undefined;
        const read = await Promise.all(
          withUnits.map(async (quantity) => ({ ...quantity, value: await tryReading(field, quantity.text, context) })),
        );
        if (takesAnyUnit) return { name, field, fitting: [], isMeasure: false };
        const measured = await Promise.all(MEASURES.map((unit) => tryReading(field, `5 ${unit}`, context)));
        const isMeasure = measured.some((value) => value !== undefined);
        return { name, field, fitting: read.filter(({ value }) => value !== undefined), isMeasure };
      }),
  );
}

async function backedValue(
  draft: Draft,
  { name, field, fitting, isMeasure }: Amount,
  all: readonly Amount[],
): Promise<unknown> {
  const { args, words, request, background, context } = draft;
  const sent = args[name];
  if (typeof sent === 'object') return sent;
  const given = withDigits(asText(sent)).trim();
  const numbers = numbersIn(given);
  const value = await tryReading(field, given, context);
  const hasNumbers = (quantity: Quantity): boolean => String(quantity.numbers) === String(numbers);
  const own = fitting.filter(({ text }) => saidQuantities(words).some((quantity) => quantity.text === text));

  const agrees = (quantity: Amount['fitting'][number]): boolean => quantity.value === value || hasNumbers(quantity);
  const agreeing = own.find(agrees) ?? (own.length === 0 ? fitting.find(agrees) : undefined);
  if (agreeing) return agreeing.text;
  if (typeof value === 'number' && totalsOf(own, words).some((total) => Math.abs(total - value) < 0.01)) return sent;

  // The 27 of "27 minutes" is no distance, and no protein either.
  const isTaken = ({ text }: Quantity): boolean =>
    (isMeasure && IS_MEASURED.test(text)) || all.some((each) => each.fitting.some((fit) => fit.text === text));
  const free = saidQuantities(request).flatMap((quantity) => (isTaken(quantity) ? [] : quantity.numbers));
  const backed = [...free, ...numbersIn(background)];
  if (numbers.length > 0 && numbers.every((number) => backed.includes(number))) {
    // Words that the field cannot read, as in "3 times a week", go and leave the number.
    return value === undefined && numbers.length === 1 ? numbers[0] : given;
  }
  return mayInvent(draft) && own.length === 0 ? sent : undefined;
}

/** What the user's amounts add up to, as in "20 min out and 25 min back" or "2 eggs at 70 kcal each". */
function totalsOf(own: Amount['fitting'], words: string): number[] {
  const values = own.flatMap(({ value }) => (typeof value === 'number' ? value : []));
  const total = sum(values);
  if (values.length !== 1) return values.length === 0 ? [] : [total];
  return MULTIPLIES.test(words) ? numbersIn(words).map((times) => times * total) : [];
}
