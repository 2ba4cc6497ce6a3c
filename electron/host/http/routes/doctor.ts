import type { Host } from '../../host.ts';

export function doctorRoutes(_host: Host) {
  return {};
}
