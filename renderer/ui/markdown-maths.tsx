import 'katex/dist/katex.min.css';
import type { ReactNode } from 'react';
import rehypeKatex from 'rehype-katex';
import remarkMath from 'remark-math';
import { Prose } from './markdown-prose.tsx';
import type { MarkdownProps } from './markdown.tsx';

export function ProseWithMaths(props: MarkdownProps): ReactNode {
  return (
    <Prose
      {...props}
      remarkPlugins={[remarkMath]}
      rehypePlugins={[[rehypeKatex, { strict: false, maxSize: 20, errorColor: 'var(--danger)' }]]}
    />
  );
}
