import * as z from 'zod';
import { catalog, isStoredServerId, serverIds } from '#servers/catalog.ts';
import type { Host } from '../../host.ts';
import { describeVariable } from '../../variables.ts';
import { route } from '../route.ts';

const serverSchema = z.enum(serverIds);

export function serverRoutes({ settings, supervisor, events }: Host) {
  return {
    list: route(z.object({}), () =>
      serverIds.map((id) => {
        const { title, description, core, folder, variables } = catalog[id];
        return {
          id,
          title,
          description,
          core,
          enabled: settings.isEnabled(id),
          ...supervisor.status(id),
          folder:
            folder && isStoredServerId(id)
              ? { ...describeVariable(settings, folder), path: settings.folder(id) }
              : undefined,
          variables: variables.map((variable) => describeVariable(settings, variable)),
        };
      }),
    ),
    setEnabled: route(z.object({ server: serverSchema, enabled: z.boolean() }), async ({ server, enabled }) => {
      settings.setEnabled(server, enabled);
      events.emit({ type: 'settings' });
      if (!enabled) await supervisor.stop(server);
    }),
    stop: route(z.object({ server: serverSchema }), ({ server }) => supervisor.stop(server)),
  };
}
