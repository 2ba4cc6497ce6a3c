import { setImmediate as yieldToOtherCalls } from 'node:timers/promises';
import { UserError } from '#kit/errors.ts';
import type { CallContext } from '#kit/tool/define.ts';
import { whyUnreadable } from './access.ts';
import { batches } from './batches.ts';
import { forgetFiles, indexFiles, knownFile, pathsUnder, rejectFile, saveFile, type StoredFile } from './files.ts';
import { type Note, readNote } from './read-note.ts';
import type { NoteFile, Root, Scan, Skipped } from './scan.ts';

const LOOKUPS_PER_READ = 2000;

export interface Tally {
  added: number;
  updated: number;
  unchanged: number;
  removed: number;
  readonly skipped: Skipped[];
}

interface Changed extends NoteFile {
  readonly isKnown: boolean;
}

/** Brings the store into step with a scan. What was done before a stop or a failure is kept. */
export async function syncFiles(roots: readonly Root[], scan: Scan, context: CallContext): Promise<Tally> {
  const { store, signal, progress } = context;
  const tally: Tally = { added: 0, updated: 0, unchanged: 0, removed: 0, skipped: [...scan.skipped] };
  const changed = await findChanged([...scan.files.values()], tally, context);

  let done = 0;
  for await (const batch of batches(changed, ({ bytes }) => bytes, signal)) {
    progress({ done, total: changed.length, message: 'Reading notes' });
    const { read, rejected } = await readBatch(batch, tally, context);
    signal.throwIfAborted();
    done += batch.length;
    if (read.length + rejected.length === 0) continue;
    const outcomes = await store.write(({ db }) => {
      for (const { path, stamp, reason } of rejected) rejectFile(db, path, stamp, reason);
      const saved = read.map((file) => saveFile(db, file));
      indexFiles(
        db,
        read.map(({ path }) => path),
      );
      return saved;
    });
    for (const outcome of outcomes) tally[outcome] += 1;
  }

  const stored = await store.read(({ db }) => roots.flatMap(({ path }) => pathsUnder(db, path)));
  const gone = new Set(stored.filter((path) => scan.isGone(path)));
  for await (const batch of batches(gone, () => 0, signal))
    tally.removed += await store.write(({ db }) => forgetFiles(db, batch));
  return tally;
}

async function findChanged(files: readonly NoteFile[], tally: Tally, { store }: CallContext): Promise<Changed[]> {
  const changed: Changed[] = [];
  for (let first = 0; first < files.length; first += LOOKUPS_PER_READ) {
    await store.read(({ db }) => {
      for (const file of files.slice(first, first + LOOKUPS_PER_READ)) {
        const { id, stamp, hidden, reason, rejected_stamp: rejectedStamp } = knownFile(db, file.path);
        if (hidden)
          tally.skipped.push({ path: file.path, reason: 'Its entry was deleted. Restore it on the Knowledge page.' });
        else if (stamp === file.stamp) tally.unchanged += 1;
        else if (reason !== null && rejectedStamp === file.stamp) tally.skipped.push({ path: file.path, reason });
        else changed.push({ ...file, isKnown: id !== null });
      }
    });
    await yieldToOtherCalls();
  }
  return changed;
}

async function readBatch(
  batch: readonly Changed[],
  tally: Tally,
  { signal, now }: CallContext,
): Promise<{ read: StoredFile[]; rejected: (NoteFile & Skipped)[] }> {
  const read: StoredFile[] = [];
  const rejected: (NoteFile & Skipped)[] = [];
  const created_at = now.toISOString();
  for (const file of batch) {
    const { path, stamp } = file;
    try {
      const note = await readNote(file, signal);
      // A note that was emptied must lose its old text, so only a new one is turned down.
      if (!file.isKnown && isBlank(note)) throw new UserError('It is empty.');
      read.push({ ...note, path, stamp, created_at, updated_at: new Date(file.modifiedMs).toISOString() });
    } catch (error) {
      signal.throwIfAborted();
      const reason = whyUnreadable(error, path);
      tally.skipped.push({ path, reason });
      if (error instanceof UserError) rejected.push({ ...file, reason });
    }
  }
  return { read, rejected };
}

function isBlank({ content, details, tags }: Note): boolean {
  return content.trim() === '' && details === '' && tags.length === 0;
}
