import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pidtree } from 'pidtree';

// The host ends the relay itself two seconds after it has closed its input.
const GRACE_MS = 1000;
const POLL_MS = 20;
const WATCH_MS = 500;

/** Every process under this one. A launcher such as `npx` or `sh -c` runs the server as a child of its own. */
export function descendants(): Promise<number[]> {
  return pidtree(process.pid);
}

/**
 * Runs this command again as the leader of a new process group, and ends the group when the leader ends or this process
 * is told to. The children of a process that has crashed are no one's descendants, but they are still in its group.
 * Gives the exit code.
 */
export async function runInOwnGroup(env: Readonly<Record<string, string>>): Promise<number> {
  const signalled = new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, resolve);
  });
  const leader = spawn(process.execPath, process.argv.slice(1), {
    detached: true,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  await Promise.race([once(leader, 'exit'), signalled]);
  if (leader.pid !== undefined) await endProcesses([-leader.pid, ...(await descendants())]);
  return leader.exitCode ?? 1;
}

/** Calls `onGone` soon after a process has ended. */
export function watchProcess(pid: number, onGone: () => void): void {
  setTimeout(() => (sendSignal(pid, 0) ? watchProcess(pid, onGone) : onGone()), WATCH_MS).unref();
}

/** Asks these processes to end, and kills those that have not done so in time. A negative id stands for a group. */
export async function endProcesses(pids: readonly number[]): Promise<void> {
  const deadline = performance.now() + GRACE_MS;
  let running = pids.filter((pid) => sendSignal(pid, 'SIGTERM'));
  while (running.length > 0 && performance.now() < deadline) {
    await sleep(POLL_MS);
    running = running.filter((pid) => sendSignal(pid, 0));
  }
  for (const pid of running) sendSignal(pid, 'SIGKILL');
}

/** False if the process is gone. */
function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
