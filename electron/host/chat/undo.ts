import { UserError } from '#kit/common/errors.ts';
import { quote } from '#kit/common/wording.ts';
import type { ActivityEntry } from '../activity.ts';
import { findChanges, undoAll } from '../changes.ts';
import type { ToolGateway } from '../gateway.ts';
import { CHAT_ACTOR, type RunningTurn } from './context.ts';
import {
  type Call,
  callsOf,
  type Conversation,
  inEnglish,
  isChange,
  liveChanges,
  type Turn,
  UNDO,
} from './conversation.ts';
import { isSecondThought, isUndoOrder } from './request.ts';

function keysOf(calls: readonly Call[]): string[] {
  return calls.flatMap(({ changeKey }) => changeKey ?? []);
}

/** A chat outlives the log, and after a restore a number may name another change, so it must read like the receipt. */
function entryFor(entries: ReadonlyMap<string, ActivityEntry>, call: Call): ActivityEntry | undefined {
  const entry = entries.get(call.changeKey ?? '');
  return entry?.tool === call.tool && entry.summary === call.summary ? entry : undefined;
}

/** Brings the receipts up to date with the undos and redos made anywhere. If a store cannot be read, they stay. */
export async function followUndos(gateway: ToolGateway, { turns }: Conversation): Promise<void> {
  const calls = turns.flatMap(callsOf);
  const entries = await findChanges(gateway, keysOf(calls)).catch(() => new Map<string, ActivityEntry>());
  for (const call of calls) call.undone = entryFor(entries, call)?.undone ?? call.undone;
}

/** Reverses all of these calls' changes, or none. One that was already undone elsewhere is left so. */
export async function undoCalls(gateway: ToolGateway, calls: readonly Call[]): Promise<void> {
  const entries = await findChanges(gateway, keysOf(calls));
  const lost = calls.find((call) => !entryFor(entries, call));
  if (lost) throw new UserError(`${quote(lost.summary)} is no longer in the history, so it cannot be undone.`);
  await undoAll(gateway, keysOf(calls.filter((call) => !entryFor(entries, call)?.undone)), { actor: CHAT_ACTOR });
  for (const call of calls) call.undone = true;
}

/** The changes of the newest turn that has any left. There are none if another server changed something since. */
export function changesToUndo({ turns }: Conversation): Call[] {
  const newest = turns.findLast((turn) => liveChanges(turn).length > 0 || guestChanges(turn).length > 0);
  return newest ? liveChanges(newest) : [];
}

function guestChanges(turn: Turn): Call[] {
  return callsOf(turn).filter((call) => call.guest !== undefined && isChange(call));
}

/** Whether the newest request is so plainly for an undo that no model is needed. */
export function asksForUndo({ turns }: Conversation): boolean {
  const [turn, previous] = turns.slice(-2).toReversed();
  const followsChange = previous !== undefined && liveChanges(previous).length > 0;
  return turn !== undefined && (isUndoOrder(inEnglish(turn)) || (followsChange && isSecondThought(inEnglish(turn))));
}

/** Answers "undo that". */
export async function undoLastChanges(
  running: Pick<RunningTurn, 'gateway' | 'conversation' | 'recorder'>,
): Promise<void> {
  const { gateway, conversation, recorder } = running;
  const calls = changesToUndo(conversation);
  if (recorder.turn.parts.length === 0) recorder.add({ type: 'reply', text: '', thinking: '' });
  if (calls.length === 0) {
    const guest = conversation.turns.flatMap(guestChanges).at(-1)?.guest;
    const text =
      guest === undefined
        ? 'This chat has no change to undo. Activity lists all the others.'
        : `Perch cannot undo what ${guest} did. Earlier changes have Undo on their receipts.`;
    recorder.add({ type: 'reply', text, thinking: '' });
    return;
  }
  await undoCalls(gateway, calls);
  const summary = `Undid: ${calls.map((call) => call.summary).join('; ')}`;
  recorder.add({ type: 'call', tool: UNDO, args: {}, writes: true, state: 'done', summary, output: summary });
}
