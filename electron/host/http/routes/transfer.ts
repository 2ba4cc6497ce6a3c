import * as z from 'zod';
import { expandPath } from '#kit/disk.ts';
import type { Progress } from '#kit/tool/define.ts';
import type { CallOptions } from '#kit/tool/runner.ts';
import { storedServerIds } from '#servers/catalog.ts';
import type { Host } from '../../host.ts';
import { type Exported, exportServers } from '../../transfer/export.ts';
import { importPath, type ImportResult } from '../../transfer/import.ts';
import { discardUpload } from '../../transfer/uploads.ts';
import { route, type Stream, streamRoute } from '../route.ts';

const pathSchema = z.string().trim().min(1).transform(expandPath);
const serverSchema = z.enum(storedServerIds);

type Work<Answer> = Stream<{ progress: Progress } | { answer: Answer }>;

function reportingTo({ send, signal }: Stream<{ progress: Progress }>): Partial<CallOptions> {
  return { signal, onProgress: (progress) => send({ progress }) };
}

export function transferRoutes({ supervisor, settings }: Host) {
  return {
    import: streamRoute(
      z.object({ path: pathSchema, server: serverSchema.optional(), into: z.string().optional() }),
      async (request, work: Work<ImportResult>) => {
        work.send({ answer: await importPath(supervisor, request, reportingTo(work)) });
      },
    ),
    export: streamRoute(
      z.object({ servers: z.array(serverSchema), out: pathSchema }),
      async ({ servers, out }, work: Work<Exported[]>) => {
        work.send({ answer: await exportServers(supervisor, servers, out, reportingTo(work)) });
      },
    ),
    discardUpload: route(z.object({ path: pathSchema }), ({ path }) => discardUpload(settings, path)),
  };
}
