import {
  type CallToolResult,
  Client,
  SdkError,
  SdkErrorCode,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { shellPath } from 'shell-path';
import { MEGABYTE } from '#kit/common/decode.ts';
import { expandPath } from '#kit/common/disk.ts';
import { errorCode, errorMessage, UserError } from '#kit/common/errors.ts';
import { RESULT_BUDGET } from '#kit/common/paging.ts';
import type { LongWork } from '#kit/common/progress.ts';
import { clip, formatCount, quote } from '#kit/common/wording.ts';
import { version } from '../../../package.json';
import { descendants, endProcesses, watchProcess } from './descendants.ts';
import type { Recipe } from './recipe.ts';
import { type GuestTool, guestToolSchema } from './tool.ts';

// The first start of an `npx` or `uvx` server downloads it.
const START_TIMEOUT_MS = 120_000;
// Some older servers never answer the question of which protocol they speak.
const PROBE_TIMEOUT_MS = 30_000;
const SILENCE_TIMEOUT_MS = 60_000;
const LONGEST_CALL_MS = 10 * 60_000;
const LARGEST_MESSAGE_BYTES = 16 * MEGABYTE;
const MOST_TOOLS = 500;
const LONGEST_DESCRIPTION = 1000;
const LONGEST_ERROR = 1000;

/** A client of one of the user's other servers. It uses the SDK's version 2, which speaks every protocol version. */
export class GuestClient {
  readonly #client = new Client(
    { name: 'Perch', version },
    { versionNegotiation: { mode: 'auto', probe: { timeoutMs: PROBE_TIMEOUT_MS } } },
  );
  readonly #connected: Promise<void>;
  #transport?: Transport;
  #isClosed = false;

  /** `onExit` is called if the server ends after a good start. A failed start is reported to each caller. */
  constructor(recipe: Recipe, onExit: () => void) {
    this.#connected = this.#connect(recipe, onExit);
    this.#connected.catch(() => {});
  }

  async tools(): Promise<GuestTool[]> {
    await this.#connected;
    const { tools } = await this.#client.listTools(undefined, { timeout: SILENCE_TIMEOUT_MS }).catch(fail);
    if (tools.length > MOST_TOOLS)
      throw new UserError(`It lists ${formatCount(tools.length)} tools, and the limit is ${MOST_TOOLS}.`);
    return tools.map((tool) =>
      guestToolSchema.parse({ ...tool, description: clip(tool.description ?? '', LONGEST_DESCRIPTION) }),
    );
  }

  async call(name: string, args: Record<string, unknown>, { signal, progress }: LongWork): Promise<string> {
    await this.#connected;
    const result = await this.#client
      .callTool(
        { name, arguments: args },
        {
          signal,
          timeout: SILENCE_TIMEOUT_MS,
          resetTimeoutOnProgress: true,
          maxTotalTimeout: LONGEST_CALL_MS,
          onprogress: ({ progress: done, total }) => progress({ done, total }),
        },
      )
      .catch(fail);
    if (result.isError) throw new UserError(clip(textOf(result), LONGEST_ERROR));
    return clip(textOf(result), RESULT_BUDGET);
  }

  /** Ends the server and all that it started, even in mid-start. The SDK would end only its own child, and too late. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#client.onclose = undefined;
    // They are listed first, since a process whose launcher has ended can no longer be found.
    const started = await descendants();
    void this.#transport?.close();
    await endProcesses(started);
  }

  async #connect(recipe: Recipe, onExit: () => void): Promise<void> {
    try {
      this.#transport = await transportFor(recipe);
      if (this.#isClosed) return;
      await this.#client.connect(this.#transport, { timeout: START_TIMEOUT_MS });
      this.#client.onclose = onExit;
      // The SDK waits for the server's output to close, which a child that outlives the server may hold open.
      if (this.#transport instanceof StdioClientTransport && this.#transport.pid !== null)
        watchProcess(this.#transport.pid, () => this.#client.onclose?.());
    } catch (error) {
      if ('command' in recipe && errorCode(error) === 'ENOENT')
        throw new UserError(`There is no program called ${quote(recipe.command)}. Install it, or give its full path.`);
      fail(error);
    }
  }
}

async function transportFor(recipe: Recipe): Promise<Transport> {
  if ('url' in recipe)
    return new StreamableHTTPClientTransport(new URL(recipe.url), {
      requestInit: { headers: recipe.headers },
      fetch: fetchUnlessRefused,
    });
  return new StdioClientTransport({
    command: recipe.command.startsWith('~') ? expandPath(recipe.command) : recipe.command,
    args: recipe.args,
    // The SDK adds a few basic variables. An app started from Finder has no PATH on which to find npx or uvx.
    env: { PATH: await shellPath(), ...recipe.env },
    cwd: expandPath(recipe.cwd ?? '~'),
    maxBufferSize: LARGEST_MESSAGE_BYTES,
  });
}

async function fetchUnlessRefused(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: unknown) => {
    if (init?.signal?.aborted) throw error;
    throw new UserError(`Nothing answered at ${new URL(url).host}. Check the address, and that the server is running.`);
  });
  if (response.status !== 401) return response;
  throw new UserError(
    /resource_metadata/i.test(response.headers.get('www-authenticate') ?? '')
      ? 'This server wants you to sign in through a browser (OAuth), which Perch cannot do. If it also takes a key, add it again with one.'
      : 'This server needs a key, or refused the one given. Add it again with a valid key.',
  );
}

function fail(error: unknown): never {
  if (error instanceof UserError) throw error;
  if (error instanceof Error && error.cause instanceof UserError) throw error.cause;
  const code = error instanceof SdkError ? error.code : undefined;
  if (code === SdkErrorCode.RequestTimeout) throw new UserError('It did not answer in time, so Perch stopped waiting.');
  if (code === SdkErrorCode.ConnectionClosed) throw new UserError('It stopped without answering. Its log may say why.');
  throw new UserError(clip(errorMessage(error), LONGEST_ERROR));
}

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource_link') return part.uri;
    if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
    return `[The result holds ${part.type} data, which Perch cannot read.]`;
  });
  return parts.length === 0 && structuredContent ? JSON.stringify(structuredContent) : parts.join('\n');
}
