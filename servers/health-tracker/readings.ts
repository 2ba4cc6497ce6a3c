import type { Day } from '#kit/common/days.ts';
import { sum } from '#kit/common/sum.ts';
import type { Database } from '#kit/server/store/database.ts';
import { BODY_METRICS, bodyColumnOf, describeReading, isCount, type Reading, STEPS, storedMetrics } from './metrics.ts';
import { AMOUNTS } from './amounts.ts';
import type { Period } from './period.ts';
import { round } from './units.ts';

/** One day's figure: the total of a count, or the average of any other readings. */
interface DailyFigure {
  readonly date: Day;
  readonly value: number;
  readonly diastolic: number | null;
  readonly readings: number;
}

export interface Series {
  readonly metric: string;
  readonly unit?: string;
  readonly is_count: boolean;
  readonly days: readonly DailyFigure[];
}

const DAY_TOTAL = 'total:';

/** The origin of a count that a file gives for a whole day. */
export function dayTotalOrigin(source: string, metric: string, date: Day): string {
  return `${DAY_TOTAL}${source}:${metric}:${date}`;
}

export function isDayTotal({ origin }: { readonly origin?: string }): boolean {
  return origin?.startsWith(DAY_TOTAL) ?? false;
}

const IN_PERIOD = 'date BETWEEN :from AND :to';
const AVERAGES = `
  SELECT date, round(avg(value), 3) AS value, round(avg(diastolic), 3) AS diastolic, count(*) AS readings
  FROM logs WHERE metric = :metric AND ${IN_PERIOD} GROUP BY date`;
// An imported count is the whole day's, so it is never added to what was logged by hand or came from another file.
const TOTALS = `
  SELECT date, round(max(total), 3) AS value, NULL AS diastolic, sum(readings) AS readings FROM (
    SELECT date, sum(value) AS total, count(*) AS readings FROM logs
    WHERE metric = :metric AND ${IN_PERIOD} GROUP BY date, iif(origin GLOB '${DAY_TOTAL}*', origin, NULL)
  ) GROUP BY date`;

function seriesOf(db: Database, metric: string, period: Period): Series {
  const column = bodyColumnOf(metric);
  if (column) {
    const days = db.all<DailyFigure>(
      `SELECT date, round(avg(${column}), 3) AS value, NULL AS diastolic, count(*) AS readings FROM logs
       WHERE type = 'measurement' AND ${IN_PERIOD} AND ${column} IS NOT NULL GROUP BY date`,
      period,
    );
    return { metric, unit: AMOUNTS[column].unit, is_count: false, days };
  }
  const unit =
    db.value<string | null>('SELECT unit FROM logs WHERE metric = ? ORDER BY date DESC, id DESC LIMIT 1', metric) ??
    undefined;
  const is_count = isCount(metric, unit);
  return { metric, unit, is_count, days: db.all(is_count ? TOTALS : AVERAGES, { metric, ...period }) };
}

/** The daily figures of every metric that has any in the period. */
export function everySeries(db: Database, period: Period): Series[] {
  return [...Object.keys(BODY_METRICS), ...storedMetrics(db)]
    .map((metric) => seriesOf(db, metric, period))
    .filter(({ days }) => days.length > 0);
}

/** The average of the days that have a figure, to the precision that the metric is read in. */
export function averageDay({ metric, unit, days }: Series): Reading {
  const lows = days.flatMap(({ diastolic }) => diastolic ?? []);
  const decimals = metric === STEPS || lows.length > 0 ? 0 : days.length === 1 ? 3 : 2;
  return {
    metric,
    value: round(sum(days.map(({ value }) => value)) / days.length, decimals),
    diastolic: lows.length > 0 ? round(sum(lows) / lows.length, decimals) : undefined,
    unit,
  };
}

export interface MetricReport extends Reading {
  /** The same figure in words, such as "7 h 30 min". */
  readonly text: string;
  readonly figure: 'total' | 'average' | 'daily average';
  readonly readings: number;
  readonly days?: number;
  readonly total?: number;
}

/** Each metric's figure for one day, or its daily average over a longer period. */
export function reportMetrics(db: Database, period: Period): MetricReport[] {
  return everySeries(db, period).map((series) => {
    const { is_count, days } = series;
    const average = averageDay(series);
    const report = { ...average, text: describeReading(average), readings: sum(days.map(({ readings }) => readings)) };
    if (period.from === period.to) return { ...report, figure: is_count ? 'total' : 'average' };
    const total = is_count ? round(sum(days.map(({ value }) => value))) : undefined;
    return { ...report, figure: 'daily average', days: days.length, total };
  });
}
