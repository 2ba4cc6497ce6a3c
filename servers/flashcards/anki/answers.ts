import { millisecondsInDay } from 'date-fns/constants';
import { dayOf, noonOf, shiftDay } from '#kit/common/days.ts';
import { UserError } from '#kit/common/errors.ts';
import type { Database } from '#kit/server/store/database.ts';
import { formatCount } from '#kit/common/wording.ts';
import { AGAIN_BUTTON, type PackedAnswer } from '../histories.ts';
import { DAY_START_HOUR, type ReviewKind, reviewKinds } from '../scheduling/schedule.ts';
import { LONGEST_INTERVAL } from '../scheduling/sm2.ts';

const MOST_ANSWERS = 5_000_000;
const ANSWERS_PER_READ = 10_000;

export const AnswerType = { learning: 0, review: 1, relearning: 2, early: 3 } as const;

type Columns = Record<'id' | 'cid' | 'ease' | 'type' | 'ivl' | 'lastIvl' | 'factor' | 'time', number[]>;

// Parsing a JSON array for each column is several times quicker than having the driver build the rows.
const SELECT_ANSWERS = `
  SELECT ${['id', 'cid', 'ease', 'type', 'ivl', 'lastIvl', 'factor', 'time']
    .map((column) => `json_group_array(CAST(${column} AS INTEGER)) AS ${column}`)
    .join()}
  FROM (SELECT * FROM revlog WHERE ease BETWEEN 0 AND 4 AND id >= ? AND id < 1e14 ORDER BY id LIMIT ${ANSWERS_PER_READ})`;

/** The answers in Anki's `revlog`: by card, oldest first. */
export function readHistories(db: Database): Map<number, PackedAnswer[]> {
  if (db.count('SELECT count(*) FROM revlog') > MOST_ANSWERS)
    throw new UserError(
      `One import takes up to ${formatCount(MOST_ANSWERS)} reviews. Export from Anki one deck at a time.`,
    );
  const histories = new Map<number, PackedAnswer[]>();
  // The answers come in order of time, so each day is worked out once.
  let day = 0;
  let dayEnd = -Infinity;
  for (const { id, cid, ease, type, ivl, lastIvl, factor, time } of readColumns(db)) {
    id.forEach((at, row) => {
      if (at >= dayEnd) {
        const date = dayOf(new Date(at), DAY_START_HOUR);
        day = Date.parse(date) / millisecondsInDay;
        dayEnd = noonOf(shiftDay(date, 1)).setHours(DAY_START_HOUR);
      }
      const history = histories.get(cid[row] ?? 0) ?? [];
      history.push([
        at,
        day,
        reviewKinds.indexOf(kindOf(type[row], history)),
        ease[row] ?? 0,
        type[row] ?? 0,
        ivl[row] ?? 0,
        Math.min(lastIvl[row] ?? 0, LONGEST_INTERVAL),
        factor[row] ?? 0,
        Math.min(Math.max(time[row] ?? 0, 0), millisecondsInDay),
      ]);
      if (history.length === 1) histories.set(cid[row] ?? 0, history);
    });
  }
  return histories;
}

function* readColumns(db: Database): Generator<Columns> {
  for (let from = 0; ;) {
    const texts = Object.entries(db.one<Record<keyof Columns, string>>(SELECT_ANSWERS, from));
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- written by json_group_array
    const columns = Object.fromEntries(texts.map(([name, json]) => [name, JSON.parse(json)])) as Columns;
    const last = columns.id.at(-1);
    if (last === undefined) return;
    yield columns;
    from = last + 1;
  }
}

/** Learning that follows a review means that the card was reset. */
function kindOf(type: number | undefined, earlier: readonly PackedAnswer[]): ReviewKind {
  if (type !== AnswerType.learning) return type === AnswerType.review ? 'due' : 'early';
  const previous = earlier.findLast(({ 3: button }) => button >= AGAIN_BUTTON);
  return previous === undefined || reviewKinds[previous[2]] === 'due' ? 'new' : 'early';
}
