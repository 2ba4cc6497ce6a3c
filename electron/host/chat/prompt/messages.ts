import type { Message } from 'ollama/browser';
import { words } from '#kit/common/text/words.ts';
import { quote } from '#kit/common/wording.ts';
import { keyTerms } from '#kit/server/chat/matching.ts';
import { excerptMessages, picturesOf } from '../attachments/messages.ts';
import { clausesOf } from '../clauses.ts';
import type { Chat } from '../context.ts';
import { ANSWER, type Ask, asksOf, type Call, type Conversation, inEnglish, type Turn } from '../conversation.ts';
import { hasReadOutsideText } from '../guards/exposure.ts';
import { asksAboutOwnData } from '../request.ts';
import type { Toolbox } from '../toolbox.ts';
import { plainResult } from './results.ts';
import { cueLine, foundLine, toolLine } from './system.ts';

/** Each turn as the model reads it. A turn's messages never change once written, so Ollama reads only what is new. */
export function conversationMessages(conversation: Conversation, { toolbox, model }: Chat): Message[][] {
  const isSteerable = hasReadOutsideText(conversation, toolbox);
  return conversation.turns.map((turn) => {
    const pictures = model.canSee ? picturesOf(turn) : [];
    const messages = asksOf(turn).flatMap((ask): Message[] => {
      const content = [...askLines(ask, isSteerable), ...toolLines(turn, toolbox)].join('\n');
      return [{ role: 'user', content, ...(pictures.length > 0 && { images: pictures }) }, ...partMessages(ask)];
    });
    return [...excerptMessages(turn), ...messages];
  });
}

/**
 * The request, then the items and tools that it names. Once a page may be steering the
 * model, an item is shown only by the words that the user typed, so that it has nothing more to give away.
 */
function askLines({ request, mentions, cues }: Ask, isSteerable: boolean): string[] {
  const said = keyTerms(request);
  const typedPart = (label: string): string =>
    words(label)
      .filter((word) => keyTerms(word).some((term) => said.includes(term)))
      .join(' ');
  const items = mentions.map(
    ({ kind, id, label }) =>
      `${kind} ${id === undefined ? '' : `${id} `}${quote(isSteerable ? typedPart(label) : label)}`,
  );
  return [
    request,
    ...(items.length > 0 ? [foundLine(items.join(', '))] : []),
    ...cueLine(cues.map(({ tool }) => tool)),
  ];
}

/** The tools outside the catalogue that are shown with a request. */
function toolLines({ extraTools = [], guestTools = [] }: Turn, toolbox: Toolbox): string[] {
  const tools = [
    ...extraTools.flatMap((name) => toolbox.get(name) ?? []).map(toolLine),
    ...guestTools.map(({ line }) => line),
  ];
  return tools.length > 0 ? ['(More tools:', ...tools, ')'] : [];
}

function partMessages(ask: Ask): Message[] {
  const { parts } = ask;
  const question = clausesOf(inEnglish(ask)).length === 1 && asksAboutOwnData(inEnglish(ask)) ? inEnglish(ask) : '';
  return parts.flatMap((part, index): Message[] => {
    if (part.type === 'nudge') return [{ role: 'user', content: part.text }];
    if (part.type !== 'reply') return [];
    const following = parts.slice(index + 1);
    const end = following.findIndex(({ type }) => type === 'reply' || type === 'nudge');
    const calls = following.slice(0, end === -1 ? undefined : end).filter((each) => each.type === 'call');
    if (calls.some(({ isNative }) => isNative)) return nativeExchange(calls);
    if (calls.length > 0) return plannedExchange(calls, question);
    // An empty reply that Perch followed up was the decision to answer.
    const content = part.text || (following[0]?.type === 'nudge' ? JSON.stringify([{ [ANSWER]: {} }]) : '');
    return content === '' ? [] : [{ role: 'assistant', content }];
  });
}

/** Hosted models refuse a tool message that follows no native call, so these results come as the user's. */
function plannedExchange(calls: readonly Call[], question: string): Message[] {
  return [
    { role: 'assistant', content: JSON.stringify(calls.map(({ tool, args }) => ({ [tool]: args }))) },
    ...calls.map((call) => ({
      role: 'user',
      tool_name: call.tool,
      content: `<result>\n${resultOf(call, question)}\n</result>`,
    })),
  ];
}

/** With no text, since some templates drop the calls of a message that has any. */
function nativeExchange(calls: readonly Call[]): Message[] {
  const made = calls.map(({ id, tool, args }) => ({ id, function: { name: tool, arguments: args } }));
  return [
    { role: 'assistant', content: '', tool_calls: made },
    ...calls.map((call) => ({ role: 'tool', content: resultOf(call), tool_name: call.tool, tool_call_id: call.id })),
  ];
}

function resultOf({ output, undone }: Call, question?: string): string {
  const result = plainResult(output, question).replaceAll('</result>', '') || 'Stopped before it finished.';
  return undone ? `The user has since undone this change. ${result}` : result;
}
