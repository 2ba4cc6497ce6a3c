import * as z from 'zod';
import { serverIds } from '#servers/catalog.ts';

const questionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('confirm'), text: z.string(), action: z.string() }),
  z.object({ kind: z.literal('grade'), front: z.string(), back: z.string() }),
]);

/** One answer of the model. The calls that it made follow it. */
const replySchema = z.object({ type: z.literal('reply'), text: z.string(), thinking: z.string() });

const callSchema = z.object({
  type: z.literal('call'),
  id: z.string().optional(),
  tool: z.string(),
  args: z.record(z.string(), z.unknown()),
  server: z.enum(serverIds).optional(),
  writes: z.boolean(),
  /** `internal` is for the model alone: a request for more tools, or a repeat that was not run. */
  state: z.enum(['asking', 'running', 'done', 'failed', 'declined', 'stopped', 'internal']),
  /** The receipt. It comes from the tool or from Perch, never from the model. */
  summary: z.string(),
  /** What the model reads. */
  output: z.string(),
  question: questionSchema.optional(),
  changeKey: z.string().optional(),
  undone: z.boolean().optional(),
});

/** Perch's own words to the user. */
const noticeSchema = z.object({
  type: z.literal('notice'),
  tone: z.enum(['info', 'warning', 'error']),
  text: z.string(),
});

/** Perch's own words to the model, after a reply that could not be used. */
const nudgeSchema = z.object({ type: z.literal('nudge'), text: z.string() });

const partSchema = z.discriminatedUnion('type', [replySchema, callSchema, noticeSchema, nudgeSchema]);

const turnSchema = z.object({ request: z.string(), parts: z.array(partSchema) });

export const conversationSchema = z.object({
  id: z.string(),
  updatedAt: z.number(),
  /** The tools that the model has been shown, in the order in which it was shown them. */
  offered: z.array(z.string()),
  turns: z.array(turnSchema),
});

export type Question = z.infer<typeof questionSchema>;
export type Reply = z.infer<typeof replySchema>;
export type Call = z.infer<typeof callSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type Part = z.infer<typeof partSchema>;
export type Turn = z.infer<typeof turnSchema>;
export type Conversation = z.infer<typeof conversationSchema>;

/** Yes or no to a confirmation. A grade, or no, to a card. */
export type Answer = boolean | number;

export type TurnEvent =
  /** The part at `index` of the newest turn was added or replaced. */
  | { readonly type: 'part'; readonly index: number; readonly part: Part }
  /** The reply at `index` grew. */
  | { readonly type: 'delta'; readonly index: number; readonly field: 'text' | 'thinking'; readonly text: string };

export function newConversation(): Conversation {
  return { id: crypto.randomUUID(), updatedAt: Date.now(), offered: [], turns: [] };
}

export function callsOf({ parts }: Turn): Call[] {
  return parts.filter((part) => part.type === 'call');
}
