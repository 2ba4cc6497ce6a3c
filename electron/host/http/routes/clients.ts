import * as z from 'zod';
import { type ServerId, serverIds } from '#servers/catalog.ts';
import { configToCopy, install, previewInstall, type Selection, uninstall } from '../../clients/install.ts';
import { findRunningApp } from '../../clients/running-app.ts';
import { listClients } from '../../clients/status.ts';
import { clientIds, locate } from '../../clients/table.ts';
import { toolCounter } from '../../clients/tool-counts.ts';
import type { Host } from '../../host.ts';
import { route } from '../route.ts';

const targetSchema = z.object({ client: z.enum(clientIds), workspace: z.string().optional() });
/** The only servers of ours that the client is to have. Left out, those that are switched on are added. */
const servers = z.array(z.enum(serverIds)).optional();
/** Quit the client around the write and reopen it, if it is running and would undo the change. */
const restart = z.boolean().default(false);

export function clientRoutes(host: Host) {
  const { settings, events } = host;
  const countTools = toolCounter(host);
  const targetOf = ({ client, workspace }: z.infer<typeof targetSchema>) => locate(settings, client, workspace);
  const select = (picked?: ServerId[]): Selection =>
    picked ? { add: picked, remove: serverIds } : { add: settings.enabledServers(), remove: [] };
  const announce = () => events.emit({ type: 'stale', topic: 'clients' });

  return {
    list: route(z.object({}), () => listClients(settings)),
    countTools: route(z.object({ server: z.enum(serverIds) }), ({ server }) => countTools(server)),
    preview: route(targetSchema.extend({ servers }), async (input) => ({
      ...previewInstall(settings, targetOf(input), select(input.servers)),
      running: (await findRunningApp(targetOf(input))) !== undefined,
    })),
    install: route(targetSchema.extend({ servers, restart }), (input) => {
      const { add, remove } = select(input.servers);
      return install(host, targetOf(input), add, { remove, mayRestart: () => input.restart }).finally(announce);
    }),
    uninstall: route(targetSchema.extend({ restart }), (input) =>
      uninstall(settings, targetOf(input), { mayRestart: () => input.restart }).finally(announce),
    ),
    configToCopy: route(z.object({ servers }), (input) => configToCopy(host, select(input.servers).add)),
  };
}
