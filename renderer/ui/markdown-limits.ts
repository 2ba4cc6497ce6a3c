const LONGEST_TEXT = 100_000;
const MOST_PAIRS_OF_MARKS = 10_000_000;

const PARAGRAPH_START = /\n(?=\r?\n| {0,3}[-*+] | {0,3}1\. )/;
const MARKS = /[*_~\]>]/g;

/** Parsing blocks the window, and its time grows with the square of the marks in a paragraph. */
export function isQuickToFormat(markdown: string): boolean {
  if (markdown.length > LONGEST_TEXT) return false;
  const pairs = markdown.split(PARAGRAPH_START).map((paragraph) => (paragraph.match(MARKS)?.length ?? 0) ** 2);
  return pairs.reduce((sum, more) => sum + more, 0) <= MOST_PAIRS_OF_MARKS;
}
