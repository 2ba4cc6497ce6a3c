import type { Host } from '../../host.ts';

export function transferRoutes(_host: Host) {
  return {};
}
