import { explainError } from '#kit/common/errors.ts';
import { quote } from '#kit/common/wording.ts';
import { OllamaClient } from '#kit/outside/ollama/client.ts';
import { listModels, pickModel } from '#kit/outside/ollama/models.ts';
import { requireTools } from '#kit/outside/ollama/status.ts';
import { citePages } from './attachments/cite.ts';
import { openAttachments } from './attachments/open.ts';
import { gistOf } from './clauses.ts';
import type { Chat, ChatOptions, TurnOptions } from './context.ts';
import { type Conversation, inEnglish, type Turn } from './conversation.ts';
import { owesChange, unmetOrders } from './guards/false-claims.ts';
import { offerGuestTools } from './guests/offer.ts';
import { loadGuestTools } from './guests/tools.ts';
import { runLoop } from './loop.ts';
import { conversationMessages } from './prompt/messages.ts';
import { extraTools, systemMessage } from './prompt/system.ts';
import { Recorder } from './recorder.ts';
import { loadToolbox } from './toolbox.ts';
import { readLanguage } from './translation.ts';
import { asksForUndo, followUndos, undoLastChanges } from './undo.ts';

/**
 * Answers a request, adding the turn to the conversation as it goes. It never rejects: whatever goes wrong
 * ends the turn with a notice.
 */
export async function runTurn(conversation: Conversation, request: string, options: TurnOptions): Promise<Turn> {
  const turn: Turn = { request, attachments: options.attachments, parts: [], isUnfinished: true };
  const recorder = new Recorder(turn, options.emit);
  conversation.turns.push(turn);
  try {
    await followUndos(options.gateway, conversation);
    const chat = asksForUndo(conversation) ? undefined : await openChat(options);
    if (chat) Object.assign(turn, await readLanguage(chat, conversation, request));
    if (!chat || asksForUndo(conversation)) {
      await undoLastChanges({ ...options, conversation, recorder });
    } else {
      turn.extraTools = extraTools(chat, gistOf(inEnglish(turn)));
      turn.guestTools = offerGuestTools(chat, conversation, inEnglish(turn));
      openAttachments({ ...chat, conversation, recorder });
      await runLoop({ ...options, ...chat, conversation, recorder });
      citePages(recorder);
    }
  } catch (error) {
    if (options.signal.aborted) recorder.notify('info', 'Stopped.');
    else recorder.notify('error', explainError(error));
  }
  const last = turn.parts.at(-1);
  const asksBack = last?.type === 'reply' && last.text.endsWith('?') && turn.parts.some(({ type }) => type === 'call');
  if (owesChange(conversation) && !asksBack) recorder.notify('warning', 'Nothing was changed.');
  else if (!asksBack)
    for (const ask of unmetOrders(turn)) recorder.notify('warning', `Nothing was changed for ${quote(ask.request)}.`);
  delete turn.isUnfinished;
  return turn;
}

/** Loads the model and has it read all that will come before the next request. */
export async function warmUp(conversation: Conversation, options: ChatOptions): Promise<void> {
  const chat = await openChat(options);
  if (chat.model.isCloud) return;
  const history = conversationMessages(conversation, chat).flat();
  await chat.client.complete(chat.model, {
    messages: [systemMessage(chat), ...history, { role: 'user', content: '.' }],
    think: chat.think,
    options: { num_predict: 1 },
  });
}

export async function openChat(options: ChatOptions): Promise<Chat> {
  const { settings, gateway, servers, modelName, signal } = options;
  const client = new OllamaClient(settings, signal);
  const installed = await listModels(client);
  const model = requireTools(pickModel(installed, modelName ?? settings.get('OLLAMA_MODEL')), installed);
  const think = model.canThink && settings.preferences().chatThinks;
  const toolbox = await loadToolbox(gateway, servers);
  const guestTools = await loadGuestTools(options.guests, toolbox);
  return { ...options, client, model, think, toolbox, guestTools, now: new Date() };
}
