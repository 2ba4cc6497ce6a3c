import { refresh, refreshServer } from './cache.ts';
import { stream, type StreamItem } from './client.ts';
import { checkDay } from './today.ts';

const RECONNECT_MS = 1000;

/** Keeps the screens current while the page shows. A hidden page lets go, so that the host can stop its servers. */
export function followHost(): void {
  let following = new AbortController();
  function followIfVisible(): void {
    following.abort();
    following = new AbortController();
    if (document.visibilityState === 'visible') void follow(following.signal);
  }
  document.addEventListener('visibilitychange', followIfVisible);
  followIfVisible();
}

async function follow(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const event of stream('events.follow', {}, signal)) void apply(event);
    } catch {
      // The screens' own requests say why the host cannot be reached.
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

function apply(event: StreamItem<'events.follow'>): Promise<void> {
  switch (event.type) {
    case 'data':
      return refreshServer(event.server);
    case 'server':
      return refresh({ queryKey: ['servers'] });
    case 'stale':
      return refresh({ queryKey: [event.topic] });
    // Anything may have changed while nobody listened, and any answer may depend on a setting or the time.
    case 'ready':
    case 'settings':
    case 'clock':
      checkDay();
      return refresh();
  }
}
