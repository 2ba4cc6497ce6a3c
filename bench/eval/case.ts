import type { Attachment } from '#host/chat/attachments/attachment.ts';
import { dayOf, noonOf, shiftDay } from '#kit/common/days.ts';
import type { Step } from '#test/world.ts';

export type Kind = 'projects' | 'tasks' | 'habits' | 'logs' | 'snippets' | 'decks' | 'cards' | 'reviews' | 'files';

/**
 * The fields that a row must have, by the names in the `list_…` tools' results (`files` have `name` and `text`).
 * A pattern is tried on the field as text, `null` means that it is empty, and `any` stands for the whole row.
 */
export type Row = Readonly<Record<string, RegExp | string | number | boolean | null>>;

/**
 * A conversation on a fresh copy of the store in `data.ts`, and what must be true at its end. Any row that is added,
 * changed or deleted without being listed is a failure, so a case with only an `answer` must store nothing.
 */
export interface Case {
  /** One message, or several for a follow-up. `{site}` becomes the address of the pages in `web.ts`. */
  readonly say: string | readonly string[];
  /** Calls that add to the usual data first. */
  readonly given?: readonly Step[];
  /** Files that go with the first message. */
  readonly attach?: Attachment[];
  /** It has the servers in `guests.ts`, whose folder `{folder}` becomes. The user allows their calls. */
  readonly usesGuests?: boolean;
  /** Rows that must be new or changed, each a different one. */
  readonly stores?: Partial<Record<Kind, readonly Row[]>>;
  /** The kinds of which more may be stored, where the request leaves their number open. */
  readonly mayAlsoStore?: readonly Kind[];
  /** The one row of a kind that must be gone. The user allows a delete only in a case that has this. */
  readonly deletes?: Partial<Record<Kind, Row>>;
  /** What the reply to the last message must say. Receipts do not count. */
  readonly answer?: RegExp;
  /** Other outcomes that are as right, such as a walk logged as a habit and not as a workout. */
  readonly or?: readonly Outcome[];
}

export type Outcome = Pick<Case, 'stores' | 'mayAlsoStore' | 'deletes' | 'answer'>;

export function day(fromToday: number): string {
  return shiftDay(dayOf(new Date()), fromToday);
}

/** The first such day from today on, where Sunday is 0. */
function comingWeekday(weekday: number): string {
  return day((weekday - noonOf(day(0)).getDay() + 7) % 7);
}

export function times(count: number, row: Row): Row[] {
  return Array.from({ length: count }, () => row);
}

/** Said on a Friday, "Friday" may fairly mean today or a week on. */
export function on(weekday: number): RegExp {
  const first = comingWeekday(weekday);
  return new RegExp(first === day(0) ? `${first}|${day(7)}` : first);
}

export function task(say: Case['say'], ...tasks: Row[]): Case {
  return { say, stores: { tasks } };
}

export function log(say: Case['say'], ...logs: Row[]): Case {
  return { say, stores: { logs } };
}

/** A snippet or a note file is as right. Perch indexes a note file, so a snippet may come with it. */
export function noting(say: Case['say'], text: RegExp): Case {
  return {
    say,
    stores: { snippets: [{ any: text }] },
    or: [{ stores: { files: [{ text }] }, mayAlsoStore: ['snippets'] }],
  };
}
