import { type Element, isHeading, tags } from './tree.ts';

/** Less prose than this is an introduction or a question, and what follows it belongs to the content. */
export const SHORT_TEXT = 600;
/** Text shorter than this is a label, a date or a button more often than a sentence. */
const SHORTEST_SENTENCE = 40;
/** Short text in these is data, and so still content. */
const DATA_HOLDERS = tags('td th li dt dd');
const WIDE_CHARACTERS = /[\u3040-\u9FFF\uAC00-\uD7AF]/g;

export function collapse(text: string): string {
  return text.replaceAll(/\s+/g, ' ').trim();
}

export function proseIn(elements: readonly Element[]): number {
  return elements.reduce((sum, { prose }) => sum + prose, 0);
}

/** Fills in the sizes of an element and of everything inside it. */
export function measure(element: Element, isInLink: boolean = false): void {
  const isLinked = isInLink || isLink(element);
  let ownSize = 0;
  let ownLinked = 0;
  element.size = element.linked = element.prose = 0;
  for (const child of element.children) {
    if (typeof child === 'string') {
      const size = sizeOf(child);
      ownSize += size;
      if (isLinked) ownLinked += size;
      continue;
    }
    measure(child, isLinked);
    if (child.isBlock) {
      element.size += child.size;
      element.linked += child.linked;
      element.prose += child.prose;
    } else {
      ownSize += child.size;
      ownLinked += child.linked;
    }
  }
  element.size += ownSize;
  element.linked += ownLinked;
  element.ownProse = element.isBlock ? proseOf(element, ownSize, ownLinked) : 0;
  element.prose += element.ownProse;
}

// A heading that links to itself is still a heading.
function isLink({ tag, attributes: { href }, parent }: Element): boolean {
  return tag === 'a' && href !== undefined && !(href.startsWith('#') && parent && isHeading(parent));
}

/** A Chinese, Japanese or Korean character says about as much as two or three Latin letters. */
function sizeOf(text: string): number {
  const trimmed = text.trim();
  return trimmed === '' ? 0 : collapse(trimmed).length + (trimmed.match(WIDE_CHARACTERS)?.length ?? 0) * 1.5;
}

function proseOf(element: Element, size: number, linked: number): number {
  const plain = size - linked;
  if (element.tag === 'pre') return size;
  if (isHeading(element) || linked > plain * 2) return 0;
  if (plain >= SHORTEST_SENTENCE) return plain;
  if (element.children.some((child) => typeof child !== 'string' && child.tag === 'math')) return plain;
  return DATA_HOLDERS.has(element.tag) || element.tag === 'p' ? plain / 2 : 0;
}
