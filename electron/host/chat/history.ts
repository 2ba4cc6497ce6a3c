import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { OWNER_ONLY, replaceFile } from '#kit/common/disk.ts';
import { UserError } from '#kit/common/errors.ts';
import { fold } from '#kit/common/text/fold.ts';
import { clip } from '#kit/common/wording.ts';
import { type Call, callsOf, type Conversation, conversationSchema } from './conversation.ts';

const LONGEST_TITLE = 80;
const FORGOTTEN: Partial<Call> = {
  args: {},
  summary: 'Cleared from the history',
  output: '{}',
  question: undefined,
  opened: undefined,
  changeKey: undefined,
};

export interface ConversationSummary {
  readonly id: string;
  readonly title: string;
  readonly updatedAt: number;
}

interface Indexed {
  readonly stamp: string;
  readonly summary?: ConversationSummary;
  readonly words: string;
}

/** Saved conversations, one JSON file each, so that the app and `perch chat` never write over one another. */
export class History {
  readonly #folder: string;
  readonly #index = new Map<string, Indexed>();

  constructor(home: string) {
    this.#folder = path.join(home, 'chats');
  }

  save(conversation: Conversation): void {
    conversation.updatedAt = Date.now();
    replaceFile(this.#file(conversation.id), JSON.stringify(conversation), OWNER_ONLY.file);
  }

  load(id: string): Conversation {
    const file = this.#file(id);
    if (!statSync(file, { throwIfNoEntry: false })) throw new UserError('That conversation no longer exists.');
    const conversation = parse(file);
    if (!conversation) throw new UserError(`${file} is damaged, so that conversation cannot be opened.`);
    // Perch was quit in the middle of these.
    for (const call of conversation.turns.flatMap(callsOf))
      if (call.state === 'asking' || call.state === 'running') call.state = 'stopped';
    for (const turn of conversation.turns.filter(({ isUnfinished }) => isUnfinished)) {
      turn.parts.push({ type: 'notice', tone: 'warning', text: 'This reply was cut off, because Perch was closed.' });
      delete turn.isUnfinished;
    }
    return { ...conversation, id };
  }

  remove(id: string): void {
    rmSync(this.#file(id), { force: true });
  }

  /** Takes what tools read and changed out of every conversation. The user's and the model's words stay. */
  forgetResults(): void {
    for (const id of this.#ids()) {
      const conversation = parse(this.#file(id));
      if (!conversation) continue;
      for (const turn of conversation.turns) {
        for (const ask of turn.asks ?? []) ask.mentions = [];
        for (const call of callsOf(turn)) Object.assign(call, FORGOTTEN);
      }
      replaceFile(this.#file(id), JSON.stringify(conversation), OWNER_ONLY.file);
    }
  }

  /** The conversations that hold every word of the query: one with exactly that title, then the newest first. */
  search(query: string): ConversationSummary[] {
    const wanted = fold(query).split(/\s+/);
    const isExact = ({ title }: ConversationSummary): boolean => fold(title) === fold(query.trim());
    return this.#ids()
      .map((id) => this.#indexed(id))
      .flatMap(({ summary, words }) => (summary && wanted.every((word) => words.includes(word)) ? [summary] : []))
      .toSorted((a, b) => Number(isExact(b)) - Number(isExact(a)) || b.updatedAt - a.updatedAt);
  }

  #ids(): string[] {
    const names = statSync(this.#folder, { throwIfNoEntry: false }) ? readdirSync(this.#folder) : [];
    return names.filter((name) => name.endsWith('.json')).map((name) => path.basename(name, '.json'));
  }

  #file(id: string): string {
    return path.join(this.#folder, `${path.basename(id)}.json`);
  }

  #indexed(id: string): Indexed {
    const stats = statSync(this.#file(id), { throwIfNoEntry: false });
    const stamp = `${stats?.mtimeMs}:${stats?.size}`;
    const known = this.#index.get(id);
    if (known?.stamp === stamp) return known;
    const { turns = [], updatedAt = 0 } = parse(this.#file(id)) ?? {};
    const texts = turns.flatMap(({ request, parts }) => [
      request,
      ...parts.map((part) => (part.type === 'reply' ? part.text : part.type === 'call' ? part.summary : '')),
    ]);
    const summary = turns[0] && { id, updatedAt, title: clip(turns[0].request.replaceAll(/\s+/g, ' '), LONGEST_TITLE) };
    const indexed = { stamp, summary, words: fold(texts.join('\n')) };
    this.#index.set(id, indexed);
    return indexed;
  }
}

function parse(file: string): Conversation | undefined {
  try {
    return conversationSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}
