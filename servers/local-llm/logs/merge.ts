import { WILDCARD } from './template.ts';

const FEWEST_VALUES = 4;
const FEWEST_VERBS = 10;
const FEWEST_OTHER_WORDS = 2;
const LONGEST_COMPARED = 60;

export interface Mergeable {
  /** Only items with the same family are ever merged. */
  readonly family: string;
  readonly words: readonly string[];
}

/** Makes one item of several, with a wildcard at `position` if they differ there. */
type Join<Item> = (alike: Item[], position?: number) => Item;

/** Whether the words seen at one position of otherwise equal messages are values, such as user names. */
function areValues(seen: ReadonlySet<string>): boolean {
  // "started", "stopped" and "failed" are what tells messages apart, not what varies within one.
  const verbs = [...seen].filter((word) => /(?:ed|ing)\.*$/i.test(word)).length;
  if (verbs * 2 >= seen.size) return seen.size >= FEWEST_VERBS;
  return seen.has(WILDCARD) || seen.size >= FEWEST_VALUES;
}

/** Finds the values that no pattern can: words that vary while the rest of a message stays the same. */
export function mergeAlike<Item extends Mergeable>(items: readonly Item[], join: Join<Item>): Item[] {
  let current = [...items];
  for (let before = Infinity; current.length < before;) {
    before = current.length;
    // The first word says what happened, so it is never taken for a value.
    for (let position = 1; position < LONGEST_COMPARED; position++) current = mergeAt(current, position, join);
  }
  return current;
}

function mergeAt<Item extends Mergeable>(items: readonly Item[], position: number, join: Join<Item>): Item[] {
  const result: Item[] = [];
  const byRest = new Map<string, Item[]>();
  for (const item of items) {
    const rest = position < item.words.length ? item.words.toSpliced(position, 1) : [];
    if (rest.filter((word) => word !== WILDCARD).length < FEWEST_OTHER_WORDS) {
      result.push(item);
      continue;
    }
    const key = `${item.family}\n${rest.join(' ')}`;
    const alike = byRest.get(key);
    if (alike) alike.push(item);
    else byRest.set(key, [item]);
  }
  for (const alike of byRest.values()) {
    const seen = new Set(alike.map(({ words }) => words[position] ?? ''));
    if (alike.length > 1 && seen.size === 1) result.push(join(alike));
    else result.push(...(alike.length > 1 && areValues(seen) ? [join(alike, position)] : alike));
  }
  return result;
}
