import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import labelStyles from './label.module.css';
import type { Tone } from './label.tsx';
import styles from './notice.module.css';

const ICONS: Readonly<Record<Tone, LucideIcon>> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  readonly tone?: Tone;
  readonly title?: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

export function Notice({ tone = 'neutral', title, actions, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={clsx(styles.notice, labelStyles[tone])} role={tone === 'danger' ? 'alert' : 'note'}>
      <Icon size={15} />
      <div className={styles.text}>
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  /** What to do next. */
  readonly children?: ReactNode;
  readonly actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <span className={styles.emblem}>
        <Icon size={22} strokeWidth={1.6} />
      </span>
      <strong>{title}</strong>
      {children && <div className={styles.advice}>{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
