/*
 * Each passage's vector is stored twice, in records of fixed size that are joined into one blob for each entry.
 * The precise record has where the passage starts (uint32), a scale (float32), and a signed byte for each part.
 * The rough record has the entry's id (uint32) and one bit for the sign of each part.
 */

const PRECISE_HEADER = 8;
const BITS_PER_WORD = 32;

export interface EmbeddedPassage {
  readonly start: number;
  readonly vector: readonly number[];
}

export function preciseRecord({ start, vector }: EmbeddedPassage): Buffer {
  const step = Math.max(...vector.map(Math.abs)) / 127 || 1;
  const record = Buffer.alloc(PRECISE_HEADER + vector.length);
  record.writeUInt32LE(start, 0);
  record.writeFloatLE(step / (Math.hypot(...vector) || 1), 4);
  for (const [index, part] of vector.entries()) record.writeInt8(Math.round(part / step), PRECISE_HEADER + index);
  return record;
}

export function roughRecord(id: number, vector: readonly number[]): Uint8Array {
  return new Uint8Array(Int32Array.of(id, ...signs(vector)).buffer);
}

/** The cosine of the passage that is nearest to a query of unit length, and where it starts. */
export function bestPassage(records: Buffer, query: readonly number[]): { score: number; start: number } {
  const bytes = new Int8Array(records.buffer, records.byteOffset, records.length);
  let best = { score: -1, start: 0 };
  for (let at = 0; at < records.length; at += PRECISE_HEADER + query.length) {
    let product = 0;
    for (let index = 0; index < query.length; index++)
      product += (query[index] ?? 0) * (bytes[at + PRECISE_HEADER + index] ?? 0);
    const score = product * records.readFloatLE(at + 4);
    if (score > best.score) best = { score, start: records.readUInt32LE(at) };
  }
  return best;
}

/** The ids of about `limit` entries that have a passage whose signs differ least from the query's. */
export function roughlyNearest(records: Buffer, query: readonly number[], limit: number): Set<number> {
  const words = new Int32Array(records.buffer, records.byteOffset, records.length / Int32Array.BYTES_PER_ELEMENT);
  const wanted = signs(query);
  const idsByDistance = Array.from({ length: query.length + 1 }, (): number[] => []);
  for (let at = 0; at < words.length; at += wanted.length + 1) {
    let distance = 0;
    for (let index = 0; index < wanted.length; index++)
      distance += countBits((wanted[index] ?? 0) ^ (words[at + 1 + index] ?? 0));
    idsByDistance[distance]?.push(words[at] ?? 0);
  }
  const nearest = new Set<number>();
  for (const ids of idsByDistance) for (const id of ids) if (nearest.add(id).size >= limit) return nearest;
  return nearest;
}

function signs(vector: readonly number[]): Int32Array {
  return Int32Array.from({ length: Math.ceil(vector.length / BITS_PER_WORD) }, (_, word) =>
    vector
      .slice(word * BITS_PER_WORD, (word + 1) * BITS_PER_WORD)
      .reduce((bits, part) => (bits << 1) | Number(part > 0), 0),
  );
}

// Adds neighbouring bits, then pairs, then nibbles, all within the word.
function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55_55_55_55);
  const nibbles = (pairs & 0x33_33_33_33) + ((pairs >>> 2) & 0x33_33_33_33);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f_0f_0f_0f, 0x01_01_01_01) >>> 24;
}
