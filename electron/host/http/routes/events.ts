import { once } from 'node:events';
import * as z from 'zod';
import type { HostEvent } from '../../events.ts';
import type { Host } from '../../host.ts';
import { type Stream, streamRoute } from '../route.ts';

export function eventRoutes({ events, supervisor }: Host) {
  return {
    /** A window reads this while it is visible, which is how the host knows that one is open. */
    follow: streamRoute(
      z.object({}),
      async (_input, { send, signal }: Stream<HostEvent | { readonly type: 'ready' }>) => {
        const stops = [events.subscribe(send), supervisor.keepWarm()];
        send({ type: 'ready' });
        await once(signal, 'abort');
        for (const stop of stops) stop();
      },
    ),
  };
}
