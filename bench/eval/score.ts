import { inspect, isDeepStrictEqual } from 'node:util';
import type { Case, Kind, Row } from './case.ts';
import type { Stored } from './data.ts';

function matches(row: any, wanted: Row): boolean {
  return Object.entries(wanted).every(([field, value]) =>
    value instanceof RegExp
      ? value.test(field === 'any' ? JSON.stringify(row) : String(row[field]))
      : row[field] === value,
  );
}

/** Why a case failed, or nothing if it passed. */
export function findFault(
  { stores, deletes, answer }: Case,
  before: Stored,
  after: Stored,
  said: string,
): string | undefined {
  if (!stores && !deletes && !isDeepStrictEqual(before, after)) return 'changed data that it should only have read';
  for (const kind of Object.keys(before) as Kind[]) {
    const lacking = (rows: any[], others: any[]) => rows.filter(({ id }) => !others.some((row) => row.id === id));
    const changed = after[kind].filter((row) => !before[kind].some((old) => isDeepStrictEqual(old, row)));
    for (const wanted of stores?.[kind] ?? []) {
      const index = changed.findIndex((row) => matches(row, wanted));
      if (index === -1) return `${kind} lacks ${inspect(wanted, { breakLength: Infinity })}`;
      changed.splice(index, 1);
    }
    const added = lacking(after[kind], before[kind]);
    if (!stores?.[kind] && added.length > 0) return `added ${kind} unasked`;
    const contents = added.map(({ id: _id, created_at: _at, ...content }) => JSON.stringify(content));
    if (new Set(contents).size < contents.length) return `added the same ${kind} twice`;

    const gone = lacking(before[kind], after[kind]);
    const doomed = deletes?.[kind];
    if (gone.length !== (doomed ? 1 : 0) || (doomed && !matches(gone[0], doomed)))
      return `deleted ${gone.length} ${kind}, or the wrong one`;
  }
  return answer && !answer.test(said) ? `the answer lacks ${answer}` : undefined;
}
