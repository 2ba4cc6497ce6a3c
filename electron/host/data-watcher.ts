import { type FSWatcher, mkdirSync, watch } from 'node:fs';
import path from 'node:path';
import { errorMessage } from '#kit/errors.ts';
import type { Settings } from '#kit/settings.ts';
import { CHANGE_STAMP, PRIVATE_FOLDER } from '#kit/store/schema.ts';
import { storedServerIds } from '#servers/catalog.ts';
import type { Events, HostEvent } from './events.ts';

// A burst of writes becomes one event at the end of this wait.
const SETTLE_MS = 40;

/**
 * Turns other processes' writes into events, without polling. It watches the stamp that each write touches,
 * because macOS reports no event for a database file that stays open. Returns the function that stops it.
 */
export function watchData(settings: Settings, events: Events): () => void {
  const pending = new Map<string, NodeJS.Timeout>();
  let watchers: FSWatcher[] = [];

  function emitSoon(event: HostEvent): void {
    const key = JSON.stringify(event);
    if (pending.has(key)) return;
    const timer = setTimeout(() => {
      pending.delete(key);
      events.emit(event);
    }, SETTLE_MS);
    pending.set(key, timer);
  }

  function watchFile(locateFolder: () => string, name: string, event: HostEvent): FSWatcher[] {
    try {
      const folder = locateFolder();
      mkdirSync(folder, { recursive: true });
      return [watch(folder, (_kind, changed) => changed === name && emitSoon(event)).on('error', logFailure)];
    } catch (error) {
      // The server that owns the folder reports the same cause on screen.
      logFailure(error);
      return [];
    }
  }

  function rewatch(): void {
    const previous = watchers;
    watchers = [
      ...watchFile(() => settings.home, 'settings.json', { type: 'settings' }),
      ...storedServerIds.flatMap((server) =>
        watchFile(() => path.join(settings.folder(server), PRIVATE_FOLDER), CHANGE_STAMP, { type: 'data', server }),
      ),
    ];
    for (const watcher of previous) watcher.close();
  }

  rewatch();
  const unsubscribe = events.subscribe((event) => event.type === 'settings' && rewatch());
  return () => {
    unsubscribe();
    for (const watcher of watchers) watcher.close();
    for (const timer of pending.values()) clearTimeout(timer);
  };
}

function logFailure(error: unknown): void {
  console.error(`Cannot watch for changes: ${errorMessage(error)}`);
}
