import type { ServerId, StoredServerId } from '#servers/catalog.ts';

export type HostEvent =
  /** Some process wrote to this server's data. */
  | { readonly type: 'data'; readonly server: StoredServerId }
  /** A server's process started, stopped or crashed. */
  | { readonly type: 'server'; readonly server: ServerId }
  | { readonly type: 'settings' }
  /** The day turned, or the Mac woke, so whatever depends on the time is stale. */
  | { readonly type: 'clock' }
  /** State kept by the host changed. Screens refetch the queries whose key starts with `topic`. */
  | { readonly type: 'stale'; readonly topic: string };

type Listener = (event: HostEvent) => void;

export class Events {
  readonly #listeners = new Set<Listener>();

  /** Returns the function that ends the subscription. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: HostEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
