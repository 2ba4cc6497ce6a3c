import { isRecord, parseJson } from '#kit/common/coerce.ts';
import { words } from '#kit/common/text/words.ts';
import { OllamaError } from '#kit/outside/ollama/errors.ts';
import { foreignDayPhrases } from '#kit/server/chat/foreign-days.ts';
import { numbersIn } from '#kit/server/chat/said-amounts.ts';
import type { Chat } from './context.ts';
import type { Conversation, Turn } from './conversation.ts';
import { foreignLanguageOf } from './language.ts';
import { estimateTokens, fitTurns, promptRoom } from './prompt/budget.ts';
import { conversationMessages } from './prompt/messages.ts';
import { systemMessage } from './prompt/system.ts';
import { COPYING } from './reply.ts';

/** A longer request holds pasted text, and translating that would take as long as the answer. */
const LONGEST_TRANSLATED = 300;
const INSTRUCTION = '(Translate this message into English.)';
const FORMAT = { type: 'object', properties: { english: { type: 'string' } }, required: ['english'] };
const HOURS_ON_A_CLOCK = 12;

/**
 * Perch's own checks read English. So the model translates a short request in another language for them, and then
 * decides on the request as it was typed.
 */
export async function readLanguage(
  chat: Chat,
  conversation: Conversation,
  request: string,
): Promise<Pick<Turn, 'english' | 'language' | 'isUntranslated'>> {
  const before = conversation.turns.at(-2)?.language;
  const language = await foreignLanguageOf(request, before !== undefined);
  if (language === undefined) return {};
  const english = request.length <= LONGEST_TRANSLATED ? await translate(chat, conversation) : undefined;
  if (english === undefined || !isFaithful(english, request)) return { isUntranslated: true };
  return words(english.toLowerCase()).join() === words(request.toLowerCase()).join()
    ? {}
    : { english, language: before ?? language };
}

/** The instruction comes last, so that Ollama keeps all before it for the decision. */
async function translate(chat: Chat, conversation: Conversation): Promise<string | undefined> {
  const { client, model } = chat;
  const system = systemMessage(chat);
  const room = promptRoom(model.contextTokens) - estimateTokens(system);
  const messages = fitTurns(conversationMessages(conversation, chat), room)?.messages;
  const request = messages?.at(-1);
  if (!messages || !request || model.isCloud) return undefined;
  request.content += `\n${INSTRUCTION}`;
  try {
    const options = { ...COPYING, num_predict: LONGEST_TRANSLATED };
    const { text } = await client.complete(model, { messages: [system, ...messages], format: FORMAT, options });
    const reply = parseJson(text);
    return isRecord(reply) && typeof reply.english === 'string' ? reply.english.trim() || undefined : undefined;
  } catch (error) {
    // The decision meets the same problem, and either mends it or names it.
    if (error instanceof OllamaError) return undefined;
    throw error;
  }
}

/** A translation that lost or changed a number or a day would have the checks store the wrong one. */
export function isFaithful(english: string, request: string): boolean {
  const numbers = numbersIn(english);
  const isHour = (number: number): boolean => /\d ?pm/i.test(english) && numbers.includes(number - HOURS_ON_A_CLOCK);
  const days = foreignDayPhrases(request).filter((day) => /^(?:\w+day|tomorrow)$/.test(day) && day !== 'today');
  return (
    numbersIn(request).every((number) => number === 0 || numbers.includes(number) || isHour(number)) &&
    days.every((day) => english.toLowerCase().includes(day.toLowerCase()))
  );
}
