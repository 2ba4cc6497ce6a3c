import * as z from 'zod';
import { serverIds } from '#servers/catalog.ts';
import { configToCopy, install, previewInstall, uninstall } from '../../clients/install.ts';
import { findRunningApp } from '../../clients/running-app.ts';
import { listClients } from '../../clients/status.ts';
import { clientIds, locate } from '../../clients/table.ts';
import { toolCounter } from '../../clients/tool-counts.ts';
import type { Host } from '../../host.ts';
import { route } from '../route.ts';

const targetSchema = z.object({ client: z.enum(clientIds), workspace: z.string().optional() });
/** Left out, it means the servers that are switched on. */
const servers = z.array(z.enum(serverIds)).optional();
/** Quit the client around the write and reopen it, if it is running and would undo the change. */
const restart = z.boolean().default(false);

export function clientRoutes(host: Host) {
  const { settings, events } = host;
  const countTools = toolCounter(host);
  const targetOf = ({ client, workspace }: z.infer<typeof targetSchema>) => locate(settings, client, workspace);
  const announce = () => events.emit({ type: 'stale', topic: 'clients' });

  return {
    list: route(z.object({}), () => listClients(settings)),
    countTools: route(z.object({ server: z.enum(serverIds) }), ({ server }) => countTools(server)),
    preview: route(targetSchema.extend({ servers }), async (input) => ({
      ...previewInstall(settings, targetOf(input), input.servers ?? settings.enabledServers()),
      running: (await findRunningApp(targetOf(input))) !== undefined,
    })),
    install: route(targetSchema.extend({ servers, restart }), (input) =>
      install(host, targetOf(input), input.servers ?? settings.enabledServers(), {
        mayRestart: () => input.restart,
      }).finally(announce),
    ),
    uninstall: route(targetSchema.extend({ restart }), (input) =>
      uninstall(settings, targetOf(input), { mayRestart: () => input.restart }).finally(announce),
    ),
    configToCopy: route(z.object({ servers }), (input) =>
      configToCopy(host, input.servers ?? settings.enabledServers()),
    ),
  };
}
