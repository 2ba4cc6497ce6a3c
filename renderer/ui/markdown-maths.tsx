import 'katex/dist/katex.min.css';
import type { ReactNode } from 'react';
import rehypeKatex from 'rehype-katex';
import remarkMath from 'remark-math';
import { Prose } from './markdown-prose.tsx';
import type { MarkdownProps } from './markdown.tsx';
import { doubleDollars } from './maths-delimiters.ts';

export function ProseWithMaths({ children, ...props }: MarkdownProps): ReactNode {
  return (
    <Prose
      {...props}
      remarkPlugins={[[remarkMath, { singleDollarTextMath: false }]]}
      rehypePlugins={[[rehypeKatex, { strict: false, maxSize: 20, errorColor: 'var(--danger)' }]]}
    >
      {doubleDollars(children)}
    </Prose>
  );
}
