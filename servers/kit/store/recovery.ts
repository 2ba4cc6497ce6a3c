import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { folderVariable } from '../../catalog.ts';
import { isInside, resolveLinks } from '../disk.ts';
import { UserError } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { unknownName } from '../wording.ts';
import { copyFiles } from './backups.ts';
import { DATABASE_SUFFIXES, isDamaged, LostStoreError } from './damage.ts';
import { listOwnedFiles, PRIVATE_FOLDER, stampPath } from './schema.ts';
import type { Store } from './store.ts';

/*
 * These replace or move the database under the write lock. Another process that was waiting for the lock
 * then finds a different file at the path, and opens that one instead.
 */

/** Puts a backup in place of the store, after backing up the present state. Notes written since are kept. */
export async function restoreBackup(
  store: Store,
  wanted: string | undefined,
  now: Date,
): Promise<{ restored: string; replaced?: string }> {
  await store.close();
  const { backups, folder, schema } = store;
  const names = backups.list().map((backup) => backup.name);
  const name = wanted ?? names[0];
  if (name === undefined) throw new UserError('There is no backup yet. One is taken at the first change of each day.');
  if (!names.includes(name)) throw unknownName('backup', name, names);

  // Staged first, because backing up the present state may rotate this backup away.
  const staged = path.join(folder, PRIVATE_FOLDER, `restoring-${process.pid}`);
  const file = path.join(folder, schema.file);
  const swap = (): void => {
    copyFiles(staged, folder, backups.notesIn(staged));
    removeDatabase(file);
    renameSync(path.join(staged, schema.file), file);
  };
  try {
    cpSync(path.join(backups.root, name), staged, { recursive: true });
    if (isDamaged(path.join(staged, schema.file), schema))
      throw new UserError(`The backup ${name} is damaged too. Choose an earlier one.`);
    const replaced = await store.lock(() => {
      const safety = backups.takeNow(now, 'before-restore');
      swap();
      return safety;
    });
    return { restored: name, replaced };
  } catch (error) {
    if (!(error instanceof LostStoreError)) throw error;
    // The notes outlived the database, and may be newer than the backup's.
    for (const note of backups.notesIn(folder)) rmSync(path.join(staged, note), { force: true });
    swap();
    return { restored: name };
  } finally {
    rmSync(staged, { recursive: true, force: true });
    store.announce();
  }
}

/** Lets a new, empty store be made where one was lost. A working store is never touched. */
export async function startEmpty(store: Store): Promise<void> {
  try {
    await store.read(() => {});
  } catch (error) {
    if (!(error instanceof LostStoreError)) throw error;
    rmSync(stampPath(store.folder));
    await store.lock(() => {});
    store.announce();
    return;
  }
  throw new UserError('This store is in good order, so Perch did not empty it.');
}

/** Moves the database, notes and backups to another folder, and points the setting there. */
export async function moveData(store: Store, settings: Settings, to: string): Promise<void> {
  const { name } = folderVariable(store.id);
  if (settings.fromEnvironment(name))
    throw new UserError(`${name} is set in the environment, which beats any folder chosen here. Unset it first.`);
  await store.close();
  await store.lock(() => {
    const { backups, folder: from, schema } = store;
    if (resolveLinks(from) === resolveLinks(to)) return;
    if (isInside(path.join(from, PRIVATE_FOLDER), to))
      throw new UserError(`${to} is Perch's own folder. Choose another.`);
    const owned = listOwnedFiles(from, schema.files);
    const clash = [schema.file, PRIVATE_FOLDER, ...owned].find((entry) => existsSync(path.join(to, entry)));
    if (clash !== undefined)
      throw new UserError(`${to} already holds ${clash}. Choose an empty folder, or use that folder without moving.`);

    try {
      backups.copyDatabase(to);
      copyFiles(from, to, owned);
      if (existsSync(backups.root))
        cpSync(backups.root, path.join(to, path.relative(from, backups.root)), {
          recursive: true,
          preserveTimestamps: true,
        });
      settings.set(name, to);
    } catch (error) {
      removeData(to, schema.file, owned);
      throw error;
    }
    removeData(from, schema.file, owned);
  });
  store.announce();
}

function removeData(folder: string, database: string, owned: readonly string[]): void {
  removeDatabase(path.join(folder, database));
  for (const entry of [PRIVATE_FOLDER, ...owned]) rmSync(path.join(folder, entry), { recursive: true, force: true });
}

function removeDatabase(file: string): void {
  for (const suffix of DATABASE_SUFFIXES) rmSync(file + suffix, { force: true });
}
