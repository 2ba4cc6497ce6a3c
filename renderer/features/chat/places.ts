import type { Call } from '#host/chat/conversation.ts';
import type { ServerId } from '#servers/catalog.ts';

interface Named {
  readonly id?: number;
}

/** The keys of a tool's result that name an item. */
interface Result {
  readonly task?: Named & { readonly project_id?: number };
  readonly tasks?: readonly Named[];
  readonly project?: Named;
  readonly snippet?: Named;
  readonly card?: Named;
  readonly deck?: Named;
  readonly path?: string;
}

type Place = (result: Result, call: Call) => string | undefined;

const PLACES: Partial<Record<ServerId, Place>> = {
  'local-planner': ({ task, tasks, project }, { writes }) => {
    const shown = task ?? (writes ? tasks?.[0] : undefined);
    return shown ? `/planner?task=${shown.id}` : `/planner${project?.id === undefined ? '' : `/${project.id}`}`;
  },
  'health-tracker': () => '/health',
  'knowledge-base': ({ snippet }, { args: { query } }) =>
    snippet
      ? `/knowledge/${snippet.id}`
      : `/knowledge${typeof query === 'string' ? `?q=${encodeURIComponent(query)}` : ''}`,
  flashcards: ({ card, deck }) =>
    card ? `/flashcards?card=${card.id}` : `/flashcards${deck?.id === undefined ? '' : `/${deck.id}`}`,
  'web-research': ({ path }, { tool }) =>
    path ? `/notes/${encodeURIComponent(path.split('/').at(-1) ?? '')}` : tool.includes('note') ? '/notes' : undefined,
};

/** The screen that shows what a call read or changed. An item that is gone leads to its list. */
export function placeOf(call: Call): string | undefined {
  if (call.state !== 'done' || call.server === undefined) return undefined;
  const isGone = call.undone || call.tool.startsWith('delete_');
  // oxlint-disable-next-line typescript/no-unsafe-argument -- a finished call's output is its result, as JSON
  return PLACES[call.server]?.(isGone ? {} : JSON.parse(call.output), call);
}
