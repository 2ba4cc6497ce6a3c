import { clip } from '../wording.ts';
import { type Heading, markdownHeadings, printedHeadings } from './headings.ts';
import { tokens } from './fold.ts';

const PAGE_GAP = '\n\n';
/** A form feed on a line of its own. */
const PAGE_BREAK = '\n\f\n';
const LONGEST_HEADING = 120;

/** Where the headings and pages of a text begin, in order. */
export interface Layout {
  readonly headings: readonly Heading[];
  readonly pageStarts?: readonly number[];
  /** The number printed on each page. */
  readonly pageLabels?: readonly string[];
}

export interface LaidOutText {
  readonly text: string;
  readonly layout: Layout;
}

export interface Bookmark {
  readonly title: string;
  /** Counted from 1. */
  readonly page: number;
}

/** A place in a text, as one would cite it. */
export interface Citation {
  readonly start: number;
  readonly heading?: string;
  /** Counted from 1, as a PDF viewer does. */
  readonly page?: number;
  /** The number printed on the page, where that is another. */
  readonly page_label?: string;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface PagedSource {
  readonly pages: readonly string[];
  readonly pageLabels?: readonly string[];
  readonly bookmarks?: readonly Bookmark[];
}

/** Markdown, or plain text whose headings are numbered, which may have page breaks. */
export function layOutText(text: string): LaidOutText {
  if (text.includes(PAGE_BREAK))
    return {
      text,
      layout: { headings: printedHeadings(text), pageStarts: startsOf(text.split(PAGE_BREAK), PAGE_BREAK) },
    };
  const marked = markdownHeadings(text);
  return { text, layout: { headings: marked.length > 0 ? marked : printedHeadings(text) } };
}

/** Joins the pages of a PDF. Its bookmarks are its headings, and without any, the lines that look like headings. */
export function layOutPages({ pages, pageLabels, bookmarks = [] }: PagedSource): LaidOutText {
  const pageStarts = startsOf(pages, PAGE_GAP);
  const text = pages.join(PAGE_GAP);
  const headings = bookmarks
    .map(({ title, page }) => ({
      title: title.replaceAll(/\s+/g, ' ').trim(),
      start: (pageStarts[page - 1] ?? 0) + findTitle(pages[page - 1] ?? '', title),
    }))
    .toSorted((a, b) => a.start - b.start);
  return { text, layout: { headings: headings.length > 0 ? headings : printedHeadings(text), pageStarts, pageLabels } };
}

/** A text that carries its own pages, so that they outlast an edit. `layOutText` finds them again. */
export function withPageBreaks(text: string, pageStarts?: readonly number[]): string {
  if (!pageStarts || text.includes(PAGE_BREAK)) return text;
  const ends = pageStarts.slice(1).map((start) => start - PAGE_GAP.length);
  return pageStarts.map((start, index) => text.slice(start, ends[index])).join(PAGE_BREAK);
}

function startsOf(pages: readonly string[], gap: string): number[] {
  let end = 0;
  return pages.map(({ length }) => (end += length + gap.length) - length - gap.length);
}

export function cite({ headings, pageStarts = [], pageLabels }: Layout, start: number): Citation {
  const heading = headings.findLast((each) => each.start <= start)?.title;
  const page = pageStarts.findLastIndex((pageStart) => pageStart <= start) + 1 || undefined;
  const label = page === undefined ? undefined : pageLabels?.[page - 1];
  return {
    start,
    heading: heading && clip(heading, LONGEST_HEADING),
    page,
    page_label: label && label !== String(page) ? label : undefined,
  };
}

/** The stretch around an offset that is all on one page and under one heading. */
export function spanAround({ text, layout }: LaidOutText, offset: number): Span {
  let [start, end] = [0, text.length];
  for (const edge of [...layout.headings.map((heading) => heading.start), ...(layout.pageStarts ?? [])]) {
    if (edge <= offset) start = Math.max(start, edge);
    else end = Math.min(end, edge);
  }
  return { start, end };
}

/** Where the line that prints a bookmark's title starts. The page may number the title, or wrap it. */
function findTitle(page: string, title: string): number {
  const wanted = foldedLetters(title);
  const lines = [...page.matchAll(/^.+/gm)].map(({ 0: line, index }) => ({ letters: foldedLetters(line), index }));
  const found =
    lines.find(({ letters }) => letters === wanted) ??
    lines.find(({ letters }) => letters.length > wanted.length / 2 && wanted.startsWith(letters)) ??
    lines.find(({ letters }) => letters.startsWith(wanted) || letters.endsWith(wanted));
  return found?.index ?? 0;
}

function foldedLetters(line: string): string {
  return tokens(line).join('').replaceAll(/\d/g, '');
}
