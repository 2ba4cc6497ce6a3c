import { setTimeout as sleep } from 'node:timers/promises';

// A batch holds the write lock for some tens of milliseconds.
const BATCH_ITEMS = 200;
const BATCH_SIZE = 400_000;
// Other processes try for the lock every 1 to 3 ms.
const PAUSE_MS = 4;

/** Groups items for short writes, and pauses after each group so that other writers get their turn. */
export async function* batches<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  sizeOf: (item: Item) => number,
  signal: AbortSignal,
  scale: number = 1,
): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  let size = 0;
  for await (const item of items) {
    batch.push(item);
    size += sizeOf(item);
    if (batch.length < BATCH_ITEMS * scale && size < BATCH_SIZE * scale) continue;
    yield batch;
    [batch, size] = [[], 0];
    await sleep(PAUSE_MS, undefined, { signal });
  }
  if (batch.length > 0) yield batch;
}
