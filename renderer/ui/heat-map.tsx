import type { ReactNode } from 'react';
import { type Day, daysBetween, mondayOf, shiftDay } from '#kit/days.ts';
import styles from './chart.module.css';
import { formatMonth, formatShortDay } from './format.ts';

const WEEKS = 53;
const STEP = 13;
const CELL = 11;
const TOP = 16;
const SHADES = 4;

interface HeatMapProps {
  /** What a screen reader says in place of the picture, so put the totals in it. */
  readonly label: string;
  readonly lastDay: Day;
  readonly values: ReadonlyMap<Day, number>;
  /** A day's value in words, for its tooltip. */
  readonly describe: (value: number) => string;
  readonly color?: string;
}

/** A year of days, a week to a column, darker where the value is higher. */
export function HeatMap({ label, lastDay, values, describe, color = 'var(--blue)' }: HeatMapProps): ReactNode {
  const first = shiftDay(mondayOf(lastDay), -7 * (WEEKS - 1));
  const days = Array.from({ length: daysBetween(first, lastDay) + 1 }, (_, index) => shiftDay(first, index));
  const highest = Math.max(...days.map((day) => values.get(day) ?? 0));
  return (
    // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- drawn in place, to follow the theme
    <svg role="img" aria-label={label} viewBox={`0 0 ${WEEKS * STEP} ${TOP + 7 * STEP}`} className={styles.heatMap}>
      {days.map((day, index) => {
        const value = values.get(day) ?? 0;
        const week = Math.floor(index / 7);
        return (
          <g key={day}>
            {day.endsWith('-01') && week < WEEKS - 1 && (
              <text x={week * STEP} y={10}>
                {formatMonth(day)}
              </text>
            )}
            <rect
              x={week * STEP}
              y={TOP + (index % 7) * STEP}
              width={CELL}
              height={CELL}
              rx={2.5}
              fill={value > 0 ? color : 'var(--pressed)'}
              fillOpacity={value > 0 ? Math.ceil((SHADES * value) / highest) / SHADES : 1}
            >
              <title>{`${formatShortDay(day)}: ${describe(value)}`}</title>
            </rect>
          </g>
        );
      })}
    </svg>
  );
}
