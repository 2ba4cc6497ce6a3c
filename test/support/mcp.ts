import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type Home, perchScript } from './home.ts';

export interface ConnectOptions {
  /** Also opens the app-only tools, and gives each result its receipt. On by default. */
  forApp?: boolean;
  clientName?: string;
  env?: Record<string, string>;
  /** A command that runs Node under some limit, such as `['sh', '-c', 'ulimit -f 100; exec "$@"', 'sh']`. */
  wrapper?: string[];
}

export type Session = Awaited<ReturnType<typeof connect>>;

/** A real MCP client on `perch serve <servers>`, run from the built bundle. It closes with its home. */
export async function connect(
  home: Home,
  servers: string,
  { forApp = true, clientName = 'test', env, wrapper = [] }: ConnectOptions = {},
) {
  const [command, ...args] = [...wrapper, process.execPath, perchScript, 'serve', ...servers.split(' ')];
  if (forApp) args.push('--for-app');
  const transport = new StdioClientTransport({
    command: command,
    args,
    env: { ...home.env, ...env },
    cwd: '/',
  });
  const client = new Client({ name: clientName, version: '1' });
  await client.connect(transport);
  home.defer(() => client.close());

  async function send(name: string, input: object = {}) {
    const answer: any = await client.callTool({ name, arguments: { ...input } }, undefined, { timeout: 600_000 });
    return { isError: answer.isError === true, text: answer.content[0].text as string, receipt: answer._meta };
  }

  return {
    client,
    pid: transport.pid!,
    send,
    /** The parsed result of a call that must succeed. */
    async call(name: string, input?: object): Promise<any> {
      const { isError, text } = await send(name, input);
      if (isError) throw new Error(`${name} failed: ${text}`);
      return JSON.parse(text);
    },
    /** The message of a call that must fail. */
    async fail(name: string, input?: object) {
      const { isError, text } = await send(name, input);
      if (!isError) throw new Error(`${name} should have failed, but gave ${text}`);
      return text;
    },
  };
}
