import { inspect, isDeepStrictEqual } from 'node:util';
import type { Case, Kind, Outcome, Row } from './case.ts';
import type { Stored } from './data.ts';

/** Their rows hold counts, streaks or schedules, which change when another kind does. */
const DERIVED: readonly Kind[] = ['projects', 'habits', 'decks', 'cards'];

function matches(row: any, wanted: Row): boolean {
  return Object.entries(wanted).every(([field, value]) =>
    value instanceof RegExp
      ? value.test(field === 'any' ? JSON.stringify(row) : String(row[field]))
      : (row[field] ?? null) === value,
  );
}

/** Why a case failed, or nothing if it passed. */
export function findFault(each: Case, before: Stored, after: Stored, said: string): string | undefined {
  const faults = [each, ...(each.or ?? [])].map((outcome) => {
    // The knowledge base indexes note files by itself, so their entries count only where a case asks for them.
    const isCounted = (row: any) =>
      row.source_type !== 'file' || outcome.stores?.snippets?.some((wanted) => matches(row, wanted));
    const counted = (stored: Stored) => ({ ...stored, snippets: stored.snippets.filter(isCounted) });
    return faultIn(outcome, counted(before), counted(after), said);
  });
  return faults.includes(undefined) ? undefined : faults[0];
}

function faultIn({ stores, mayAlsoStore, deletes, answer }: Outcome, before: Stored, after: Stored, said: string) {
  if (!stores && !deletes && !isDeepStrictEqual(before, after)) return 'changed data that it should only have read';
  for (const kind of Object.keys(before) as Kind[]) {
    const lacks = (rows: any[], { id }: any) => !rows.some((row) => row.id === id);
    // A task shows its project's name, which changes when the project is renamed.
    const isSame = (a: any, b: any) => isDeepStrictEqual({ ...a, project: '' }, { ...b, project: '' });
    const changed = after[kind].filter((row) => !before[kind].some((old) => isSame(old, row)));
    for (const wanted of stores?.[kind] ?? []) {
      const index = changed.findIndex((row) => matches(row, wanted));
      if (index === -1) return `${kind} lacks ${inspect(wanted, { breakLength: Infinity })}`;
      changed.splice(index, 1);
    }
    const unasked = changed.filter((row) => lacks(before[kind], row) || !DERIVED.includes(kind));
    if (unasked.length > 0 && !mayAlsoStore?.includes(kind)) return `stored ${kind} unasked`;

    const gone = before[kind].filter((row) => lacks(after[kind], row));
    const doomed = deletes?.[kind];
    if (gone.length !== (doomed ? 1 : 0) || (doomed && !matches(gone[0], doomed)))
      return `deleted ${gone.length} ${kind}, or the wrong one`;
  }
  return answer && !answer.test(said) ? `the answer lacks ${answer}` : undefined;
}
