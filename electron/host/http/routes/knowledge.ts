import * as z from 'zod';
import type { Host } from '../../host.ts';
import { indexerOf } from '../../knowledge/indexer.ts';
import { route } from '../route.ts';

export function knowledgeRoutes(host: Host) {
  const indexer = indexerOf(host);
  return {
    /** What is being read or embedded now, and how each folder's last reading ended. */
    indexing: route(z.object({}), () => indexer.state),
    read: route(z.object({ folderId: z.int() }), ({ folderId }) => indexer.read(folderId)),
    stopReading: route(z.object({}), () => indexer.stopReading()),
    /** For when Ollama has come back, which no event tells. */
    embed: route(z.object({}), () => indexer.embed()),
  };
}
