import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

/** The `bin` folder of a cached Python environment, which is built on first use and when its PyPI packages change. */
export function pythonEnvironment(name: string, packages: readonly string[]) {
  const folder = path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'), name);
  const [bin, stamp] = [path.join(folder, 'bin'), path.join(folder, 'built-from.json')];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === JSON.stringify(packages)) return bin;
  execFileSync('python3', ['-m', 'venv', '--clear', folder]);
  execFileSync(path.join(bin, 'python'), ['-m', 'pip', 'install', '--quiet', ...packages]);
  writeFileSync(stamp, JSON.stringify(packages));
  return bin;
}
