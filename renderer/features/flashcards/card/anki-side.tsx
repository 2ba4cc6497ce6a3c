import { createElement, type CSSProperties, Fragment, type ReactNode, useMemo } from 'react';
import { onDemand } from '#ui/on-demand.tsx';
import styles from './card.module.css';
import type { FormulaProps } from './formula.tsx';
import { Media } from './media.tsx';

const Formula = onDemand<FormulaProps>(async () => (await import('./formula.tsx')).Formula);

/** A side that came from Anki. The server has cleaned it, and still only text, tags and a few styles are taken from it. */
export function AnkiSide({ html }: { readonly html: string }): ReactNode {
  const content = useMemo(() => childrenOf(new DOMParser().parseFromString(html, 'text/html').body), [html]);
  return <div className={styles.anki}>{content}</div>;
}

function childrenOf(parent: Element): ReactNode {
  return createElement(Fragment, undefined, ...[...parent.childNodes].map(toReact));
}

function toReact(node: Node): ReactNode {
  if (!(node instanceof HTMLElement)) return node.textContent;
  const tag = node.localName;
  if (tag === 'img' || tag === 'audio') return <Media name={node.getAttribute('src') ?? ''} />;
  if (tag === 'anki-mathjax') return <Formula tex={node.textContent} isBlock={node.hasAttribute('block')} />;
  if (tag === 'br' || tag === 'hr') return createElement(tag);
  if (
    !/^(div|span|[uo]l|li|t(able|body|[rdh])|pre|code|blockquote|details|summary|[abius]|su[bp]|small|mark|ruby|rt)$/.test(
      tag,
    )
  )
    return childrenOf(node);
  const link = node instanceof HTMLAnchorElement &&
    /^https?:/.test(node.protocol) && { href: node.href, title: node.href, target: '_blank', rel: 'noreferrer' };
  const span = node instanceof HTMLTableCellElement && { colSpan: node.colSpan, rowSpan: node.rowSpan };
  return createElement(tag, { style: styleOf(node), ...link, ...span }, childrenOf(node));
}

function styleOf({ style: { color, fontWeight, fontStyle, textDecoration } }: HTMLElement): CSSProperties {
  // The hue is the author's and the lightness is the theme's, so black text shows at night and yellow by day.
  const legible = `light-dark(oklch(from ${color} min(l, 0.48) c h), oklch(from ${color} max(l, 1 - l, 0.8) min(c, 0.14) h))`;
  return { color: color && legible, fontWeight, fontStyle, textDecoration };
}
