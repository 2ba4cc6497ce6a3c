import { InvalidArgumentError } from 'commander';
import {
  isStoredServerId,
  type ServerId,
  serverIds,
  serversNamed,
  type StoredServerId,
  storedServerIds,
} from '#servers/catalog.ts';

/** A commander parser for server names: repeated, comma-separated, or `all` for the core five. */
export function parseServers(value: string, previous: readonly ServerId[] = []): ServerId[] {
  const named = value.split(',').flatMap((typed) => {
    const servers = serversNamed(typed.trim().toLowerCase());
    if (servers) return servers;
    throw new InvalidArgumentError(`Servers: ${serverIds.join(', ')}, or all.`);
  });
  return [...new Set([...previous, ...named])];
}

/** The same, for commands that work on stored data. */
export function parseStoredServers(value: string, previous: readonly StoredServerId[] = []): StoredServerId[] {
  const named = parseServers(value, previous);
  if (named.every(isStoredServerId)) return named;
  throw new InvalidArgumentError(`Only these keep data: ${storedServerIds.join(', ')}.`);
}
