import { isUtf8 } from 'node:buffer';
import { accessSync, constants, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { MEGABYTE } from '#kit/common/decode.ts';
import { OWNER_ONLY, replaceFile, resolveLinks } from '#kit/common/disk.ts';
import { errorCode, UserError } from '#kit/common/errors.ts';
import type { Settings } from '#kit/common/settings.ts';
import { clients, type Target } from './table.ts';

// Claude Code keeps its history in its config, which can reach tens of megabytes.
const LARGEST_CONFIG_BYTES = 64 * MEGABYTE;
const KEPT_BACKUPS = 20;

/** The text of a config, with its byte order mark if it has one, or nothing if there is no file. */
export function readConfig({ client, file }: Target): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UserError(`${file} is not a file. Move it out of the way and try again.`);
  if (stats.size > LARGEST_CONFIG_BYTES) {
    throw new UserError(
      `${file} is over the limit of ${LARGEST_CONFIG_BYTES / MEGABYTE} MB, so Perch left it alone. Add the entries from "perch install ${client} --print" yourself.`,
    );
  }
  const bytes = readFileSync(file);
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new UserError(
    `${file} is not in the UTF-8 encoding that ${clients[client].title} reads, so Perch left it alone. Save it as UTF-8 and try again.`,
  );
}

export function backupFolder({ home }: Settings, { client }: Target): string {
  return path.join(home, 'backups', client);
}

function backUp(settings: Settings, target: Target, text: string): string {
  const folder = backupFolder(settings, target);
  const backup = path.join(folder, `${new Date().toISOString().replaceAll(':', '-')}-${path.basename(target.file)}`);
  // Configs hold other servers' keys, so copies are private.
  replaceFile(backup, text, OWNER_ONLY.file);
  const dated = readdirSync(folder).filter((name) => /^\d{4}-/.test(name));
  for (const old of dated.toSorted().slice(0, -KEPT_BACKUPS)) rmSync(path.join(folder, old));
  return backup;
}

/** Replaces a config, or removes it when `after` is nothing. Gives the backup of what it held. */
export function writeConfig(
  settings: Settings,
  target: Target,
  { before, after }: { before: string | undefined; after: string | undefined },
): string | undefined {
  if (after === before) return undefined;
  try {
    // Renaming over a read-only file would succeed, against its owner's wish.
    if (before !== undefined) accessSync(target.file, constants.W_OK);
  } catch (error) {
    throw new UserError(
      `${target.file} is read-only (${errorCode(error)}). Make it writable, or add the entries from "perch install ${target.client} --print" yourself.`,
    );
  }
  const backup = before === undefined ? undefined : backUp(settings, target, before);
  if (after === undefined) rmSync(resolveLinks(target.file));
  else replaceFile(target.file, after);
  return backup;
}
