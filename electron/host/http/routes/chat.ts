import type { Host } from '../../host.ts';

export function chatRoutes(_host: Host) {
  return {};
}
