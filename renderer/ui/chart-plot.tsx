import type { ReactNode } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, type TooltipContentProps, XAxis, YAxis } from 'recharts';
import { formatCount } from '#kit/wording.ts';
import styles from './chart.module.css';
import type { ChartProps } from './chart.tsx';

const MOST_DOTS = 45;
const axis = { axisLine: false, tickLine: false, tick: { fill: 'var(--text-muted)', fontSize: 11 } };

export function Plot({ kind, points, describe = formatCount, color = 'var(--blue)' }: ChartProps): ReactNode {
  const isBar = kind === 'bar';
  const hasDots = points.filter(({ value }) => value !== undefined).length <= MOST_DOTS;
  return (
    <ComposedChart responsive width="100%" height="100%" data={points} accessibilityLayer={false}>
      <CartesianGrid vertical={false} stroke="var(--separator)" />
      <XAxis {...axis} dataKey="label" height={22} minTickGap={28} />
      <YAxis
        {...axis}
        width={42}
        tickCount={4}
        allowDecimals={!isBar}
        domain={[isBar ? 0 : 'auto', 'auto']}
        tickFormatter={formatCount}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: 'var(--border)' }}
        content={<PointTip describe={describe} />}
      />
      {isBar ? (
        <Bar dataKey="value" fill={color} radius={[3, 3, 0, 0]} maxBarSize={28} isAnimationActive={false} />
      ) : (
        <Line
          dataKey="value"
          type="monotone"
          connectNulls
          stroke={color}
          strokeWidth={2}
          dot={hasDots && { r: 2, fill: color }}
          isAnimationActive={false}
        />
      )}
    </ComposedChart>
  );
}

function PointTip({
  label,
  payload,
  describe,
}: Partial<TooltipContentProps> & Pick<ChartProps, 'describe'>): ReactNode {
  const value = payload?.[0]?.value;
  if (typeof value !== 'number') return undefined;
  return (
    <div className={styles.tooltip}>
      {label}: <strong>{describe?.(value)}</strong>
    </div>
  );
}
