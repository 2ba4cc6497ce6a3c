import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { sum } from '#kit/common/sum.ts';
import { extract } from '#kit/outside/web/html/extract.ts';
import { median, type Suite } from '../suite.ts';

const ROUNDS = 3;
export const PEER = 'Readability on linkedom';

export interface Article {
  readonly id: string;
  readonly url: URL;
  readonly html: string;
  readonly truth: string;
}

/** The pages of Scrapinghub's article-extraction-benchmark, in the order of their ids. */
export function loadArticles(data: string): Article[] {
  const folder = path.join(data, 'articles');
  const truths = JSON.parse(readFileSync(path.join(folder, 'ground-truth.json'), 'utf8'));
  return Object.keys(truths)
    .toSorted()
    .map((id) => ({
      id,
      url: new URL(truths[id].url),
      html: gunzipSync(readFileSync(path.join(folder, 'html', `${id}.html.gz`))).toString(),
      truth: truths[id].articleBody,
    }));
}

function shingles(text: string): Map<string, number> {
  const tokens = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const counts = new Map<string, number>();
  for (let start = 0; start < Math.max(tokens.length - 3, Math.min(tokens.length, 1)); start++) {
    const shingle = tokens.slice(start, start + 4).join(' ');
    counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return counts;
}

/** Precision and recall over runs of four words. Either is NaN when there is nothing to divide by. */
export function compare(text: string, truth: string) {
  const [found, wanted] = [shingles(text), shingles(truth)];
  const shared = sum([...found].map(([shingle, count]) => Math.min(count, wanted.get(shingle) ?? 0)));
  return { precision: shared / sum([...found.values()]), recall: shared / sum([...wanted.values()]) };
}

/** The benchmark's own measure: the F1 of the mean precision and the mean recall. */
export function f1(articles: readonly Article[], read: (article: Article) => string): number {
  const pages = articles.map((article) => compare(read(article), article.truth));
  const mean = (key: 'precision' | 'recall') => {
    const values = pages.map((page) => page[key]).filter((value) => !Number.isNaN(value));
    return sum(values) / values.length;
  };
  return 2 / (1 / mean('precision') + 1 / mean('recall'));
}

function cpuMsPerPage(articles: readonly Article[], read: (article: Article) => unknown): number {
  const before = process.cpuUsage();
  for (const article of articles) read(article);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / articles.length;
}

const perch = ({ html, url }: Article) => extract(html, url, 'text').text;
const readability = ({ html }: Pick<Article, 'html'>) => new Readability(parseHTML(html).document).parse();

// Readability's own text runs blocks together, which would cost it words.
export function readabilityText(article: Pick<Article, 'html'>): string {
  const spaced = (readability(article)?.content ?? '').replaceAll(
    /<\/(?:p|div|h\d|li|t[dh]|blockquote|figcaption)>|<br/g,
    ' $&',
  );
  return parseHTML(`<html><body>${spaced}</body></html>`).document.body.textContent;
}

export const run: Suite = async ({ data }) => {
  if (data === undefined) return [];
  const articles = loadArticles(data);
  const score = {
    measure: `Extraction F1 (${articles.length} pages)`,
    value: f1(articles, perch),
    unit: 'score' as const,
    peer: { name: PEER, value: f1(articles, readabilityText) },
    target: { atLeast: 0.98 },
  };
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: cpuMsPerPage(articles, perch),
    theirs: cpuMsPerPage(articles, readability),
  }));
  return [
    score,
    {
      measure: 'CPU per page',
      value: median(rounds.map(({ ours }) => ours)),
      unit: 'ms',
      peer: { name: PEER, value: median(rounds.map(({ theirs }) => theirs)) },
      target: { ratioAtMost: 0.75 },
    },
  ];
};
