export interface Hit {
  readonly id: number;
  /** Higher is better. */
  readonly score: number;
  /** Where the best passage of a long entry starts. */
  readonly start?: number;
}

export interface Hits {
  readonly best: readonly Hit[];
  readonly total: number;
}

export interface Scope {
  readonly tag?: string;
  /** How many of the best entries are needed. */
  readonly depth: number;
}

export function bestFirst(hits: Iterable<Hit>): Hit[] {
  return [...hits].toSorted((a, b) => b.score - a.score || b.id - a.id);
}

/** SQL for whether an entry has the tag bound to `:tag`, if one is. */
export function hasTag(id: string): string {
  return `(:tag IS NULL OR EXISTS (SELECT 1 FROM entry_tags WHERE tag = :tag AND entry_id = ${id}))`;
}
