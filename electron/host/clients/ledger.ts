import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { OWNER_ONLY, readIfPresent, replaceFile } from '#kit/common/disk.ts';
import type { Settings } from '#kit/common/settings.ts';
import { serverIds } from '#servers/catalog.ts';
import { backupFolder } from './config-file.ts';
import { clientIds, type Target } from './table.ts';

const recordSchema = z.object({
  client: z.enum(clientIds),
  file: z.string(),
  workspace: z.string().optional(),
  servers: z.array(z.enum(serverIds)),
  /** The config did not exist before the install. */
  created: z.boolean(),
  /** The user has been told that these entries vanished. */
  reported: z.boolean().optional(),
});

export type InstallRecord = z.infer<typeof recordSchema>;

/** What Perch has installed where, which is how it knows that entries have vanished and what to put back. */
export class Ledger {
  readonly file: string;

  constructor(private readonly settings: Settings) {
    this.file = path.join(settings.home, 'installs.json');
  }

  all(): InstallRecord[] {
    try {
      return z.array(recordSchema).parse(JSON.parse(readIfPresent(this.file)?.toString() ?? '[]'));
    } catch {
      // The configs themselves say what is installed, so a damaged ledger must not stop an install.
      return [];
    }
  }

  find({ file }: Target): InstallRecord | undefined {
    return this.all().find((record) => record.file === file);
  }

  save(record: InstallRecord): void {
    this.#write([...this.#others(record), record]);
  }

  forget(target: Target): void {
    if (this.find(target)) this.#write(this.#others(target));
    rmSync(this.#originalFile(target), { force: true });
  }

  /** The config as it was before it held any entry of ours. */
  original(target: Target): string | undefined {
    return readIfPresent(this.#originalFile(target))?.toString();
  }

  keepOriginal(target: Target, text: string): void {
    replaceFile(this.#originalFile(target), text, OWNER_ONLY.file);
  }

  #originalFile(target: Target): string {
    const id = createHash('sha256').update(target.file).digest('hex').slice(0, 12);
    return path.join(backupFolder(this.settings, target), `original-${id}.json`);
  }

  #others({ file }: Target): InstallRecord[] {
    return this.all().filter((record) => record.file !== file);
  }

  #write(records: readonly InstallRecord[]): void {
    replaceFile(this.file, `${JSON.stringify(records, undefined, 2)}\n`);
  }
}
