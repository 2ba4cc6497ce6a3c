import { detach } from '../lines.ts';
import { type Entry, traceText } from './entries.ts';
import type { Severity } from './header.ts';
import { type Mergeable, mergeAlike } from './merge.ts';
import { type Template, templateText, tidy, WILDCARD } from './template.ts';

/** Room is counted in words, with a group's other parts as so many more, since that is what its memory follows. */
const ROOM = 150_000;
const GROUP_OVERHEAD = 20;
const MOST_LEARNT = 8;
const MOST_SOURCES = 3;
const TRACE_CHARACTERS = 4_000_000;

export interface Group extends Mergeable, Template {
  readonly severity: Severity;
  /** The exception under the message. The same message with another cause is another group. */
  readonly cause?: { readonly template: string; readonly example: string };
  readonly example: string;
  readonly trace?: string;
  readonly firstLine: number;
  /** The keys of the entries that were first counted here, or in a group merged into this one. */
  readonly keys: readonly string[];
  /** The words of the groups merged into this one, with a wildcard wherever they differed. */
  readonly shape?: readonly string[];
  readonly sources: Set<string>;
  lastLine: number;
  count: number;
}

function familyOf({ kind, cause }: Entry): string {
  return cause ? `${kind.severity} ${cause.kind.key}` : kind.severity;
}

function keyFor(family: string, words: readonly string[]): string {
  return `${family}\n${words.join(' ')}`;
}

export function keyOf(entry: Entry): string {
  return entry.cause ? keyFor(familyOf(entry), entry.kind.template.words) : entry.kind.key;
}

function sizeOf({ words }: Group): number {
  return words.length + GROUP_OVERHEAD;
}

function join(alike: readonly Group[]): Group {
  const first = alike.reduce((earliest, group) => (group.firstLine < earliest.firstLine ? group : earliest));
  const shape = first.words.map((word, index) => (alike.every(({ words }) => words[index] === word) ? word : WILDCARD));
  return {
    ...first,
    ...tidy({ ...first, words: shape }),
    shape,
    keys: alike.flatMap(({ keys }) => keys),
    sources: new Set(alike.flatMap(({ sources }) => [...sources]).slice(0, MOST_SOURCES)),
    lastLine: Math.max(...alike.map(({ lastLine }) => lastLine)),
    count: alike.reduce((sum, { count }) => sum + count, 0),
  };
}

/** Counts entries by template, in bounded memory. */
export class Groups {
  /** Entries that were counted in no group, because the log has more kinds of message than are kept. */
  ungrouped = 0;
  #byKey = new Map<string, Group>();
  /** Where merging has shown that words vary, by the number of words. */
  #learnt = new Map<number, number[][]>();
  #used = 0;
  /** Merging has failed to make room, and is not tried again. */
  #isFull = false;
  #traceRoom = TRACE_CHARACTERS;

  add(entry: Entry): void {
    const group = this.#byKey.get(keyOf(entry)) ?? this.#findLearnt(entry) ?? this.#open(entry);
    if (!group) {
      this.ungrouped++;
      return;
    }
    group.count++;
    group.lastLine = entry.line;
    if (entry.kind.source !== undefined && group.sources.size < MOST_SOURCES) group.sources.add(entry.kind.source);
  }

  /** Commonest first. */
  list(): Group[] {
    return mergeAlike([...this.#byKey.values()], join).toSorted(
      (a, b) => b.count - a.count || a.firstLine - b.firstLine,
    );
  }

  #open(entry: Entry): Group | undefined {
    if (this.#used >= ROOM && !this.#isFull) {
      this.#compact();
      const learnt = this.#findLearnt(entry);
      if (learnt) return learnt;
    }
    if (this.#used >= ROOM) return undefined;
    const { kind, cause, line } = entry;
    const trace = entry.trace.length > 0 && this.#traceRoom > 0 ? detach(traceText(entry)) : undefined;
    this.#traceRoom -= trace?.length ?? 0;
    const group: Group = {
      ...kind.template,
      family: familyOf(entry),
      severity: kind.severity,
      cause: cause && { template: templateText(cause.kind.template), example: detach(cause.text) },
      example: detach(entry.text),
      trace,
      firstLine: line,
      lastLine: line,
      keys: [keyOf(entry)],
      sources: new Set(),
      count: 0,
    };
    this.#byKey.set(keyOf(entry), group);
    this.#used += sizeOf(group);
    return group;
  }

  /** Merges early to make room, and remembers where the wildcards went so that later entries find their group. */
  #compact(): void {
    const merged = this.list();
    this.#used = merged.reduce((sum, group) => sum + sizeOf(group), 0);
    this.#isFull = this.#used > ROOM * 0.9;
    this.#byKey = new Map(merged.map((group) => [keyFor(group.family, group.words), { ...group, keys: [] }]));
    for (const { shape } of merged) {
      if (!shape) continue;
      const known = this.#learnt.get(shape.length) ?? [];
      const positions = shape.flatMap((word, index) => (word === WILDCARD ? [index] : []));
      if (known.length < MOST_LEARNT && !known.some((other) => other.join() === positions.join()))
        this.#learnt.set(shape.length, [...known, positions]);
    }
  }

  #findLearnt(entry: Entry): Group | undefined {
    const { words, gaps } = entry.kind.template;
    for (const positions of this.#learnt.get(words.length) ?? []) {
      const shape = words.map((word, index) => (positions.includes(index) ? WILDCARD : word));
      const group = this.#byKey.get(keyFor(familyOf(entry), tidy({ words: shape, gaps }).words));
      if (group) return group;
    }
    return undefined;
  }
}
