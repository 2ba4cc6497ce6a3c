import { statSync } from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import * as z from 'zod';
import {
  catalog,
  folderVariable,
  type ServerId,
  serverIds,
  type StoredServerId,
  storedServerIds,
  variables,
} from '#servers/catalog.ts';
import { MEGABYTE } from './decode.ts';
import { expandPath, OWNER_ONLY, readIfPresent, replaceFile } from './disk.ts';
import { UserError } from './errors.ts';
import { withFileLock } from './file-lock.ts';
import { parseJsonc } from './jsonc.ts';
import { explainZodError } from './validation.ts';

const CAPTURE_SHORTCUT = 'Control+Shift+Space';
/** The default of 0.1.0, which saved it for everyone. macOS uses it to change the input source. */
const FORMER_CAPTURE_SHORTCUT = 'Control+Alt+Space';

// Loose, so that saving keeps what a newer Perch wrote, and each screen's own flags.
export const preferencesSchema = z.looseObject({
  units: z.enum(['metric', 'imperial']).default('metric'),
  /** The local time of the daily reminder, or empty for none. */
  reminderTime: z
    .string()
    .regex(/^(([01]\d|2[0-3]):[0-5]\d)?$/)
    .default(''),
  captureShortcut: z
    .string()
    .max(100)
    .overwrite((keys) => (keys === FORMER_CAPTURE_SHORTCUT ? CAPTURE_SHORTCUT : keys))
    .default(CAPTURE_SHORTCUT),
  keepInDock: z.boolean().default(false),
  /** Whether a model that can think does so before each reply, which takes several times as long. */
  chatThinks: z.boolean().default(false),
  pinnedServers: z.array(z.enum(serverIds)).default([]),
  welcomeSeen: z.boolean().default(false),
});

/** A screen notes what it shows only once under a name of its own that ends in `Seen`. */
export type Preferences = z.infer<z.ZodObject<typeof preferencesSchema.shape>> &
  Partial<Record<`${string}Seen`, unknown>>;

/** Text in a file that is edited by hand, where a number or `true` may come without quotes. */
export const valueSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const valuesSchema = z.record(z.string(), valueSchema);

// Loose, so that saving keeps what a newer Perch wrote.
const fileSchema = z.looseObject({
  variables: valuesSchema.default({}),
  servers: z.record(z.string(), z.boolean()).default({}),
  preferences: preferencesSchema.prefault({}),
});

/** The bytes of a file of settings, which are none if it is missing. */
export function readSettingsFile(file: string): Buffer {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MEGABYTE)
    throw new UserError(`${file} is past the limit of 1 MB. Shorten or remove it.`);
  return readIfPresent(file) ?? Buffer.alloc(0);
}

/** A file that other processes may change: parsed again whenever it has. */
class SettingsFile<Content> {
  #last?: { stamp: string; content: Content };

  constructor(
    private readonly file: string,
    private readonly schema: z.ZodType<Content>,
    private readonly parse: (text: string, file: string) => unknown = parseJsonc,
  ) {}

  read(): Content {
    const stats = statSync(this.file, { throwIfNoEntry: false });
    const stamp = `${stats?.ino}:${stats?.mtimeMs}:${stats?.size}`;
    if (this.#last?.stamp !== stamp) this.#last = { stamp, content: this.#load() };
    return this.#last.content;
  }

  /** Reads and writes under a lock, so that another process's change of another setting is kept. */
  update(change: (content: Content) => Content): void {
    withFileLock(this.file, () => {
      this.#last = undefined;
      replaceFile(this.file, `${JSON.stringify(change(this.read()), undefined, 2)}\n`, OWNER_ONLY.file);
      this.#last = undefined;
    });
  }

  // Falling back to defaults would send new data to another folder, so a bad file is an error.
  #load(): Content {
    const text = new TextDecoder().decode(readSettingsFile(this.file));
    if (text.includes('\0')) throw new UserError(`${this.file} is not UTF-8 text. Save it as UTF-8 and try again.`);
    const parsed = this.schema.safeParse(this.parse(text, this.file) ?? {});
    if (parsed.success) return parsed.data;
    throw new UserError(
      `${this.file} has a value that Perch cannot use at ${explainZodError(parsed.error)} Correct or remove it and try again.`,
    );
  }
}

/** Every setting, resolved in one order: the environment and `.env`, then what was saved, then the default. */
export class Settings {
  readonly home: string;
  readonly #file: SettingsFile<z.infer<typeof fileSchema>>;
  readonly #secrets: SettingsFile<Record<string, string>>;
  readonly #dotEnv: SettingsFile<Record<string, string>>;

  constructor(readonly environment: Readonly<NodeJS.ProcessEnv> = process.env) {
    this.home = expandPath(environment.PERCH_HOME || '~/.perch');
    this.#file = new SettingsFile(path.join(this.home, 'settings.json'), fileSchema);
    this.#secrets = new SettingsFile(path.join(this.home, 'secrets.json'), valuesSchema);
    this.#dotEnv = new SettingsFile(path.join(this.home, '.env'), valuesSchema, (text) => parseEnv(text));
  }

  get(name: string): string | undefined {
    return this.fromEnvironment(name) || this.saved(name) || variables.find((known) => known.name === name)?.fallback;
  }

  /** What the environment or the `.env` file in Perch's home sets, which the app cannot override. */
  fromEnvironment(name: string): string | undefined {
    return this.environment[name]?.trim() || this.#dotEnv.read()[name]?.trim() || undefined;
  }

  /** What was saved in the app, whatever the environment says. */
  saved(name: string): string | undefined {
    return isSecret(name) ? this.#secrets.read()[name] : this.#file.read().variables[name];
  }

  /** Saves a variable. An empty value brings back the default. */
  set(name: string, value: string): void {
    if (isSecret(name)) {
      this.#secrets.update((secrets) => withValue(secrets, name, value));
    } else {
      this.#file.update((content) => ({ ...content, variables: withValue(content.variables, name, value) }));
    }
  }

  folder(id: StoredServerId): string {
    const { name, fallback } = folderVariable(id);
    // No shell has seen a value from a file or a client's config, so its variables are still to be expanded.
    const typed =
      this.fromEnvironment(name)?.replaceAll(
        /\$\{(\w+)\}|\$(\w+)/g,
        (written, braced?: string, bare?: string) => this.environment[braced ?? bare ?? ''] ?? written,
      ) ??
      this.get(name) ??
      fallback;
    // Processes start in different folders, so a relative path in a file must not depend on where.
    const isRelativeInFile = !this.environment[name]?.trim() && !/^([~/]|\$\{?HOME)/.test(typed);
    return expandPath(isRelativeInFile ? `~/${typed}` : typed);
  }

  /** The environment for a child that starts in another folder, and must find the same data. */
  environmentForChild(): Record<string, string> {
    const paths = new Set(['PERCH_HOME', ...storedServerIds.map((id) => folderVariable(id).name)]);
    const entries = Object.entries(this.environment).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, paths.has(name) && value.trim() ? expandPath(value.trim()) : value] as const],
    );
    return Object.fromEntries(entries);
  }

  isEnabled(id: ServerId): boolean {
    return this.#file.read().servers[id] ?? catalog[id].core;
  }

  enabledServers(): ServerId[] {
    return serverIds.filter((id) => this.isEnabled(id));
  }

  setEnabled(id: ServerId, enabled: boolean): void {
    this.#file.update((content) => ({ ...content, servers: { ...content.servers, [id]: enabled } }));
  }

  preferences(): Preferences {
    return this.#file.read().preferences;
  }

  setPreferences(changes: Partial<Preferences>): void {
    this.#file.update((content) => ({ ...content, preferences: { ...content.preferences, ...changes } }));
  }

  /** Hides every key in text that came from outside, since services quote keys in their errors. */
  redact(text: string): string {
    return variables
      .flatMap(({ name, secret }) => (secret && this.get(name)) || [])
      .reduce((redacted, key) => redacted.replaceAll(key, '[hidden key]'), text);
  }
}

function isSecret(name: string): boolean {
  return variables.some((known) => known.name === name && known.secret);
}

function withValue(values: Record<string, string>, name: string, value: string): Record<string, string> {
  return Object.fromEntries(Object.entries({ ...values, [name]: value.trim() }).filter(([, kept]) => kept !== ''));
}
