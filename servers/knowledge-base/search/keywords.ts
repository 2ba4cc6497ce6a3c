import type { Database } from '#kit/store/database.ts';
import { either, expression, without } from './expression.ts';
import { FIRST_SECTION_ROW, firstSection, ROWS_PER_ENTRY } from './index-rows.ts';
import type { Operand } from './query.ts';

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

// The weights are for the title, the tags and front matter, and the text.
const SCORE = '-bm25(search, 3, 2, 1)';
const ENTRY_OF_SECTION = `(rowid - ${FIRST_SECTION_ROW}) / ${ROWS_PER_ENTRY}`;

export function hasTag(id: string): string {
  return `(:tag IS NULL OR EXISTS (SELECT 1 FROM entry_tags WHERE tag = :tag AND entry_id = ${id}))`;
}

const ENTRY_ROWS = `FROM search WHERE search MATCH :match AND rowid < ${FIRST_SECTION_ROW} AND ${hasTag('search.rowid')}`;

/** The entries that satisfy an operand. */
export function matchAll(db: Database, operand: Operand, scope: Scope): Hits {
  return rankMatches(db, expression(operand), scope);
}

/** The entries that hold any of the operands and none of the excluded ones. */
export function matchAny(db: Database, operands: readonly Operand[], excluded: readonly Operand[], scope: Scope): Hits {
  if (operands.length === 0) return { best: [], total: 0 };
  return rankMatches(db, without(either(operands.map(expression)), excluded), scope);
}

/** For a query of symbols alone, such as `->` or an emoji, which the index does not hold. Newest first. */
export function matchLiterally(db: Database, text: string, { tag, depth }: Scope): Hits {
  const best = db.all<Hit>(
    `SELECT id, 1 AS score FROM entries
     WHERE ${hasTag('entries.id')} AND (SELECT instr(title, :text) OR instr(content, :text) FROM texts WHERE id = entries.id)
     ORDER BY id DESC LIMIT :depth + 1`,
    { text, tag, depth },
  );
  return { best, total: best.length };
}

/** Where the first section of a long entry that holds any of the operands starts. */
export function firstSectionWith(db: Database, id: number, operands: readonly Operand[]): number | undefined {
  if (operands.length === 0) return undefined;
  return db.value<number>(
    `SELECT rowid % ${ROWS_PER_ENTRY} FROM search
     WHERE search MATCH :match AND rowid >= ${firstSection(':id')} AND rowid < ${firstSection(':id + 1')} LIMIT 1`,
    { match: either(operands.map(expression)), id: BigInt(id) },
  );
}

function rankMatches(db: Database, match: string, { tag, depth }: Scope): Hits {
  const bindings = { match, tag, depth };
  const entries = db.all<Hit>(
    `SELECT rowid AS id, ${SCORE} AS score ${ENTRY_ROWS} ORDER BY score DESC, id DESC LIMIT :depth`,
    bindings,
  );
  if (entries.length === 0) return { best: [], total: 0 };
  // A section can satisfy NOT while its entry does not.
  const entryMatches = match.includes(' NOT ') ? `id IN (SELECT rowid ${ENTRY_ROWS})` : 'true';
  const sections = db.all<Hit>(
    `WITH sections AS MATERIALIZED (
       SELECT ${ENTRY_OF_SECTION} AS id, rowid % ${ROWS_PER_ENTRY} AS start, ${SCORE} AS score
       FROM search WHERE search MATCH :match AND rowid >= ${FIRST_SECTION_ROW})
     SELECT id, start, max(score) AS score FROM sections WHERE ${hasTag('id')} AND ${entryMatches}
     GROUP BY id ORDER BY score DESC, id DESC LIMIT :depth`,
    bindings,
  );
  const byEntry = new Map(entries.map((hit) => [hit.id, hit]));
  for (const section of sections)
    byEntry.set(section.id, { ...section, score: Math.max(section.score, byEntry.get(section.id)?.score ?? 0) });
  return {
    best: bestFirst(byEntry.values()).slice(0, depth),
    total: entries.length < depth ? entries.length : db.count(`SELECT count(*) ${ENTRY_ROWS}`, bindings),
  };
}

export function bestFirst<Scored extends Hit>(hits: Iterable<Scored>): Scored[] {
  return [...hits].toSorted((a, b) => b.score - a.score || b.id - a.id);
}
