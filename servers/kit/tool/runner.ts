import { dayOf } from '../days.ts';
import { explainError } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { Store } from '../store/store.ts';
import { storeTools } from '../store/tools.ts';
import { unknownName } from '../wording.ts';
import { asRecord } from './coerce.ts';
import { type Completion, defineAsyncTool, type Progress, type ServerDefinition, type Tool } from './define.ts';
import { detailTool, type ToolDetails } from './listing.ts';

export interface CallOptions {
  readonly actor: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export type Outcome<Result = object> =
  ({ readonly ok: true } & Completion<Result>) | { readonly ok: false; readonly error: string };

const PROGRESS_INTERVAL_MS = 100;

export type DescribeTools = Tool<'describe_tools', Record<string, never>, { tools: ToolDetails[] }>;

/** Runs one server's tools. Every caller comes through here: MCP clients, the screens and the commands. */
export class ToolRunner {
  /** The tools that any client may see and call. */
  readonly listed: readonly Tool[];
  /** Those, and the ones kept for Perch itself. */
  readonly all: readonly Tool[];
  readonly #store: Store | undefined;
  readonly #closing = new AbortController();

  constructor(
    readonly server: ServerDefinition,
    private readonly settings: Settings,
    private readonly now: () => Date = () => new Date(),
  ) {
    this.#store = server.schema && new Store(server.id, server.schema, settings, now);
    this.listed = server.tools.filter((tool) => !tool.appOnly);
    this.all = [...server.tools, describeTools(this.listed), ...(this.#store ? storeTools : [])];
  }

  async call(
    name: string,
    sent: unknown,
    { actor, signal = new AbortController().signal, onProgress }: CallOptions,
  ): Promise<Outcome> {
    const { server, settings } = this;
    const store = this.#store;
    const now = this.now();
    try {
      const tool = this.all.find((known) => known.name === name);
      if (!tool) throw unknownTool(name, this.listed);
      const completion = await tool.call(asRecord(sent ?? {}), {
        now,
        today: dayOf(now, server.dayStartHour),
        settings,
        get store() {
          if (!store) throw new Error(`${server.id} keeps no data`);
          return store;
        },
        actor,
        signal,
        closing: this.#closing.signal,
        progress: thinOut(onProgress),
      });
      return { ok: true, ...completion };
    } catch (error) {
      return { ok: false, error: signal.aborted ? 'Stopped before it finished.' : explainError(error) };
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#store?.close();
  }
}

export function unknownTool(name: string, known: readonly Tool[]): Error {
  return unknownName(
    'tool',
    name,
    known.map((tool) => tool.name),
  );
}

function describeTools(listed: readonly Tool[]): DescribeTools {
  return defineAsyncTool({
    name: 'describe_tools',
    description: 'List the tools that clients see, with their effects.',
    effect: 'read',
    appOnly: true,
    input: {},
    run: () => Promise.resolve({ tools: listed.map(detailTool) }),
    summary: () => 'Listed the tools',
  });
}

function thinOut(report: CallOptions['onProgress']): (progress: Progress) => void {
  let lastReport = -Infinity;
  return (progress) => {
    if (performance.now() - lastReport < PROGRESS_INTERVAL_MS) return;
    lastReport = performance.now();
    report?.(progress);
  };
}
