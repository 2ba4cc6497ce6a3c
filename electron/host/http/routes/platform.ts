import * as z from 'zod';
import type { Host } from '../../host.ts';
import { route } from '../route.ts';

const windowSchema = z.enum(['main', 'popover', 'review', 'capture']);

export function platformRoutes({ platform }: Host) {
  return {
    describe: route(z.object({}), () => ({ native: platform.native })),
    showWindow: route(z.object({ name: windowSchema, route: z.string().startsWith('/').optional() }), (input) =>
      platform.showWindow(input.name, input.route),
    ),
    hideWindow: route(z.object({ name: windowSchema }), ({ name }) => platform.hideWindow(name)),
    choosePath: route(z.object({ kind: z.enum(['file', 'folder']) }), async ({ kind }) => ({
      path: await platform.choosePath(kind),
    })),
    reveal: route(z.object({ path: z.string().startsWith('/') }), ({ path }) => platform.reveal(path)),
  };
}
