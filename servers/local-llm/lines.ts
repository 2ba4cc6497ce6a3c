import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { DecodeStream } from 'encoding-sniffer';
import { errorCode, UserError } from '#kit/errors.ts';
import type { CallContext } from '#kit/tool/define.ts';
import { isPrivateKey, isSecretFile } from './secrets.ts';

const LONGEST_LINE = 64_000;
const OPENING = 1000;

/** One run of zeros is not enough: a crash, or emptying a log while it is in use, leaves one in plain text. */
export function isBinary(text: string): boolean {
  return /\0[^\0]+\0/.test(text.slice(0, OPENING));
}

/** A copy that does not keep alive the whole chunk of the file that the text was cut from. */
export function detach(text: string): string {
  return Buffer.from(text).toString();
}

function holdsSecrets(file: string): UserError {
  return new UserError(`${file} looks like a file of keys or passwords, and Perch never reads those.`);
}

/** Cuts chunks of text into lines, keeping only the start of a line that never ends. */
export class LineSplitter {
  #rest = '';
  #separator?: string;

  constructor(private readonly onLine: (line: string) => void) {}

  write(chunk: string): void {
    // Elsewhere a lone carriage return redraws a progress bar, and no editor counts it as a line.
    this.#separator ??= !chunk.includes('\n') && /\r./.test(chunk) ? '\r' : '\n';
    const lines = (this.#rest + chunk).split(this.#separator);
    this.#rest = lines.pop()?.slice(0, LONGEST_LINE) ?? '';
    for (const line of lines) this.onLine(line);
  }

  end(): void {
    if (this.#rest !== '') this.onLine(this.#rest);
  }
}

/** Streams a text file of any size, gzipped or not, and gives its size in bytes. Files of secrets are refused. */
export async function readLines(
  file: string,
  { signal, progress }: CallContext,
  onLine: (line: string) => void,
): Promise<number> {
  const stats = await stat(file);
  if (!stats.isFile())
    throw new UserError(`${file} is not a file. Name a file, or search a folder with codebase_discovery.`);
  if (isSecretFile(file) || isSecretFile(await realpath(file))) throw holdsSecrets(file);

  const source = createReadStream(file);
  const decoder = new DecodeStream({ transportLayerEncodingLabel: 'utf-8' });
  const splitter = new LineSplitter(onLine);
  // A failure reaches the loop below too, through the decoder.
  pipeline([source, ...(file.endsWith('.gz') ? [createGunzip()] : []), decoder], { signal }).catch(() => {});
  const chunks: AsyncIterable<string> = decoder;
  let isFirst = true;
  try {
    for await (const chunk of chunks) {
      if (isFirst && isPrivateKey(chunk.slice(0, OPENING))) throw holdsSecrets(file);
      if (isFirst && isBinary(chunk)) throw new UserError(`${file} is not a text file. Name a log or a source file.`);
      isFirst = false;
      splitter.write(chunk);
      progress({ done: source.bytesRead, total: stats.size, message: 'Reading' });
    }
  } catch (error) {
    if (!errorCode(error)?.startsWith('Z_')) throw error;
    throw new UserError(`${file} is not a whole gzip file. Unpack what you can, and name the result.`);
  }
  splitter.end();
  return stats.size;
}
