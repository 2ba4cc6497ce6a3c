import type { Host } from '../host.ts';

export function watchKnowledge(_host: Host): () => void {
  return () => {};
}
