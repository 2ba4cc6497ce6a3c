import type { CallArguments } from '#kit/server/chat/guide.ts';
import { callTool } from '../gateway.ts';
import { clausesOf, gistOf } from './clauses.ts';
import { CHAT_ACTOR, type Chat } from './context.ts';
import { type Findings, inEnglish, newestAsk, type Turn, type Wording } from './conversation.ts';
import { readAmendment } from './follow-up.ts';
import { isQuestion, mayAskAboutOwnData } from './request.ts';
import { splitRequest } from './split.ts';

const MOST_CLAUSES = 8;

/** Hands the things that a turn asks for to the model, one at a time. */
export class Asks {
  /** The calls that would look the newest ask up in the user's own notes, where one of them is about it. */
  lookUps: Readonly<Record<string, CallArguments>> = {};
  #waiting: Wording[] = [];

  constructor(
    private readonly chat: Chat,
    private readonly turn: Turn,
    private readonly turnBefore: Turn | undefined,
  ) {}

  /** A model that is hosted or thinks first needs no such help, and Perch cannot read others' files or tools for it. */
  async begin(): Promise<void> {
    const { chat, turn } = this;
    const { cues, isAmendment } = await this.#add(undefined, 0);
    const hasOutsiders = [turn.attachments, turn.extraTools, turn.guestTools].some((each = []) => each.length > 0);
    const wordings = chat.model.isCloud || chat.think || hasOutsiders || isAmendment ? [] : splitRequest(turn, cues);
    if (wordings.length < 2) return;
    this.#waiting = wordings;
    await this.#add(this.#waiting.shift(), 0);
  }

  /** Moves on to the next one, if there is one. It is looked up only now, so it can name what the last one made. */
  async next(): Promise<boolean> {
    const wording = this.#waiting.shift();
    if (wording) await this.#add(wording, this.turn.parts.length);
    return wording !== undefined;
  }

  /** For a model that calls tools natively, which is given the whole request and takes its own steps. */
  async rejoin(): Promise<void> {
    if (this.turn.asks?.length !== 1 || this.#waiting.length === 0) return;
    this.#waiting = [];
    await this.#add(undefined, 0);
  }

  async #add(wording: Wording | undefined, start: number): Promise<Findings> {
    const { chat, turn, turnBefore } = this;
    const { lookUps, ...found } = await findMentions(chat, wording ?? turn, turn.isUntranslated);
    const previous = turnBefore && !wording && !turn.isUntranslated ? newestAsk(turnBefore) : undefined;
    const findings = { ...found, ...readAmendment(turn, found, previous, chat.toolbox) };
    this.lookUps = lookUps;
    turn.asks = [...(start === 0 ? [] : (turn.asks ?? [])), { wording, start, ...findings }];
    return findings;
  }
}

/** What the servers' guides make of some words: the user's own items that they name, and the tools that they all but name. */
async function findMentions(
  { gateway, toolbox }: Chat,
  wording: Wording,
  isForeign = false,
): Promise<Findings & Pick<Asks, 'lookUps'>> {
  const request = inEnglish(wording);
  const clauses = clausesOf(request).slice(0, MOST_CLAUSES);
  const input = {
    request: gistOf(request),
    original: wording.english === undefined ? '' : wording.request,
    is_foreign: isForeign,
    questions: clauses.filter(mayAskAboutOwnData),
    statements: clauses.filter((clause) => !isQuestion(clause)),
  };
  const guides = new Map([...toolbox.values()].map(({ server, guide }) => [server, guide]));
  const kinds = [...guides.values()].flatMap((guide) => guide.kinds);
  const answers = await Promise.allSettled(
    [...guides]
      .filter(([, guide]) => guide.examples.length > 0)
      .map(([server]) => callTool(gateway, server, 'find_mentions', input, { actor: CHAT_ACTOR })),
  );
  // A server that fails here fails again, with its reason, if the model calls it.
  const found = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  const mentions = found.flatMap((each) => each.mentions);
  const hasId = (kind: string): boolean => kinds.some(({ noun, by }) => noun === kind && by === 'id');
  return {
    mentions: mentions.map(({ kind, id, label }) => ({ kind, id: hasId(kind) ? id : undefined, label })),
    cues: clauses.flatMap((clause) => found.flatMap(({ cues }) => cues).findLast((cue) => cue.clause === clause) ?? []),
    unfitTools: found.flatMap(({ unfitTools }) => unfitTools),
    lookUps: Object.fromEntries(mentions.flatMap(({ lookUp = {} }) => Object.entries(lookUp))),
  };
}
