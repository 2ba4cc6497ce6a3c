const HIGHLIGHT = 'knowledge-match';
const MOST_HIGHLIGHTS = 1000;

/** Marks these words wherever `root` shows them, without touching its elements. Returns the function that unmarks them. */
export function highlight(root: Element, words: readonly string[]): () => void {
  function mark(): void {
    const ranges = findRanges(root, words);
    CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
    showRichest(ranges);
  }
  mark();
  // The formatter loads on first use, and then replaces the plain text.
  const observer = new MutationObserver(mark);
  observer.observe(root, { childList: true, subtree: true });
  return () => {
    observer.disconnect();
    CSS.highlights.delete(HIGHLIGHT);
  };
}

function wholeWord(word: string): string {
  const escaped = word.replaceAll(/[$()*+.?[\\\]^{|}/]/g, '\\$&');
  return /^[a-z]/i.test(word) ? String.raw`(?<!\p{sc=Latin})${escaped}(?!\p{sc=Latin})` : escaped;
}

function findRanges(root: Node, words: readonly string[]): Range[] {
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(wholeWord).join('|'), 'gu');
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: word, index } of (node.nodeValue ?? '').matchAll(pattern)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (ranges.push(range) === MOST_HIGHLIGHTS) return ranges;
    }
  }
  return ranges;
}

/** Scrolls to the paragraph with the most different words, unless it shows already. */
function showRichest(ranges: readonly Range[]): void {
  const byParagraph = [
    ...Map.groupBy(ranges, (range) => range.startContainer.parentElement?.closest('p, li, pre, td')).values(),
  ];
  const variety = byParagraph.map((group) => new Set(group.map((range) => range.toString().toLowerCase())).size);
  const range = byParagraph[variety.indexOf(Math.max(...variety))]?.[0];
  const top = range?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight * 0.8)
    range?.startContainer.parentElement?.closest('[tabindex]')?.scrollBy(0, top - innerHeight / 3);
}
