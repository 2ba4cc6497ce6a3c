import { InvalidArgumentError } from 'commander';
import { coreServerIds, isServerId, type ServerId, serverIds } from '#servers/catalog.ts';

/** A commander parser for server names: repeated, comma-separated, or `all` for the core five. */
export function parseServers(value: string, previous: readonly ServerId[] = []): ServerId[] {
  const named = value.split(',').flatMap((typed) => {
    const name = typed.trim().toLowerCase();
    if (name === 'all') return coreServerIds;
    if (isServerId(name)) return [name];
    throw new InvalidArgumentError(`Servers: ${serverIds.join(', ')}, or all.`);
  });
  return [...new Set([...previous, ...named])];
}
