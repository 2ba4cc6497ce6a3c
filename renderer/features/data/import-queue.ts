import { Signal } from '#ui/signal.ts';

/** A dropped file, or a path that the user chose. */
export type ImportSource = File | string;

/** What waits to be imported. The first is the one on screen. */
export const importQueue = new Signal<readonly { readonly id: string; readonly source: ImportSource }[]>([]);

export function queueImports(sources: readonly ImportSource[]): void {
  importQueue.set([...importQueue.get(), ...sources.map((source) => ({ id: crypto.randomUUID(), source }))]);
}
