import { WILDCARD } from './template.ts';

const FEWEST_VALUES = 4;
const MANY_VALUES = 10;
const FEWEST_OTHER_WORDS = 2;
const LONGEST_COMPARED = 60;
/** "started", "ETIMEDOUT" and "KeyError" are what tells messages apart, not what varies within one. */
const OUTCOME = /(?:ed|ED|ing|ING|Error|Exception)\.*$|^E[A-Z_]{3,}$/;

export interface Mergeable {
  /** Only items with the same family are ever merged. */
  readonly family: string;
  readonly words: readonly string[];
}

/** Makes one item of several, with a wildcard wherever they differ. */
type Join<Item> = (alike: readonly Item[]) => Item;

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

function wordsAt(items: readonly Mergeable[], position: number): Set<string> {
  return new Set(items.map(({ words }) => words[position] ?? ''));
}

function wordsApartFrom({ words }: Mergeable, positions: readonly number[]): string[] {
  return words.filter((_word, index) => !positions.includes(index));
}

/** Whether the words seen at one position of otherwise equal messages are values, such as user names. */
function areValues(seen: ReadonlySet<string>): boolean {
  const outcomes = [...seen].filter((word) => OUTCOME.test(word)).length;
  if (outcomes * 2 >= seen.size) return seen.size >= MANY_VALUES;
  return seen.has(WILDCARD) || seen.size >= FEWEST_VALUES;
}

/** Joins the items that are equal apart from `positions`, where enough is left of them to say so and `accepts` agrees. */
function mergeAt<Item extends Mergeable>(
  items: readonly Item[],
  positions: readonly number[],
  accepts: (alike: Item[]) => boolean,
  join: Join<Item>,
): Item[] {
  return groupBy(items, (item) => wordsApartFrom(item, positions).join(' ')).flatMap((alike) => {
    const [first, second] = alike;
    if (!first || !second) return alike;
    const fixed = wordsApartFrom(first, positions).filter((word) => word !== WILDCARD);
    return fixed.length >= Math.max(FEWEST_OTHER_WORDS, positions.length) && accepts(alike) ? [join(alike)] : alike;
  });
}

/** Merges items that have the same length and first word. */
function mergeSiblings<Item extends Mergeable>(siblings: Item[], join: Join<Item>): Item[] {
  const length = siblings[0]?.words.length ?? 0;
  if (siblings.length === 1 || length > LONGEST_COMPARED) return siblings;
  const varying = Array.from({ length }, (_, position) => position).filter(
    (position) => wordsAt(siblings, position).size > 1,
  );
  let items = siblings;
  for (const position of varying)
    items = mergeAt(items, [position], (alike) => areValues(wordsAt(alike, position)), join);
  // Names that vary together, as a user does with their host, leave no two messages that differ in only one place.
  const busy = varying.filter((position) => wordsAt(items, position).size >= MANY_VALUES);
  return busy.length < 2 ? items : mergeAt(items, busy, (alike) => alike.length >= MANY_VALUES, join);
}

/** Finds the values that no pattern can: words that vary while the rest of a message stays the same. */
export function mergeAlike<Item extends Mergeable>(items: readonly Item[], join: Join<Item>): Item[] {
  let current = [...items];
  for (let before = Infinity; current.length < before;) {
    before = current.length;
    current = groupBy(current, ({ family, words }) => `${family}\n${words.length} ${words[0]}`).flatMap((siblings) =>
      mergeSiblings(siblings, join),
    );
    // The first word mostly says what happened, so it takes many to show that it is a name.
    current = groupBy(current, ({ family }) => family).flatMap((kin) =>
      mergeAt(kin, [0], (alike) => alike.length >= MANY_VALUES, join),
    );
    // A merge can arrive at a template that another item has already.
    current = groupBy(current, ({ family, words }) => `${family}\n${words.join(' ')}`).flatMap((same) =>
      same.length > 1 ? [join(same)] : same,
    );
  }
  return current;
}
