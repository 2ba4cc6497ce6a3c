import {
  keepPreviousData,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { ToolAnswer } from '#host/http/routes/tools.ts';
import type { ServerId } from '#servers/catalog.ts';
import type { ToolInput, ToolName, ToolResult } from '#servers/registry.ts';
import { countOptimisticEdit, queryClient, refreshServer } from './cache.ts';
import { request, stream } from './client.ts';
import type { MutationOptions, QueryOptions } from './host.ts';
import { finalAnswer, type LongWork, useLongWork } from './long-work.ts';
import { offerUndo } from './undo.ts';

export type Answer<Id extends ServerId, Name extends ToolName<Id>> = ToolAnswer<ToolResult<Id, Name>>;

/** Rewrites every cached result of one of the server's reading tools. */
export type Patch<Id extends ServerId> = <Name extends ToolName<Id>>(
  tool: Name,
  update: (result: ToolResult<Id, Name>, args: ToolInput<Id, Name>) => ToolResult<Id, Name>,
) => void;

interface ToolMutationOptions<Id extends ServerId, Name extends ToolName<Id>> extends MutationOptions {
  /** Shows the call's summary in a toast with an Undo button. */
  readonly undo?: boolean;
  /** Shows the edit before it is stored. The store is read again afterwards, which also takes back a failed edit. */
  readonly optimistic?: (args: ToolInput<Id, Name>, patch: Patch<Id>) => void;
}

function typed<Id extends ServerId, Name extends ToolName<Id>>(answer: ToolAnswer): Answer<Id, Name> {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the result type comes from the tool's declaration
  return answer as Answer<Id, Name>;
}

export async function callTool<Id extends ServerId, Name extends ToolName<Id>>(
  server: Id,
  tool: Name,
  args: ToolInput<Id, Name>,
): Promise<Answer<Id, Name>> {
  return typed<Id, Name>(await request('tools.call', { server, tool, args }));
}

/** The options behind `useTool`, for `useQueries` and prefetching. */
export function toolQuery<Id extends ServerId, Name extends ToolName<Id>>(
  server: Id,
  tool: Name,
  args: ToolInput<Id, Name>,
): UseQueryOptions<ToolResult<Id, Name>> {
  return {
    queryKey: ['tool', server, tool, args],
    queryFn: async () => (await callTool(server, tool, args)).result,
    meta: { servers: [server] },
  };
}

/** A reading tool's result, kept current as any process writes to that server. */
export function useTool<Id extends ServerId, Name extends ToolName<Id>>(
  server: Id,
  tool: Name,
  args: ToolInput<Id, Name>,
  { enabled, keepPrevious }: QueryOptions = {},
): UseQueryResult<ToolResult<Id, Name>> {
  return useQuery({
    ...toolQuery(server, tool, args),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    enabled,
  });
}

export function useToolMutation<Id extends ServerId, Name extends ToolName<Id>>(
  server: Id,
  tool: Name,
  { undo, optimistic, inlineError }: ToolMutationOptions<Id, Name> = {},
): UseMutationResult<Answer<Id, Name>, Error, ToolInput<Id, Name>> {
  return useMutation({
    mutationFn: (args) => callTool(server, tool, args),
    onMutate(args) {
      if (!optimistic) return;
      countOptimisticEdit(server, 1);
      optimistic(args, patcher(server));
    },
    onSuccess(answer) {
      if (undo) offerUndo(answer);
    },
    onSettled() {
      if (optimistic) countOptimisticEdit(server, -1);
      void refreshServer(server);
    },
    meta: { inlineError },
  });
}

function patcher<Id extends ServerId>(server: Id): Patch<Id> {
  return (tool, update) => {
    type Args = Parameters<typeof update>;
    for (const [queryKey, result] of queryClient.getQueriesData<Args[0]>({ queryKey: ['tool', server, tool] })) {
      if (result === undefined) continue;
      void queryClient.cancelQueries({ queryKey, exact: true });
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- toolQuery ends each key with the arguments
      queryClient.setQueryData<Args[0]>(queryKey, update(result, queryKey.at(-1) as Args[1]));
    }
  };
}

/** A tool that takes a while: it reports progress and can be stopped. */
export function useToolRun<Id extends ServerId, Name extends ToolName<Id>>(
  server: Id,
  tool: Name,
  { undo, inlineError }: Omit<ToolMutationOptions<Id, Name>, 'optimistic'> = {},
): LongWork<ToolInput<Id, Name>, Answer<Id, Name>> {
  return useLongWork(
    async (args, { signal, report }) => {
      const answer = await finalAnswer(stream('tools.run', { server, tool, args }, signal), report);
      if (undo) offerUndo(answer);
      void refreshServer(server);
      return typed<Id, Name>(answer);
    },
    { inlineError },
  );
}
