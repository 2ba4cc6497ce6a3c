import { spawnSync } from 'node:child_process';

/** For `expect.poll`: long enough for a loaded machine. */
export const PATIENCE = { timeout: 30_000, interval: 20 };

/** False for a process that has ended, even if nothing has collected its exit status yet. */
export function isRunning(pid: number) {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim());
}
