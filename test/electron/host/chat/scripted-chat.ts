import { afterAll, beforeAll, onTestFinished } from 'vitest';
import type { TurnOptions } from '#host/chat/context.ts';
import { callsOf, newConversation, type Question, type TurnEvent, type UserAnswer } from '#host/chat/conversation.ts';
import { runTurn } from '#host/chat/turn.ts';
import { coreServerIds } from '#servers/catalog.ts';
import { type Reply, ScriptedOllama } from '#test/ollama.ts';
import { openWorld, type Step } from '#test/world.ts';

/** A decision in the form that the prompt asks for. */
export const plan = (...calls: Record<string, object>[]) => JSON.stringify(calls);
export const ANSWERS = plan({ answer: {} });
export const calling = (tool: string, args: object): Reply => ({ calls: [[tool, args]] });

/** One scripted Ollama for a file, and a way to open a conversation on real, empty stores. */
export function scriptedChat() {
  let ollama: ScriptedOllama;
  beforeAll(async () => {
    ollama = await ScriptedOllama.start([
      { name: 'qwen2.5:7b' },
      { name: 'small:1b', contextLength: 4096 },
      { name: 'big:cloud' },
      { name: 'seer:4b', capabilities: ['completion', 'tools', 'vision'] },
      { name: 'thinker:4b', capabilities: ['completion', 'tools', 'thinking'] },
    ]);
  });
  afterAll(() => ollama.close());

  return async function openChat(
    given: Step[] = [],
    options: Partial<TurnOptions> & { env?: Record<string, string> } = {},
  ) {
    const world = await openWorld(given, { OLLAMA_URL: ollama.url, ...options.env });
    onTestFinished(world.close);
    const conversation = newConversation();
    const user = { answer: false as UserAnswer };

    async function sayWith(
      attachments: TurnOptions['attachments'],
      request: string,
      ...script: Parameters<ScriptedOllama['script']>
    ) {
      const questions: Question[] = [];
      const events: TurnEvent[] = [];
      ollama.script(...script);
      const turn = await runTurn(conversation, request, {
        ...world,
        servers: coreServerIds,
        pinned: [],
        attachments,
        signal: new AbortController().signal,
        emit: (event) => events.push(event),
        ask: async (question) => (questions.push(question), user.answer),
        ...options,
      });
      return {
        turn,
        questions,
        sent: ollama.chats,
        /** What the first decision's format allowed: each tool's name, with the schemas of its arguments. */
        allowed: Object.fromEntries(
          (ollama.chats[0]?.format?.items?.anyOf ?? []).map(({ properties, required: [name] }: any) => [
            name,
            properties[name].properties,
          ]),
        ),
        shown: turn.parts.flatMap((part) => (part.type === 'reply' ? part.text : [])).join(''),
        receipts: callsOf(turn).flatMap(({ state, summary }) => (state === 'internal' ? [] : `${state}: ${summary}`)),
        notices: turn.parts.flatMap((part) => (part.type === 'notice' ? part.text : [])),
        streamed: events
          .flatMap((event) => (event.type === 'delta' && event.field === 'text' ? event.text : []))
          .join(''),
      };
    }
    const say = (request: string, ...script: Parameters<ScriptedOllama['script']>) =>
      sayWith(undefined, request, ...script);
    return { ...world, ollama, conversation, user, say, sayWith };
  };
}
