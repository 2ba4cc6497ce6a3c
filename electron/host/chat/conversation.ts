import * as z from 'zod';
import { serverIds } from '#servers/catalog.ts';
import { attachmentSchema, excerptSchema } from './attachments/attachment.ts';

/** The two choices of a model's decision that are not tools. */
export const ANSWER = 'answer';
export const UNDO = 'undo';

/** The answer that also allows every later call of another server's tool. */
export const ALWAYS = 'always';

const questionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('confirm'),
    text: z.string(),
    action: z.string(),
    details: z.string().optional(),
    offersAlways: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('grade'), front: z.string(), back: z.string() }),
]);

/** One answer of the model. The calls that it made follow it. */
const replySchema = z.object({
  type: z.literal('reply'),
  text: z.string(),
  thinking: z.string(),
  /** The card that it asks, with the arguments that find the next one. */
  quiz: z.object({ cardId: z.number(), scope: z.record(z.string(), z.unknown()) }).optional(),
});

const callSchema = z.object({
  type: z.literal('call'),
  id: z.string().optional(),
  /** The model made it as a native tool call, and so reads its result as a tool message. */
  isNative: z.boolean().optional(),
  tool: z.string(),
  args: z.record(z.string(), z.unknown()),
  server: z.enum(serverIds).optional(),
  /** The name of the other server that it went to, in place of `server`. */
  guest: z.string().optional(),
  writes: z.boolean(),
  /** `internal` is for the model alone: a call that was not run, such as a repeat. */
  state: z.enum(['asking', 'running', 'done', 'failed', 'declined', 'stopped', 'internal']),
  /** The receipt. It comes from the tool or from Perch, never from the model. */
  summary: z.string(),
  /** The result as JSON, or why there is none. */
  output: z.string(),
  question: questionSchema.optional(),
  /** The web addresses that it opened. */
  opened: z.array(z.string()).readonly().optional(),
  changeKey: z.string().optional(),
  undone: z.boolean().optional(),
});

/** Perch's own words to the user. */
const noticeSchema = z.object({
  type: z.literal('notice'),
  tone: z.enum(['info', 'warning', 'error']),
  text: z.string(),
});

/** Perch's own words to the model, such as the call for an answer in words. */
const nudgeSchema = z.object({ type: z.literal('nudge'), text: z.string() });

const partSchema = z.discriminatedUnion('type', [replySchema, callSchema, noticeSchema, nudgeSchema]);

/** One of the user's items that a request names. It has an id if tools take it by that, and not by its label. */
const mentionSchema = z.object({ kind: z.string(), id: z.number().optional(), label: z.string() });

/** One thing that a request asks for, which the model is given by itself. Most requests are one. */
const askSchema = z.object({
  /** Its words, if they are not the whole request's. */
  wording: z.object({ request: z.string(), english: z.string().optional() }).optional(),
  /** The index of the first of the turn's parts that answer it. */
  start: z.number(),
  mentions: z.array(mentionSchema),
  /** The tools that its clauses all but name. */
  cues: z.array(z.object({ clause: z.string(), tool: z.string() })),
  /** The tools that it gives no ground for. */
  unfitTools: z.array(z.string()),
  /** It puts right what was just stored. */
  isAmendment: z.boolean().optional(),
});

const turnSchema = z.object({
  request: z.string(),
  /** The model's translation of a request in another language. Only Perch's checks read it. */
  english: z.string().optional(),
  /** That language's name in English. */
  language: z.string().optional(),
  /** The request is in another language, and there is no translation to rely on. */
  isUntranslated: z.boolean().optional(),
  /** Those that the model has been given so far. */
  asks: z.array(askSchema).optional(),
  /** The tools outside the catalogue that were shown with the request. */
  extraTools: z.array(z.string()).optional(),
  /** The same, of the user's other servers. Each keeps the line that was shown, since its server may change. */
  guestTools: z.array(z.object({ name: z.string(), line: z.string() })).optional(),
  attachments: z.array(attachmentSchema).optional(),
  excerpts: z.array(excerptSchema).optional(),
  parts: z.array(partSchema),
  /** Set while the turn runs. In a saved conversation it means that Perch was ended meanwhile. */
  isUnfinished: z.boolean().optional(),
});

export const conversationSchema = z.object({
  id: z.string(),
  updatedAt: z.number(),
  turns: z.array(turnSchema),
});

export type Question = z.infer<typeof questionSchema>;
export type Confirmation = Extract<Question, { kind: 'confirm' }>;
export type Reply = z.infer<typeof replySchema>;
export type Call = z.infer<typeof callSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type Part = z.infer<typeof partSchema>;
export type Turn = z.infer<typeof turnSchema>;
export type Conversation = z.infer<typeof conversationSchema>;
export type Findings = Omit<z.infer<typeof askSchema>, 'wording' | 'start'>;
export type Wording = Pick<Turn, 'request' | 'english'>;
export type Ask = Wording & Findings & Pick<Turn, 'parts'>;

/** Yes or no to a confirmation. A grade, or no, to a card. */
export type UserAnswer = boolean | number | typeof ALWAYS;

export type TurnEvent =
  /** The part at `index` of the newest turn was added or replaced. */
  | { readonly type: 'part'; readonly index: number; readonly part: Part }
  /** The reply at `index` grew. */
  | { readonly type: 'delta'; readonly index: number; readonly field: 'text' | 'thinking'; readonly text: string };

export function newConversation(): Conversation {
  return { id: crypto.randomUUID(), updatedAt: Date.now(), turns: [] };
}

/** The request in the words that Perch's checks can read. */
export function inEnglish({ english, request }: Wording): string {
  return english ?? request;
}

/** A turn cut into the things that it asks for, each with the parts that answer it. */
export function asksOf(turn: Turn): Ask[] {
  const { request, english, parts, asks = [{ start: 0, mentions: [], cues: [], unfitTools: [] }] } = turn;
  return asks.map(({ wording = { request, english }, start, ...findings }, index) => ({
    ...wording,
    ...findings,
    parts: parts.slice(start, asks[index + 1]?.start),
  }));
}

/** The thing that the model is working on. */
export function newestAsk(turn: Turn): Ask {
  const ask = asksOf(turn).at(-1);
  if (!ask) throw new Error('A turn has no asks.');
  return ask;
}

/** The asks of the last two turns, the newest first. */
export function recentAsks({ turns }: Conversation): Ask[] {
  return turns.slice(-2).flatMap(asksOf).toReversed();
}

export function callsOf({ parts }: Pick<Turn, 'parts'>): Call[] {
  return parts.filter((part) => part.type === 'call');
}

export function isChange({ writes, state }: Call): boolean {
  return writes && state === 'done';
}

/** The calls of a turn whose changes stand, and so can be undone. */
export function liveChanges(turn: Turn): Call[] {
  return callsOf(turn).filter(({ changeKey, undone }) => changeKey !== undefined && !undone);
}

/** A conversation for a window, which needs only the names of its files. The parts are shared, and not copied. */
export function withoutFiles(conversation: Conversation): Conversation {
  const turns = conversation.turns.map((turn) => ({
    ...turn,
    attachments: turn.attachments?.map(({ name }) => ({ name })),
    excerpts: undefined,
  }));
  return { ...conversation, turns };
}
