import type { StoredServerId } from '#servers/catalog.ts';
import type { Home } from '#test/home.ts';
import { connect } from '#test/mcp.ts';
import type { Workload } from './suite.ts';

export async function loadWorkload(server: StoredServerId): Promise<Workload> {
  const { workload }: { workload: Workload } = await import(`./workloads/${server}.ts`);
  return workload;
}

/** Fills a server's store in a process of its own, which also takes the day's backup before it ends. */
export async function seed(home: Home, server: StoredServerId, scale: number): Promise<void> {
  const session = await connect(home, server);
  await (await loadWorkload(server)).seed(session, home, scale);
  await session.client.close();
  await home.perch(['call', 'back_up', '--server', server]);
}
