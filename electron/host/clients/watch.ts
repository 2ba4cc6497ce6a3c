import type { Host } from '../host.ts';

export function watchClients(_host: Host): () => void {
  return () => {};
}
