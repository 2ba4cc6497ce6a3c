import { clsx } from 'clsx';
import { type ReactNode, useId } from 'react';
import styles from './page.module.css';

/** The scrolling column that holds a screen, or the detail side of a `SplitView`. */
export function PageBody({ wide, children }: { readonly wide?: boolean; readonly children: ReactNode }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a page of plain text must scroll by keyboard
    <div className={styles.scroller} tabIndex={0}>
      <div className={clsx(styles.body, wide && styles.wide)}>{children}</div>
    </div>
  );
}

interface HeadingProps {
  readonly title: ReactNode;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
}

/** A screen's one `h1`. */
export function PageHeader({ title, description, actions }: HeadingProps): ReactNode {
  return (
    <header className={styles.header}>
      <div className={styles.titles}>
        <h1>{title}</h1>
        {description && <div className={styles.description}>{description}</div>}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </header>
  );
}

export function Section({ title, description, actions, children }: HeadingProps & { children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className={styles.section} aria-labelledby={id}>
      <div className={styles.sectionHeader}>
        <h2 id={id}>{title}</h2>
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
      {description && <div className={styles.description}>{description}</div>}
      {children}
    </section>
  );
}

interface SplitViewProps {
  /** Names the list side for screen readers. */
  readonly label: string;
  /** Stays above the list as it scrolls: a search field, a New button. */
  readonly toolbar?: ReactNode;
  readonly list: ReactNode;
  readonly listWidth?: number;
  /** The detail side, usually a `PageBody`. */
  readonly children: ReactNode;
}

export function SplitView({ label, toolbar, list, listWidth = 240, children }: SplitViewProps): ReactNode {
  return (
    <div className={styles.split}>
      <nav className={styles.pane} aria-label={label} style={{ width: listWidth }}>
        {toolbar && <div className={styles.toolbar}>{toolbar}</div>}
        <div className={styles.paneList}>{list}</div>
      </nav>
      <div className={styles.detail}>{children}</div>
    </div>
  );
}
