import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { pythonEnvironment } from './python.ts';

const run = promisify(execFile);

export const ANKI_VERSION = '26.9.3';

/** Runs a command of `real_anki.py` on Anki's own library, which is installed from PyPI on first use. */
export async function anki(command: string, input: object, env: Record<string, string> = {}): Promise<any> {
  const python = path.join(pythonEnvironment('perch-ci-anki', [`anki==${ANKI_VERSION}`]), 'python');
  const script = path.join(import.meta.dirname, 'real_anki.py');
  const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
  const { stdout } = await run(python, [script, command, JSON.stringify(input)], options);
  // Anki prints remarks of its own.
  return JSON.parse(stdout.trim().split('\n').at(-1)!);
}
