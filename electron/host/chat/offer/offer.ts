import { catalog } from '#servers/catalog.ts';
import { CHARACTERS_PER_TOKEN } from '../budget.ts';
import type { Chat, RunningTurn } from '../context.ts';
import { callsOf, type Conversation } from '../conversation.ts';
import { GRADING_TOOL } from '../quiz.ts';
import { schemaSize, type Toolbox, type ToolSchema } from '../toolbox.ts';
import { subjectsByName } from './own-names.ts';
import { profiles } from './profiles.ts';
import { type Ranked, rankTools } from './rank.ts';
import type { Subject } from './subjects.ts';

export const FIND_TOOLS = 'find_tools';

/** The most that one request adds, as a share of all the core tools' schemas. */
const SHARE_OF_SCHEMAS = 0.33;
/** A tool is left out when it scores less than this share of the best one. */
const LEAST_SCORE = 0.05;
const SHARE_OF_WINDOW = 0.55;
/** With so few servers in use, all their tools are offered. */
const FEW_SERVERS = 2;
const FOUND_AT_ONCE = 5;
const RECENT_USE = 0.6;
// What a request is about shows at its start, or after the text that was pasted into it.
const READ_AT_EACH_END = 600;

const findToolsSchema: ToolSchema = {
  name: FIND_TOOLS,
  description: 'Last resort, only when no other tool can do the job: list more tools.',
  inputSchema: {
    type: 'object',
    properties: { need: { type: 'string', description: 'What you need to do, in English' } },
    required: ['need'],
  },
};

type Chooser = Pick<Chat, 'gateway' | 'toolbox' | 'pinned'> & { readonly model: { readonly contextTokens: number } };

export function offeredSchemas(offered: readonly string[], toolbox: Toolbox): ToolSchema[] {
  return offered.flatMap((name) => (name === FIND_TOOLS ? findToolsSchema : (toolbox.get(name) ?? [])));
}

export function widenOffer(conversation: Conversation, names: readonly string[]): void {
  conversation.offered = [...new Set([...conversation.offered, ...names])];
}

/** The conversation's offer, grown by what `request` may need. It starts afresh only when it would crowd the window. */
export async function chooseOffer(chat: Chooser, conversation: Conversation, request: string): Promise<string[]> {
  const { toolbox, pinned, model } = chat;
  const gist = gistOf(request);
  const recent = conversation.turns
    .slice(-1)
    .flatMap(callsOf)
    .map(({ tool }) => tool);
  const context = new Map<Subject, number>([
    ...recent.flatMap((name) => profiles[name]?.subjects.slice(0, 1) ?? []).map((each) => [each, RECENT_USE] as const),
    ...(await subjectsByName(chat, gist)).map((subject) => [subject, 1] as const),
  ]);

  const all = [...toolbox.values()];
  const isFew = new Set(all.map(({ server }) => server)).size <= FEW_SERVERS;
  const core = all.filter(({ server }) => catalog[server].core);
  const windowSize = model.contextTokens * CHARACTERS_PER_TOKEN * SHARE_OF_WINDOW;
  if (isFew && schemaSize(all) <= windowSize) return [...toolbox.keys()];
  const share = SHARE_OF_SCHEMAS * schemaSize(core.length * 2 > all.length ? core : all);
  const chosen = fill(rankTools(toolbox, gist, context), toolbox, Math.min(share, windowSize));
  if (recent.includes('get_due_cards')) chosen.add(GRADING_TOOL);

  const added = all.filter(({ name, server }) => chosen.has(name) || pinned.includes(server)).map(({ name }) => name);
  // Last, because a small model is drawn to the first tool that it is shown.
  added.push(FIND_TOOLS);
  const grown = [...new Set([...conversation.offered, ...added])];
  return schemaSize(offeredSchemas(grown, toolbox)) <= windowSize ? grown : added;
}

function gistOf(request: string): string {
  if (request.length <= 2 * READ_AT_EACH_END) return request;
  return `${request.slice(0, READ_AT_EACH_END)}. ${request.slice(-READ_AT_EACH_END)}`;
}

function worth({ tool, score }: Ranked): number {
  return score / Math.sqrt(schemaSize([tool]));
}

/** The tools that are worth most for their size, each with the one that it needs, up to `size` characters. */
function fill(ranked: readonly Ranked[], toolbox: Toolbox, size: number): Set<string> {
  const least = (ranked[0]?.score ?? 0) * LEAST_SCORE;
  let chosen = new Set<string>();
  for (const { tool } of ranked.filter(({ score }) => score >= least).toSorted((a, b) => worth(b) - worth(a))) {
    const larger = new Set([...chosen, tool.name, profiles[tool.name]?.needs ?? tool.name]);
    if (schemaSize(offeredSchemas([...larger, FIND_TOOLS], toolbox)) <= size) chosen = larger;
  }
  return chosen;
}

/** Answers the model's call for more tools. The rest are named, so that a second call can ask for one exactly. */
export function findTools({ toolbox, conversation }: RunningTurn, need: string): object {
  const names = rankTools(toolbox, gistOf(need), new Map()).map(({ tool }) => tool.name);
  const best = names.slice(0, FOUND_AT_ONCE).flatMap((name) => [name, profiles[name]?.needs ?? name]);
  widenOffer(conversation, best);
  return {
    now_available: [...new Set(best)],
    on_request: names.filter((name) => !conversation.offered.includes(name)),
  };
}
