import type { Message, ToolCall } from 'ollama/browser';
import { parseJson } from '#kit/common/coerce.ts';
import { OllamaError } from '#kit/outside/ollama/errors.ts';
import type { RunningTurn } from './context.ts';
import { ANSWER, type Reply, UNDO } from './conversation.ts';
import { isFalseClaim, mayBecomeClaim, owesChange, owesRead } from './guards/false-claims.ts';
import { estimateTokens, fitTurns, type Loss, promptRoom } from './prompt/budget.ts';
import { conversationMessages } from './prompt/messages.ts';
import { systemMessage } from './prompt/system.ts';
import { callsInText, callsInThinking, mayBecomeCall, repairArguments, type RequestedCall } from './written-calls.ts';

/** A penalty on repeats would keep a model from copying the user's words. */
export const COPYING = { temperature: 0, repeat_penalty: 1 };
/** A model in a loop must end somewhere. */
const DECIDING = { ...COPYING, num_predict: 4096 };
/** A read has short arguments, so a loop in one ends much sooner. */
const READING = { ...COPYING, num_predict: 256 };
const ANSWERING = { temperature: 0.2 };
const MOST_SHRINKS = 3;
const SHRINK = 0.7;
/** A claim is looked for in the text that is being held, and in at least so much of what was shown before it. */
const CLAIM_CONTEXT = 100;
/** Asked for words, a small model may first write its decision to answer. */
const DECISION_BEFORE_WORDS = new RegExp(String.raw`^\s*\[\{"${ANSWER}":\{\}\}\]\s*(?=\S)`);

const LOSS_NOTICES: Readonly<Record<Loss, string>> = {
  'old results': 'Earlier results were shortened to fit the model’s memory.',
  'old turns': 'The start of this conversation no longer fits the model’s memory.',
  'new results': 'A result was too long for the model’s memory, so it saw only the start.',
};

export interface ModelReply {
  readonly reply: Reply;
  readonly calls: readonly RequestedCall[];
  /** Text that has not been shown, because it may be untrue. */
  readonly withheld: string;
}

/**
 * Asks the model for its next reply: a decision under `format`, or else free text. Either may come back as the other.
 * A broken stream is tried once more, an overflow again with less, and a refused format again without it.
 */
export async function nextReply(running: RunningTurn, wanted?: object): Promise<ModelReply> {
  const { conversation, model, recorder } = running;
  const system = systemMessage(running);
  const turns = conversationMessages(conversation, running);
  let format = model.isCloud ? undefined : wanted;
  let reply: Reply | undefined;
  let room = promptRoom(model.contextTokens) - estimateTokens(system);
  let shrinks = 0;
  let hasBroken = false;

  for (;;) {
    const fitted = fitTurns(turns, room);
    if (!fitted) throw tooLong(model.name);
    for (const loss of fitted.losses) recorder.notify('info', LOSS_NOTICES[loss]);
    reply ??= recorder.add<Reply>({ type: 'reply', text: '', thinking: '' });
    try {
      return await stream(running, reply, [system, ...fitted.messages], format);
    } catch (error) {
      if (!(error instanceof OllamaError)) throw error;
      if (error.problem === 'overflow' && shrinks++ < MOST_SHRINKS) room = estimateTokens(fitted.messages) * SHRINK;
      else if (format && /format|grammar|schema|structured/i.test(error.message)) format = undefined;
      else if (error.problem === 'interrupted' && !hasBroken) hasBroken = true;
      else throw error;
      recorder.update(reply, { text: '', thinking: '' });
    }
  }
}

function tooLong(model: string): OllamaError {
  return new OllamaError(
    'overflow',
    `That is too long for the memory (context window) of ${model}. Send a shorter message, unpin servers, or start a new chat.`,
  );
}

/** Whole lines, so that a quotation keeps its opening mark. A word stands for the rest, since they open no reply. */
function lastLines(shown: string): string {
  const start = shown.lastIndexOf('\n', shown.length - CLAIM_CONTEXT);
  return start > 0 ? `Earlier${shown.slice(start)}` : shown;
}

async function stream(running: RunningTurn, reply: Reply, messages: Message[], format?: object): Promise<ModelReply> {
  const { client, model, think, recorder, conversation, toolbox, guestTools } = running;
  // A thinking model loops when its temperature is low, so it keeps its own.
  const deciding = owesRead(conversation) ? READING : DECIDING;
  const options = think ? {} : format ? deciding : ANSWERING;
  const isSuspect = owesChange(conversation) || owesRead(conversation);
  const made: (ToolCall & { id?: string })[] = [];
  let held = '';
  const recent = (): string => lastLines(reply.text) + held;

  for await (const chunk of client.chat(model, { messages, format, think, options })) {
    made.push(...(chunk.message.tool_calls ?? []));
    recorder.extend(reply, 'thinking', chunk.message.thinking ?? '');
    held += chunk.message.content || '';
    if (!format && reply.text === '') held = held.replace(DECISION_BEFORE_WORDS, '');
    if (chunk.done_reason === 'length')
      recorder.notify('warning', 'The reply was cut short: the model ran out of room.');
    // A grammar allows blanks after the list, and a small model writes those for seconds.
    if (format && reply.text === '' && held.trimEnd().endsWith(']') && Array.isArray(parseJson(held))) break;
    if (
      reply.text === '' &&
      (mayBecomeCall(held) || (isSuspect && held.length < CLAIM_CONTEXT) || owesRead(conversation))
    )
      continue;
    if (mayBecomeClaim(recent()) || isFalseClaim(conversation, recent())) continue;
    recorder.extend(reply, 'text', held);
    held = '';
  }

  const isChoice = ({ tool }: RequestedCall): boolean =>
    toolbox.has(tool) || guestTools.has(tool) || tool === ANSWER || tool === UNDO;
  const written =
    reply.text === ''
      ? (callsInText(held) ?? (held.trim() === '' ? callsInThinking(reply.thinking) : undefined))
      : undefined;
  const isWritten = written !== undefined && (written.length === 0 || written.some(isChoice));
  const native = made.map(({ id, function: { name, arguments: sent } }): RequestedCall => ({
    id,
    tool: name,
    args: repairArguments(sent, name),
    form: 'native',
  }));
  const calls = native.length > 0 || !isWritten ? native : written;
  // Half a decision is no answer.
  if (isWritten || (format && reply.text === '' && /^\s*\[\s*\{\s*"\w+"\s*:\s*\{/.test(held))) held = '';

  const isUntrue = isFalseClaim(conversation, recent()) || (calls.length === 0 && owesRead(conversation));
  if (held.trim() !== '' && isUntrue) return { reply, calls, withheld: held };
  recorder.extend(reply, 'text', reply.text === '' ? held.trim() : held);
  return { reply, calls, withheld: '' };
}
