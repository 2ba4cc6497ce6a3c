import {
  keepPreviousData,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { ServerId } from '#servers/catalog.ts';
import { refresh } from './cache.ts';
import { request, type RouteInput, type RouteName, type RouteOutput } from './client.ts';

export interface QueryOptions {
  readonly enabled?: boolean;
  /** Keeps the last answer on screen while the arguments change, as in a search or a growing list. */
  readonly keepPrevious?: boolean;
}

interface HostQueryOptions extends QueryOptions {
  /** The servers whose writes change the answer. */
  readonly servers?: readonly ServerId[];
  /** For state that no event announces, such as whether another program is running. */
  readonly refetchInterval?: number;
}

export interface MutationOptions {
  /** The caller shows `error` itself, so no toast does. */
  readonly inlineError?: boolean;
}

export function hostQueryKey<Name extends RouteName>(name: Name, input: RouteInput<Name>): unknown[] {
  return [...name.split('.'), input];
}

/** A route's answer. It is read again when the host sends a `stale` event whose topic is the route's group. */
export function useHostQuery<Name extends RouteName>(
  name: Name,
  input: RouteInput<Name>,
  { enabled, keepPrevious, servers, refetchInterval }: HostQueryOptions = {},
): UseQueryResult<RouteOutput<Name>> {
  return useQuery({
    queryKey: hostQueryKey(name, input),
    queryFn: () => request(name, input),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    meta: { servers },
    enabled,
    refetchInterval,
  });
}

/** A route that changes something. The queries of its group are read again afterwards. */
export function useHostMutation<Name extends RouteName>(
  name: Name,
  { inlineError }: MutationOptions = {},
): UseMutationResult<RouteOutput<Name>, Error, RouteInput<Name>> {
  return useMutation({
    mutationFn: (input) => request(name, input),
    onSettled: () => void refresh({ queryKey: name.split('.', 1) }),
    meta: { inlineError },
  });
}
