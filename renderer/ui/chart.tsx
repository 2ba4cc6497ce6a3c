import type { ReactNode } from 'react';
import styles from './chart.module.css';
import { onDemand } from './on-demand.tsx';

export interface ChartPoint {
  /** Under the axis and in the tooltip. */
  readonly label: string;
  /** Nothing leaves a gap between bars, which a line bridges. */
  readonly value: number | undefined;
}

export interface ChartProps {
  readonly kind: 'bar' | 'line';
  /** What a screen reader says in place of the picture. */
  readonly label: string;
  /** Evenly spaced, so include the days that have no value. */
  readonly points: readonly ChartPoint[];
  /** A value in words, for the tooltip: "72.4 kg". */
  readonly describe?: (value: number) => string;
  readonly color?: string;
  readonly height?: number;
}

const Plot = onDemand(async () => (await import('./chart-plot.tsx')).Plot);

export const preloadCharts: () => Promise<void> = Plot.preload;

export function Chart({ height = 160, ...props }: ChartProps): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- drawn in place, to follow the theme
    <div role="img" aria-label={props.label} className={styles.chart} style={{ height }}>
      <Plot {...props} />
    </div>
  );
}
