import type { GuideDetails } from '#kit/server/chat/guide.ts';
import { keyTerms } from '#kit/server/chat/matching.ts';
import type { ToolDetails } from '#kit/server/tool/listing.ts';
import type { ServerId } from '#servers/catalog.ts';
import { callTool, type ToolGateway } from '../gateway.ts';

export interface ChatTool extends ToolDetails {
  readonly server: ServerId;
  /** Its server's guide, shared by all of that server's tools. */
  readonly guide: GuideDetails;
}

/** Every tool that the chat may use, by name, in the order of the catalog. */
export type Toolbox = ReadonlyMap<string, ChatTool>;

export async function loadToolbox(gateway: ToolGateway, servers: readonly ServerId[]): Promise<Toolbox> {
  const lists = await Promise.all(
    servers.map(async (server) => {
      const [{ tools }, guide] = await Promise.all([
        callTool(gateway, server, 'describe_tools', {}),
        // A store that cannot be opened must not keep the chat from the others. Its own calls will say what is wrong.
        callTool(gateway, server, 'describe_guide', {}).catch(() => NO_GUIDE),
      ]);
      return tools.map((tool) => ({ ...tool, server, guide }));
    }),
  );
  return new Map(lists.flat().map((tool) => [tool.name, tool]));
}

const NO_GUIDE: GuideDetails = { examples: [], kinds: [], seldom: [], folders: [], aboutMe: [] };

/** A tool's arguments in the order in which Ollama's grammar allows them: the required ones first. */
export function argumentNames({ inputSchema: { properties, required = [] } }: ChatTool): string[] {
  return [...new Set([...required, ...Object.keys(properties)])];
}

/** The terms in the names of a tool's arguments. In a request they label a value, and are not its subject. */
export function argumentTermsOf(tool: ChatTool): string[] {
  return keyTerms(argumentNames(tool).join(' ').replaceAll('_', ' '));
}
