import { afterAll, beforeAll, onTestFinished } from 'vitest';
import type { TurnOptions } from '#host/chat/context.ts';
import { type Answer, callsOf, newConversation, type Question, type TurnEvent } from '#host/chat/conversation.ts';
import { runTurn } from '#host/chat/turn.ts';
import { coreServerIds } from '#servers/catalog.ts';
import { ScriptedOllama } from '#test/ollama.ts';
import { openWorld, type Step } from '#test/world.ts';

/** One scripted Ollama for a file, and a way to open a conversation on real, empty stores. */
export function scriptedChat() {
  let ollama: ScriptedOllama;
  beforeAll(async () => {
    ollama = await ScriptedOllama.start([
      { name: 'qwen2.5:7b' },
      { name: 'small:1b', contextLength: 4096 },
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
    const user = { answer: false as Answer };

    async function say(request: string, ...script: Parameters<ScriptedOllama['script']>) {
      const questions: Question[] = [];
      const events: TurnEvent[] = [];
      ollama.script(...script);
      const turn = await runTurn(conversation, request, {
        ...world,
        servers: coreServerIds,
        pinned: [],
        signal: new AbortController().signal,
        emit: (event) => events.push(event),
        ask: async (question) => (questions.push(question), user.answer),
        ...options,
      });
      return {
        turn,
        questions,
        sent: ollama.chats,
        offers: ollama.chats.map(({ tools }) => tools.map((tool: any) => tool.function.name) as string[]),
        receipts: callsOf(turn).flatMap(({ state, summary }) => (state === 'internal' ? [] : `${state}: ${summary}`)),
        notices: turn.parts.flatMap((part) => (part.type === 'notice' ? part.text : [])),
        streamed: events
          .flatMap((event) => (event.type === 'delta' && event.field === 'text' ? event.text : []))
          .join(''),
      };
    }
    return { ...world, ollama, conversation, user, say };
  };
}
