import type { Database } from '#kit/store/database.ts';
import { bestFirst, hasTag, type Hit } from '../search/hits.ts';

/*
 * An entry's vectors are one blob with a record for each passage: where it starts (uint32), the scale of
 * its parts (float32), and a signed byte for each part. That is a quarter of the size of floats, and ranks alike.
 */

const HEADER_BYTES = 8;
const NEAREST = 100;

export interface Embedder {
  readonly model: string;
  readonly dimensions: number;
}

export interface EmbeddedPassage {
  readonly start: number;
  readonly vector: readonly number[];
}

/** The model that made the stored vectors. */
export function currentEmbedder(db: Database): Embedder | undefined {
  return db.get<Embedder>('SELECT model, dimensions FROM embedder');
}

/** Vectors of two models cannot be compared, so a change of model starts again. */
export function switchEmbedder(db: Database, embedder: Embedder): void {
  const current = currentEmbedder(db);
  if (current?.model === embedder.model && current.dimensions === embedder.dimensions) return;
  db.run('INSERT OR REPLACE INTO embedder VALUES (1, :model, :dimensions)', embedder);
  db.run('DELETE FROM vectors');
  db.run('INSERT OR IGNORE INTO unembedded SELECT id FROM entries');
}

export function countUnembedded(db: Database): number {
  return db.count('SELECT count(*) FROM unembedded');
}

export function saveVectors(db: Database, id: number, passages: readonly EmbeddedPassage[]): void {
  if (db.run('DELETE FROM unembedded WHERE id = ?', id) === 0) return;
  db.run('INSERT OR REPLACE INTO vectors VALUES (?, ?)', id, Buffer.concat(passages.map(pack)));
}

/** The entries nearest to a query, and also those of `others` that have vectors. The score is the cosine of the best passage. */
export function similarities(
  db: Database,
  query: readonly number[],
  tag: string | undefined,
  others: readonly Hit[],
): Hit[] {
  const parts = Float32Array.from(query);
  const rows = db.raw.prepare<object, [number, Buffer]>(`SELECT id, passages FROM vectors WHERE ${hasTag('id')}`);
  const all: Hit[] = [];
  for (const [id, passages] of rows.raw().iterate({ tag })) all.push(bestPassage(id, passages, parts));
  const wanted = new Set(others.map(({ id }) => id));
  return bestFirst(all).filter(({ id }, rank) => rank < NEAREST || wanted.has(id));
}

function pack({ start, vector }: EmbeddedPassage): Buffer {
  const scale = Math.max(...vector.map(Math.abs)) / 127 || 1;
  const record = Buffer.alloc(HEADER_BYTES + vector.length);
  record.writeUInt32LE(start, 0);
  record.writeFloatLE(scale / (Math.hypot(...vector) || 1), 4);
  for (const [index, part] of vector.entries()) record.writeInt8(Math.round(part / scale), HEADER_BYTES + index);
  return record;
}

function bestPassage(id: number, records: Buffer, query: Float32Array): Hit {
  const bytes = new Int8Array(records.buffer, records.byteOffset, records.length);
  let best = { id, score: -1, start: 0 };
  for (let at = 0; at < records.length; at += HEADER_BYTES + query.length) {
    let product = 0;
    for (let index = 0; index < query.length; index++)
      product += (query[index] ?? 0) * (bytes[at + HEADER_BYTES + index] ?? 0);
    const score = product * records.readFloatLE(at + 4);
    if (score > best.score) best = { id, score, start: records.readUInt32LE(at) };
  }
  return best;
}
