import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import { parseJson } from '#kit/common/coerce.ts';
import { OWNER_ONLY, readIfPresent } from '#kit/common/disk.ts';
import { setJournalAside } from './damage.ts';
import { withLock } from './lock.ts';

const SAME_BOOT_WITHIN_S = 60;
const COPIED_TOGETHER_WITHIN_MS = 5000;
const SAME_MOMENT_WITHIN_MS = 50;
const COARSEST_DATE_MS = 2000;

const recordSchema = z.object({
  /** Changes whenever the file is another than it was, which ends every open connection. */
  epoch: z.string(),
  stamp: z.string(),
  state: z.enum(['sealed', 'changing', 'unchecked']),
  folderInode: z.number(),
  bootedAt: z.number(),
  /** In whole seconds. The seal's own file is given this date, which a copy of it does not have. */
  writtenAt: z.number(),
});

type SealRecord = z.infer<typeof recordSchema>;

/** What tells one state of a file from another, or nothing when it is missing. */
export function stampOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
}

function isSameInode(file: string, stamp: string): boolean {
  return stamp.startsWith(`${statSync(file, { throwIfNoEntry: false })?.ino}:`);
}

/** `touch` sets all three of a file's dates to the present. Writing to it, or copying over it, does not. */
function wasOnlyTouched(file: string, stamp: string): boolean {
  const { ino, size, atimeMs, mtimeMs, ctimeMs } = statSync(file);
  return (
    stamp.startsWith(`${ino}:${size}:`) && atimeMs === mtimeMs && Math.abs(ctimeMs - mtimeMs) < SAME_MOMENT_WITHIN_MS
  );
}

function bootTime(): number {
  return Math.round((performance.timeOrigin + performance.now()) / 1000 - uptime());
}

function isFromThisBoot({ bootedAt }: SealRecord): boolean {
  return Math.abs(bootedAt - bootTime()) < SAME_BOOT_WITHIN_S;
}

/**
 * Whether a file that was sealed before the machine restarted has been put there since. A checkpoint that a power cut
 * kept out of the seal left the file dated between the seal and the restart.
 */
function wasReplacedSinceRestart(file: string, record: SealRecord): boolean {
  const bootMs = bootTime() * 1000;
  if (isFromThisBoot(record) || record.writtenAt * 1000 > bootMs) return false;
  const { mtimeMs, ctimeMs } = statSync(file);
  const sealedMs = Number(record.stamp.split(':')[2]);
  return ctimeMs > bootMs && (mtimeMs > bootMs || mtimeMs < sealedMs - COARSEST_DATE_MS);
}

/**
 * Tells Perch's own changes to a database file from anyone else's. Writes go to the journal, so the file itself changes
 * only inside `around`, which records how it was left. SQLite would lay a left-over journal over any file put in its place.
 */
export class Seal {
  readonly #record: string;

  constructor(
    private readonly file: string,
    private readonly ownFolder: string,
  ) {
    this.#record = path.join(ownFolder, 'seal.json');
  }

  get exists(): boolean {
    return stampOf(this.#record) !== undefined;
  }

  /** Brings the seal into line with the file. One that was changed from outside comes back `unchecked`. */
  reconcile(): SealRecord {
    const record = this.#read();
    return record && this.#fits(record) ? record : this.#locked(() => this.#reconcile());
  }

  markChecked(epoch: string): void {
    this.#locked(() => {
      if (this.#reconcile().epoch === epoch) this.#write(epoch, 'sealed');
    });
  }

  /** Runs something that writes to the file itself. `work` is given the file's epoch. */
  around<Result>(work: (epoch: string) => Result): Result {
    return this.#locked(() => {
      const { epoch, state } = this.#reconcile();
      this.#write(epoch, 'changing');
      try {
        return work(epoch);
      } finally {
        this.#write(epoch, state);
      }
    });
  }

  /** Runs something that puts another, sound file in place. */
  replacing<Result>(work: () => Result): Result {
    return this.#locked(() => {
      const result = work();
      this.#write(crypto.randomUUID(), 'sealed');
      return result;
    });
  }

  #reconcile(): SealRecord {
    const record = this.#read();
    if (!record) return this.#write(crypto.randomUUID(), 'sealed');
    if (this.#fits(record)) return record;
    // Its writer was killed, and the journal still holds whatever the file lacks.
    const wasCutOff = record.state === 'changing' && isSameInode(this.file, record.stamp);
    if (wasCutOff && !wasReplacedSinceRestart(this.file, record)) return this.#write(record.epoch, 'sealed');
    if (this.#isJournalLeftOver(record)) setJournalAside(this.file, new Date());
    return this.#write(crypto.randomUUID(), 'unchecked');
  }

  /** Whether the journal was written for another file than the one that is now beside it. */
  #isJournalLeftOver(record: SealRecord): boolean {
    if (stampOf(this.file) === undefined || wasOnlyTouched(this.file, record.stamp)) return false;
    // After a power cut, the seal may be the one that is behind.
    if (!isFromThisBoot(record) && !wasReplacedSinceRestart(this.file, record)) return false;
    return !this.#wasCopiedWhole(record);
  }

  /** A folder that was copied to a new place, or back over itself, brought its own journal. */
  #wasCopiedWhole({ folderInode, writtenAt }: SealRecord): boolean {
    if (folderInode !== statSync(this.ownFolder).ino) return true;
    const [seal, journal] = [statSync(this.#record), statSync(`${this.file}-wal`, { throwIfNoEntry: false })];
    if (!journal || seal.mtimeMs === writtenAt * 1000) return false;
    return journal.ctimeMs > Math.min(seal.ctimeMs, statSync(this.file).ctimeMs) - COPIED_TOGETHER_WITHIN_MS;
  }

  #fits({ stamp, state }: SealRecord): boolean {
    return state !== 'changing' && stamp === (stampOf(this.file) ?? '');
  }

  #locked<Result>(work: () => Result): Result {
    return withLock(path.join(this.ownFolder, 'seal.lock'), work);
  }

  #read(): SealRecord | undefined {
    return recordSchema.safeParse(parseJson(readIfPresent(this.#record)?.toString().trim() ?? '')).data;
  }

  #write(epoch: string, state: SealRecord['state']): SealRecord {
    const record = {
      epoch,
      state,
      stamp: stampOf(this.file) ?? '',
      folderInode: statSync(this.ownFolder).ino,
      bootedAt: bootTime(),
      // An even number, since some disks keep dates to two seconds.
      writtenAt: 2 * Math.floor(Date.now() / 2000),
    };
    // Overwritten in place at a fixed length, which needs no free space and is not flushed.
    writeFileSync(this.#record, JSON.stringify(record).padEnd(256), {
      flag: this.exists ? 'r+' : 'w',
      mode: OWNER_ONLY.file,
    });
    utimesSync(this.#record, record.writtenAt, record.writtenAt);
    return record;
  }
}
