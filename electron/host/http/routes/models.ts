import type { Host } from '../../host.ts';

export function modelRoutes(_host: Host) {
  return {};
}
