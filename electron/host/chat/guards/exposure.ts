import { repeatsAboutMe } from '../about-me.ts';
import type { RunningTurn } from '../context.ts';
import { type Call, callsOf, type Conversation } from '../conversation.ts';
import type { ChatTool, Toolbox } from '../toolbox.ts';

/** Whether a result that the model has read came from such a tool. One that has since been switched off may have. */
function hasRead({ turns }: Conversation, toolbox: Toolbox, isSuch: (tool: ChatTool, call: Call) => boolean): boolean {
  return turns.flatMap(callsOf).some((call) => {
    if (call.server === undefined || !hasResult(call.state)) return false;
    const tool = toolbox.get(call.tool);
    return !tool || isSuch(tool, call);
  });
}

/** The user's other servers whose results the model has read. */
function guestsRead({ turns }: Conversation): string[] {
  return turns.flatMap(callsOf).flatMap(({ guest, state }) => (guest !== undefined && hasResult(state) ? guest : []));
}

/** Whether the model has read other people's words, which may be steering it. */
export function hasReadOutsideText(conversation: Conversation, toolbox: Toolbox): boolean {
  return (
    guestsRead(conversation).length > 0 ||
    hasAttachments(conversation) ||
    hasRead(conversation, toolbox, ({ returnsOutsideText }, { state }) => returnsOutsideText && state === 'done')
  );
}

/** Whether the model has seen the user's data: in a read, in an item that it changed, or among the names in an error. */
export function hasReadOwnData(conversation: Conversation, toolbox: Toolbox): boolean {
  if (hasAttachments(conversation)) return true;
  return hasRead(conversation, toolbox, ({ annotations, effect, guide, pathArguments }, { args }) => {
    if (annotations.openWorldHint) return pathArguments.some((name) => name in args);
    return effect === 'read' || guide.kinds.some((kind) => kind.arguments.some((name) => name in args));
  });
}

/**
 * Whether sending these texts off the machine could give away the user's data at someone else's bidding.
 * `toGuest` names the other server that they would go to, if they go to one.
 */
export function mayLeak({ conversation, toolbox }: RunningTurn, texts: readonly string[], toGuest?: string): boolean {
  if (texts.length === 0 || !hasReadOutsideText(conversation, toolbox)) return false;
  // Another server's result may be the user's file or mail, so it is private to everyone but the server that gave it.
  if (guestsRead(conversation).some((guest) => guest !== toGuest)) return true;
  return hasReadOwnData(conversation, toolbox) || repeatsAboutMe(conversation, toolbox, texts);
}

function hasResult(state: Call['state']): boolean {
  return state === 'done' || state === 'failed';
}

/** An attached file is both: it is private, and someone else may have written it. */
function hasAttachments({ turns }: Conversation): boolean {
  return turns.some(({ attachments = [] }) => attachments.length > 0);
}
