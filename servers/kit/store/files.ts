import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { MEGABYTE } from '../decode.ts';
import { isInside, readIfPresent, replaceFile, resolveLinks } from '../disk.ts';
import { UserError } from '../errors.ts';

export const LARGEST_NOTE_BYTES = 16 * MEGABYTE;

/** A file's content before and after one write. Null means that it did not exist. */
export interface FileEdit {
  readonly name: string;
  readonly before: Buffer | null;
  readonly after: Buffer | null;
}

/** The files of one transaction: confined to the data folder, put back if it fails, and logged for undo. */
export class LoggedFiles {
  readonly edits: FileEdit[] = [];

  constructor(readonly folder: string) {}

  /** The absolute path of a file in the data folder. */
  path(name: string): string {
    const file = path.resolve(this.folder, name);
    if (isInside(resolveLinks(this.folder), resolveLinks(file))) return file;
    throw new UserError(`${name} leads outside ${this.folder}. Use another name.`);
  }

  read(name: string): Buffer | undefined {
    const file = this.path(name);
    checkSize(name, statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    return readIfPresent(file);
  }

  write(name: string, content: string | Buffer): void {
    const after = Buffer.from(content);
    checkSize(name, after.length);
    this.#edit(name, after);
  }

  remove(name: string): void {
    this.#edit(name, null);
  }

  rollBack(): void {
    for (const { name, before } of this.edits.splice(0).toReversed()) this.#put(name, before);
  }

  #edit(name: string, after: Buffer | null): void {
    const before = this.read(name) ?? null;
    if (sameContent(before, after)) return;
    this.#put(name, after);
    this.edits.push({ name, before, after });
  }

  #put(name: string, content: Buffer | null): void {
    if (content) replaceFile(this.path(name), content);
    else rmSync(this.path(name));
  }
}

export function sameContent(a: Buffer | null, b: Buffer | null): boolean {
  return a && b ? a.equals(b) : a === b;
}

function checkSize(name: string, bytes: number): void {
  if (bytes <= LARGEST_NOTE_BYTES) return;
  throw new UserError(
    `${name} is past the limit of ${LARGEST_NOTE_BYTES / MEGABYTE} MB for a note. Start a new note, or shorten this one.`,
  );
}
