import type { OllamaClient } from '#kit/outside/ollama/client.ts';
import type { Model } from '#kit/outside/ollama/models.ts';
import type { Settings } from '#kit/common/settings.ts';
import type { ServerId } from '#servers/catalog.ts';
import type { ToolGateway } from '../gateway.ts';
import type { Guests } from '../guests/guests.ts';
import type { Attachment } from './attachments/attachment.ts';
import type { Conversation, Question, TurnEvent, UserAnswer } from './conversation.ts';
import type { GuestToolbox } from './guests/tools.ts';
import type { Recorder } from './recorder.ts';
import type { Toolbox } from './toolbox.ts';

/** Who the activity list says made the chat's changes. */
export const CHAT_ACTOR = 'Chat';

/** What a window, a terminal or a test gives to the loop. */
export interface ChatOptions {
  readonly settings: Settings;
  readonly gateway: ToolGateway;
  /** The servers that the model may use. */
  readonly servers: readonly ServerId[];
  /** Optional servers whose tools stand in the catalogue, whatever the request. */
  readonly pinned: readonly ServerId[];
  /** The user's other servers, if the model may use those. */
  readonly guests?: Guests;
  readonly modelName?: string;
  readonly signal: AbortSignal;
}

export interface TurnOptions extends ChatOptions {
  readonly attachments?: Attachment[];
  readonly emit: (event: TurnEvent) => void;
  readonly ask: (question: Question) => Promise<UserAnswer>;
}

/** The options, with what they name looked up. */
export interface Chat extends ChatOptions {
  readonly client: OllamaClient;
  readonly model: Model;
  readonly think: boolean;
  readonly toolbox: Toolbox;
  readonly guestTools: GuestToolbox;
  readonly now: Date;
}

export interface RunningTurn extends Chat, TurnOptions {
  readonly conversation: Conversation;
  readonly recorder: Recorder;
}
