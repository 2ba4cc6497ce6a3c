import type { Host } from '../host.ts';

export function watchAgenda(_host: Host): () => void {
  return () => {};
}
