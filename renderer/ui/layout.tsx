import { clsx } from 'clsx';
import type { ComponentProps, CSSProperties, ReactNode } from 'react';
import styles from './layout.module.css';

interface FlexProps extends ComponentProps<'div'> {
  /** In pixels. */
  readonly gap?: number;
  readonly align?: CSSProperties['alignItems'];
  readonly justify?: CSSProperties['justifyContent'];
}

function Flex({ gap, align, justify, style, ...props }: FlexProps): ReactNode {
  return <div {...props} style={{ gap, alignItems: align, justifyContent: justify, ...style }} />;
}

export function Stack({ className, ...props }: FlexProps): ReactNode {
  return <Flex {...props} className={clsx(styles.stack, className)} />;
}

export function Row({ className, wrap, ...props }: FlexProps & { readonly wrap?: boolean }): ReactNode {
  return <Flex {...props} className={clsx(styles.row, wrap && styles.wrap, className)} />;
}

/** Equal columns, as many as fit at `min` pixels each. */
export function Columns({ min = 140, children }: { readonly min?: number; readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.columns} style={{ gridTemplateColumns: `repeat(auto-fit, minmax(${min}px, 1fr))` }}>
      {children}
    </div>
  );
}

export function Card({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div {...props} className={clsx(styles.card, className)} />;
}

/** Secondary text. */
export function Muted({ className, ...props }: ComponentProps<'span'>): ReactNode {
  return <span {...props} className={clsx(styles.muted, className)} />;
}
