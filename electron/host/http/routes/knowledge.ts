import type { Host } from '../../host.ts';

export function knowledgeRoutes(_host: Host) {
  return {};
}
