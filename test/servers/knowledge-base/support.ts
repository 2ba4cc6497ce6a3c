import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Session } from '#test/mcp.ts';

/** Writes files into a folder of the current test's own, and gives the folder. */
export function writeVault(server: { folder: string }, files: Record<string, string | Uint8Array>, name = 'vault') {
  const vault = `${server.folder}-${name}`;
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(vault, file)), { recursive: true });
    writeFileSync(path.join(vault, file), content);
  }
  return vault;
}

export async function saveAll(server: Session, contentByTitle: Record<string, string>) {
  for (const [title, content] of Object.entries(contentByTitle)) await server.call('save_snippet', { title, content });
}

/** The titles that a query finds, best first. */
export async function titlesFor(server: Session, query: string, rest: object = {}): Promise<string[]> {
  return (await server.call('search_kb', { query, ...rest })).results.map(({ title }: any) => title);
}

/** Every entry by its title. */
export async function entries(server: Session): Promise<Record<string, any>> {
  const { snippets } = await server.call('list_snippets', { limit: 1000 });
  return Object.fromEntries(snippets.map((snippet: any) => [snippet.title, snippet]));
}
