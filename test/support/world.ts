import { loadToolbox } from '#host/chat/toolbox.ts';
import type { ToolGateway } from '#host/gateway.ts';
import { Settings } from '#kit/common/settings.ts';
import { ToolRunner } from '#kit/server/tool/runner.ts';
import { coreServerIds } from '#servers/catalog.ts';
import { loadServer } from '#servers/registry.ts';
import { Home } from './home.ts';

export type Step = readonly [tool: string, args: object];
export type World = Awaited<ReturnType<typeof openWorld>>;

/** The five core servers, run in this process on a throwaway home that also stands in for `~`. */
export async function openWorld(steps: readonly Step[], env: Record<string, string> = {}) {
  const home = new Home({ env });
  const realHome = process.env.HOME;
  process.env.HOME = home.folder;

  const settings = new Settings(home.env);
  const runners = await Promise.all(coreServerIds.map(async (id) => new ToolRunner(await loadServer(id), settings)));
  // A store backs itself up as it closes, and must not find the real home under `~` meanwhile.
  home.defer(() => Promise.all(runners.map((runner) => runner.close())).finally(() => (process.env.HOME = realHome)));
  const gateway: ToolGateway = {
    invoke: (server, tool, args, options) =>
      runners[coreServerIds.indexOf(server)].call(tool, args, { actor: 'Test', ...options }),
  };
  const toolbox = await loadToolbox(gateway, coreServerIds);

  async function call(tool: string, args: object = {}): Promise<any> {
    const outcome = await gateway.invoke(toolbox.get(tool)!.server, tool, args, { actor: 'Evaluation' });
    if (!outcome.ok) throw new Error(`${tool} failed: ${outcome.error}`);
    return outcome.result;
  }

  for (const [tool, args] of steps) await call(tool, args);
  return { settings, gateway, toolbox, call, home, close: () => home.remove() };
}
