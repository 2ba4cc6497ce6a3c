import 'katex/dist/katex.min.css';
import { render } from 'katex';
import type { ReactNode } from 'react';

export interface FormulaProps {
  readonly tex: string;
  readonly isBlock: boolean;
}

export function Formula({ tex, isBlock }: FormulaProps): ReactNode {
  const options = {
    displayMode: isBlock,
    throwOnError: false,
    strict: false,
    maxSize: 20,
    errorColor: 'var(--danger)',
  };
  return <span ref={(element) => (element ? render(tex, element, options) : undefined)} />;
}
