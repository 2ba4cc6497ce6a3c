import { Decompress } from 'fzstd';

const FRAME_MAGIC = 0xfd_2f_b5_28;
const RUN_BLOCK = 1;
/** The decoder allocates a frame's window and shifts it at every block. Anki's is 2 MB. */
const LARGEST_WINDOW = 16 * 1024 * 1024;

export function isZstd(content: Buffer): boolean {
  return content.length >= 4 && content.readUInt32LE() === FRAME_MAGIC;
}

/** Unpacks block by block. Anki declares no size, so only `onBlock`, by throwing, can stop a bomb. */
export function unpackZstd(content: Buffer, onBlock: (block: Uint8Array) => void): void {
  if (frameEnd(content) !== content.length)
    throw new RangeError('a packed file is cut short or has data after its end');
  new Decompress(onBlock).push(content, true);
}

/** Walks the headers of the one frame that Anki writes (RFC 8878, 3.1.1), refusing an outsized window. */
function frameEnd(content: Buffer): number {
  const flags = content.readUInt8(4);
  const singleSegment = (flags >> 5) & 1;
  const sizeStart = 6 - singleSegment + ([0, 1, 2, 4][flags & 3] ?? 0);
  const sizeLength = flags >> 6 === 0 ? singleSegment : 1 << (flags >> 6);
  const window = singleSegment
    ? content.readUIntLE(sizeStart, Math.min(sizeLength, 6))
    : 2 ** (10 + (content.readUInt8(5) >> 3));
  if (window > LARGEST_WINDOW) throw new RangeError('a packed file asks for far more memory than Anki ever does');

  let position = sizeStart + sizeLength;
  for (let isLast = false; !isLast;) {
    const header = content.readUIntLE(position, 3);
    isLast = (header & 1) === 1;
    position += 3 + (((header >> 1) & 3) === RUN_BLOCK ? 1 : header >> 3);
  }
  const checksumLength = flags & 4;
  return position + checksumLength;
}
