import { existsSync, readdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { lightFormat } from 'date-fns/lightFormat';
import { catalog, type StoredServerId } from '../../catalog.ts';
import { errorCode, UserError } from '../errors.ts';
import type { Backups } from './backups.ts';
import { Database } from './database.ts';
import type { StoreSchema } from './schema.ts';

/** A database's own file and the two that SQLite keeps beside it. */
export const DATABASE_SUFFIXES = ['', '-wal', '-shm'] as const;

/** The store is damaged or gone. No call works until the user restores a backup or chooses to start empty. */
export class LostStoreError extends UserError {}

export function isDamaged(file: string, schema: StoreSchema): boolean {
  let db: Database | undefined;
  try {
    db = new Database(file, { readonly: true });
    schema.connect?.(db);
    return db.value('PRAGMA quick_check(1)') !== 'ok';
  } catch (error) {
    return /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? '');
  } finally {
    db?.close();
  }
}

/** Renames a damaged database, keeping every byte for recovery. */
export function setAside(file: string, now: Date): void {
  const aside = `${file}.damaged-${lightFormat(now, 'yyyy-MM-dd-HHmmss')}`;
  for (const suffix of DATABASE_SUFFIXES) {
    if (existsSync(file + suffix)) renameSync(file + suffix, aside + suffix);
  }
}

export function lostStoreError(store: {
  id: StoredServerId;
  folder: string;
  schema: StoreSchema;
  backups: Backups;
}): LostStoreError {
  const file = path.join(store.folder, store.schema.file);
  const aside = readdirSync(path.dirname(file))
    .filter((name) => name.startsWith(`${path.basename(file)}.damaged-`) && /\d$/.test(name))
    .toSorted()
    .at(-1);
  const what =
    aside === undefined ? `${file} is missing or empty.` : `${file} was damaged, and has been set aside as ${aside}.`;
  const [newest] = store.backups.list();
  const wayOut = newest
    ? `Restore the backup of ${newest.name.slice(0, 10)} on Perch's Data page, or with "perch restore ${store.id}".`
    : `There is no backup. Start afresh on Perch's Data page, or with "perch restore ${store.id} --empty".`;
  return new LostStoreError(`The ${catalog[store.id].title} store cannot be opened: ${what} ${wayOut}`);
}
