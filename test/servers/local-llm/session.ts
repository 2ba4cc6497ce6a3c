import { afterAll, beforeAll } from 'vitest';
import { Home } from '#test/home.ts';
import { connect, type Session } from '#test/mcp.ts';

/** One local-llm process for a file. Unless a test sets one up, no model answers it. */
export function sharedLlm(env: () => Record<string, string> = () => ({})) {
  const server = {} as Session & { home: Home };
  beforeAll(async () => {
    server.home = new Home();
    Object.assign(server, await connect(server.home, 'local-llm', { env: env() }));
  });
  afterAll(() => server.home.remove());
  return server;
}

export async function readResource({ client }: Session, name: string) {
  const { contents }: any = await client.readResource({ uri: `mcp://local-llm/${name}` });
  return JSON.parse(contents[0].text);
}
