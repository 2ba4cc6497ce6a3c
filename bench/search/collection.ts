import { readFileSync } from 'node:fs';
import path from 'node:path';

const DEPTH = 10;

export interface Collection {
  readonly documents: readonly { id: string; title: string; text: string }[];
  readonly queries: readonly { id: string; text: string }[];
  /** The grade of each relevant document, by query. */
  readonly judgments: ReadonlyMap<string, ReadonlyMap<string, number>>;
}

/** Reads `corpus.jsonl`, `queries.jsonl` and `qrels.tsv`. */
export function readCollection(folder: string): Collection {
  const lines = (name: string) => readFileSync(path.join(folder, name), 'utf8').trim().split('\n');
  const judgments = new Map<string, Map<string, number>>();
  for (const [query, document, grade] of lines('qrels.tsv')
    .slice(1)
    .map((line) => line.split('\t')))
    judgments.set(query, (judgments.get(query) ?? new Map()).set(document, Number(grade)));
  return {
    documents: lines('corpus.jsonl').map((line) => JSON.parse(line)),
    queries: lines('queries.jsonl').map((line) => JSON.parse(line)),
    judgments,
  };
}

/** Mean nDCG@10, where `search` gives document ids, best first. */
export async function meanNdcg(
  { queries, judgments }: Collection,
  search: (query: string, limit: number) => string[] | Promise<string[]>,
): Promise<number> {
  const gain = (grades: number[]) =>
    grades.slice(0, DEPTH).reduce((sum, grade, rank) => sum + grade / Math.log2(rank + 2), 0);
  let sum = 0;
  for (const { id, text } of queries) {
    const grades = judgments.get(id)!;
    const found = await search(text, DEPTH);
    sum +=
      gain(found.map((document) => grades.get(document) ?? 0)) / gain([...grades.values()].toSorted((a, b) => b - a));
  }
  return sum / queries.length;
}
