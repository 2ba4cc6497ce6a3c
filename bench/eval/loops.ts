import { type Message, Ollama } from 'ollama/browser';
import { newConversation } from '#host/chat/conversation.ts';
import { MOST_STEPS } from '#host/chat/loop.ts';
import { runTurn, warmUp } from '#host/chat/turn.ts';
import type { Guests } from '#host/guests/guests.ts';
import { dayOf } from '#kit/common/days.ts';
import { OllamaClient } from '#kit/outside/ollama/client.ts';
import type { Model } from '#kit/outside/ollama/models.ts';
import { coreServerIds } from '#servers/catalog.ts';
import type { World } from '#test/world.ts';
import type { Case } from './case.ts';

export interface Said {
  readonly text: string;
  /** The calls and notices, for a reader who wants to know why a case failed. */
  readonly trace: readonly string[];
}

export interface Session {
  /** Has the model read what comes before any request. */
  readonly warm: () => Promise<unknown>;
  readonly say: (request: string, signal: AbortSignal) => Promise<Said>;
}

/** Opens a conversation. Its user allows the delete or the other servers' calls that the case needs, and nothing else. */
export type Loop = (world: World, model: Model, each: Omit<Case, 'say'>, guests?: Guests) => Session;

const perch: Loop = ({ settings, gateway }, model, { deletes, usesGuests, attach }, guests) => {
  const allowed = [deletes && 'Delete', usesGuests && 'Run'];
  const conversation = newConversation();
  const options = { settings, gateway, guests, servers: coreServerIds, pinned: [], modelName: model.name };
  return {
    warm: () => warmUp(conversation, { ...options, signal: new AbortController().signal }),
    async say(request, signal) {
      const {
        parts,
        asks = [],
        english,
      } = await runTurn(conversation, request, {
        ...options,
        signal,
        attachments: conversation.turns.length === 0 ? attach : undefined,
        emit: () => {},
        ask: async (question) => question.kind === 'confirm' && allowed.includes(question.action),
      });
      const steps = parts.map((part) =>
        part.type === 'call' ? `${part.tool} ${JSON.stringify(part.args)} ${part.state}: ${part.summary}` : part.text,
      );
      const found = asks.map(({ wording, mentions, cues }) =>
        [wording?.request ?? [], mentions.map(({ label }) => `“${label}”`), cues.map(({ tool }) => tool)]
          .flat()
          .join(' '),
      );
      return {
        text: parts.flatMap((part) => (part.type === 'reply' ? part.text : [])).join('\n'),
        trace: [english ?? '', ...found, ...steps].filter(Boolean),
      };
    },
  };
};

/** What most hosts do: every tool, and no repair. It has the same servers, date, window and cap on steps. */
const plain: Loop = ({ settings, gateway, toolbox }, model) => {
  const tools = [...toolbox.values()].map(({ name, description, inputSchema }) => ({
    type: 'function',
    function: { name, description, parameters: inputSchema },
  }));
  const messages: Message[] = [
    { role: 'system', content: `You are a helpful assistant with tools. Today is ${dayOf(new Date())}.` },
  ];
  const ask = (sent: Message[], signal?: AbortSignal, num_predict?: number) =>
    new Ollama({
      host: new OllamaClient(settings).address,
      fetch: (url, init) => fetch(url, { ...init, signal }),
    }).chat({
      model: model.name,
      messages: sent,
      tools,
      think: false,
      options: { num_ctx: model.contextTokens, temperature: 0.2, num_predict },
    });
  return {
    warm: () => ask([...messages, { role: 'user', content: '.' }], undefined, 1),
    async say(request, signal) {
      const start = messages.push({ role: 'user', content: request });
      for (let step = 0; step < MOST_STEPS; step++) {
        const { message } = await ask(messages, signal);
        messages.push(message);
        if (!message.tool_calls?.length) break;
        for (const { name, arguments: args } of message.tool_calls.map((call) => call.function)) {
          const outcome = await gateway.invoke(toolbox.get(name)!.server, name, args, { actor: 'Evaluation', signal });
          const content = outcome.ok ? JSON.stringify(outcome.result) : outcome.error;
          messages.push({ role: 'tool', tool_name: name, content });
        }
      }
      const replies = messages.slice(start).filter(({ role }) => role === 'assistant');
      return {
        text: replies.map(({ content }) => content).join('\n'),
        trace: replies.map((each) => JSON.stringify(each)),
      };
    },
  };
};

export const loops = { perch, plain };
