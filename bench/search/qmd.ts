import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Home } from '#test/home.ts';

export const QMD = '@tobilu/qmd@2.8.3';

/** qmd needs Node 22 or later. */
export const canRunQmd = Number.parseInt(process.versions.node) >= 22;

/** Installs qmd into a scratch folder, once. Its install scripts only build the model runtime, so none is run. */
export function installQmd(): string {
  const folder = path.join(tmpdir(), `perch-bench-${QMD.replaceAll(/\W+/g, '-')}`);
  const script = path.join(folder, 'node_modules/@tobilu/qmd/dist/cli/qmd.js');
  if (!existsSync(script)) {
    mkdirSync(folder, { recursive: true });
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--omit=optional', '--silent', QMD]);
  }
  return script;
}

/** `collection add` builds the keyword index alone. Only `embed`, `pull` and the searches by meaning fetch a model. */
export function indexWithQmd(script: string, home: Home, notes: string): number {
  const output = execFileSync(process.execPath, [script, 'collection', 'add', notes, '--name', 'notes'], {
    env: { HOME: home.folder, PATH: process.env.PATH },
    cwd: home.folder,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return Number(/Indexed: (\d+) new/.exec(output)?.[1]);
}
