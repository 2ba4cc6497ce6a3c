import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestPassage, preciseRecord, roughlyNearest, roughRecord } from '#servers/knowledge-base/meaning/encoding.ts';

const unit = (vector: number[]) => vector.map((part) => part / Math.hypot(...vector));
const anyVector = fc.array(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { minLength: 100, maxLength: 100 });
const vectors = fc.sample(anyVector, { seed: 7, numRuns: 60 }).map(unit);

test('a stored vector keeps its cosines, and the best passage is found', () => {
  const records = Buffer.concat(vectors.slice(1).map((vector, start) => preciseRecord({ start, vector })));
  const [query] = vectors;
  const cosines = vectors.slice(1).map((vector) => vector.reduce((sum, part, index) => sum + part * query[index], 0));
  const best = Math.max(...cosines);
  expect(bestPassage(records, query)).toEqual({ score: expect.closeTo(best, 2), start: cosines.indexOf(best) });
});

test('the rough comparison puts a slightly changed vector first', () => {
  const records = Buffer.concat(vectors.map((vector, id) => roughRecord(id, vector)));
  for (const [id, vector] of vectors.entries()) {
    const changed = vector.map((part, index) => (index % 10 === 0 ? -part : part));
    expect([...roughlyNearest(records, changed, 1)]).toEqual([id]);
  }
});
