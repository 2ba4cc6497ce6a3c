import type { ReactNode } from 'react';
import styles from './install.module.css';

export function ConfigText({ text }: { readonly text: string }): ReactNode {
  return <textarea readOnly aria-label="Config text" rows={12} wrap="off" className={styles.config} value={text} />;
}
