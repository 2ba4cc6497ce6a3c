import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import styles from './label.module.css';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';

interface BadgeProps {
  readonly tone?: Tone;
  readonly icon?: LucideIcon;
  readonly children: ReactNode;
}

/** A count or a state. */
export function Badge({ tone = 'neutral', icon: Icon, children }: BadgeProps): ReactNode {
  return (
    <span className={clsx(styles.badge, styles[tone])}>
      {Icon && <Icon size={11} strokeWidth={2.4} />}
      {children}
    </span>
  );
}

interface TagProps {
  /** Makes the tag a filter that can be switched on and off. */
  readonly onPress?: () => void;
  readonly isSelected?: boolean;
  readonly children: ReactNode;
}

export function Tag({ onPress, isSelected = false, children }: TagProps): ReactNode {
  if (!onPress) return <span className={styles.tag}>{children}</span>;
  return (
    <Aria.ToggleButton isSelected={isSelected} onChange={onPress} className={styles.tag}>
      {children}
    </Aria.ToggleButton>
  );
}

interface StatProps {
  readonly label: string;
  readonly value: ReactNode;
  readonly detail?: ReactNode;
}

/** One figure. Lay several out with `Columns`. */
export function Stat({ label, value, detail }: StatProps): ReactNode {
  return (
    <dl className={styles.stat}>
      <dt>{label}</dt>
      <dd className={styles.figure}>{value}</dd>
      {detail && <dd>{detail}</dd>}
    </dl>
  );
}
