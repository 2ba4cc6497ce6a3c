import * as z from 'zod';
import { asList } from '#kit/tool/coerce.ts';
import { clip, quote } from '#kit/wording.ts';
import { type ServerId, storedServerIds } from '#servers/catalog.ts';
import { CHAT_ACTOR, type RunningTurn } from './context.ts';
import type { Call, Question } from './conversation.ts';
import { isKnownPath, isKnownUrl } from './mentions.ts';
import type { ChatTool } from './toolbox.ts';

const LONGEST_SHOWN = 600;

/** For each delete that takes an id: the tool that reads the item, so that the user sees what the id stands for. */
const READERS: Readonly<Record<string, { readonly tool: string; readonly id: string }>> = {
  delete_task: { tool: 'get_task', id: 'task_id' },
  delete_log: { tool: 'get_log', id: 'log_id' },
  delete_snippet: { tool: 'get_snippet', id: 'snippet_id' },
  delete_card: { tool: 'get_card', id: 'card_id' },
};

const foldersSchema = z.object({ folders: z.array(z.object({ path: z.string() })) }).catch({ folders: [] });

/** What to ask the user before this call, if anything. Whatever the model has read may have steered it. */
export async function confirmationFor(
  running: RunningTurn,
  tool: ChatTool,
  args: Call['args'],
): Promise<Extract<Question, { kind: 'confirm' }> | undefined> {
  if (tool.effect === 'delete')
    return { kind: 'confirm', action: 'Delete', text: `Delete ${await describeItem(running, tool, args)}?` };

  const { url } = args;
  if (tool.annotations.openWorldHint && typeof url === 'string' && !isKnownUrl(running.conversation, url)) {
    const text = `Open ${clip(url, LONGEST_SHOWN)}? The model wrote this address itself.`;
    return { kind: 'confirm', action: 'Open', text };
  }
  const paths = await unknownPaths(running, tool, args);
  if (paths.length === 0) return undefined;
  return { kind: 'confirm', action: 'Read', text: `Read ${paths.join(' and ')}? You have not named or added it.` };
}

async function describeItem({ gateway }: RunningTurn, { name, server }: ChatTool, args: Call['args']): Promise<string> {
  const noun = name.replace('delete_', '');
  const reader = READERS[name];
  if (!reader) return `the ${noun} ${quote(Object.values(args).join(' '))} and everything in it`;
  const outcome = await gateway.invoke(server, reader.tool, { [reader.id]: args[reader.id] }, { actor: CHAT_ACTOR });
  // A reader's summary is a verb, then the item: Read “Pay rent”.
  return outcome.ok ? outcome.summary.replace(/^\S+ /, '') : `${noun} ${JSON.stringify(args[reader.id] ?? '')}`;
}

async function unknownPaths(running: RunningTurn, tool: ChatTool, args: Call['args']): Promise<string[]> {
  const given = tool.pathArguments
    .flatMap((name) => asPaths(args[name], tool.inputSchema.properties[name]?.type === 'array'))
    .filter((path) => !isKnownPath(running.conversation, path, []));
  if (given.length === 0) return [];
  const added = await addedFolders(running);
  return given.filter((path) => !isKnownPath(running.conversation, path, added));
}

/** The paths that the server will make of an argument. One that it cannot read at all, it refuses. */
function asPaths(sent: unknown, isList: boolean): string[] {
  try {
    return (isList ? asList(sent ?? [], true) : [sent ?? '']).map((path) => String(path).trim()).filter(Boolean);
  } catch {
    return [];
  }
}

/** Perch's own data folders, and those that the user added to the knowledge base. */
async function addedFolders({ gateway, settings, servers }: RunningTurn): Promise<string[]> {
  const server: ServerId = 'knowledge-base';
  const outcome = servers.includes(server) && (await gateway.invoke(server, 'list_folders', {}, { actor: CHAT_ACTOR }));
  const { folders } = foldersSchema.parse(outcome && outcome.ok && outcome.result);
  return [...storedServerIds.map((id) => settings.folder(id)), ...folders.map(({ path }) => path)];
}
