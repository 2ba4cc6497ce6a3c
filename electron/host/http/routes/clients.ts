import type { Host } from '../../host.ts';

export function clientRoutes(_host: Host) {
  return {};
}
