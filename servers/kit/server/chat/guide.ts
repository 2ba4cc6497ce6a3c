import type { Day } from '#kit/common/days.ts';
import type { Clock } from '#kit/common/parse-day.ts';
import type { Store } from '../store/store.ts';

export type CallArguments = Readonly<Record<string, unknown>>;

/** One of the user's things, as the chat shows it to a model. */
export interface Item {
  readonly id: number;
  readonly label: string;
  /** Other text by which a request may name it, such as a note's passage. */
  readonly text?: string | null;
  /** The day from which "push it back a week" counts. */
  readonly day?: Day | null;
  /** The arguments of the amounts that it has, if it is of a kind that takes no reading. */
  readonly amounts?: readonly string[];
  /** What it has now for the arguments that replace a whole list, such as its tags. */
  readonly lists?: Readonly<Record<string, readonly string[]>>;
}

export interface ItemKind {
  /** The arguments, of any of the server's tools, that name such an item. A model is steered to the first. */
  readonly arguments: readonly string[];
  /** Whether those arguments take the item's id or its label. */
  readonly by: 'id' | 'label';
  /** The tools that need such an item though their schema does not require it. */
  readonly neededBy?: readonly string[];
  /** The tool that makes one from a `name`, when a call adds to one that does not exist yet. */
  readonly createdBy?: string;
  /** The items that may be meant by these words, the likeliest first. The kit does the exact matching. */
  readonly find: (words: string, store: Store) => Promise<readonly Item[]>;
  /** The call that looks a question up among these items. It is made before the web is searched, if one is named. */
  readonly lookUp?: (question: string) => Readonly<Record<string, CallArguments>>;
  /** Of several that fit equally, the first is meant, so the user is not asked. */
  readonly firstWins?: boolean;
  /** A few are shown for such a request if it names none, since it means one in other words. So too in another language. */
  readonly showsUnnamedFor?: RegExp;
}

/** A request, the calls that answer it as `{ tool: arguments }`, and the item that it names, as in `task 4 “Pay rent”`. */
export type Example = readonly [say: string, calls: readonly Readonly<Record<string, CallArguments>>[], found?: string];

export interface AboutClause {
  readonly isQuestion: boolean;
  /** The request of which it is a part. */
  readonly request: string;
  /** The labels of the items of a kind that it names. */
  readonly named: (kind: string) => string[];
}

/** What a server tells Perch's chat, so that a small model can use its tools and the chat need name none. */
export interface ChatGuide {
  /** A small model learns far more from these than from descriptions. Each adds about 35 tokens to the prompt. */
  readonly examples: readonly Example[];
  readonly items: Readonly<Record<string, ItemKind>>;
  /**
   * The tool that a clause all but names, if it does. The model is told and may still differ, but a small one seldom
   * does, so a cue must be right nearly every time.
   */
  readonly cue?: (clause: string, about: AboutClause) => string | undefined;
  /** Tools that a small model picks by mistake. For a request in English, it may pick one only if the pattern fits. */
  readonly onlyFor?: Readonly<Record<string, RegExp>>;
  /** Arguments that few requests need. They are accepted, but left out of the prompt. */
  readonly seldom?: readonly string[];
  /** Optional texts, such as filters and notes, that are dropped when they have none of the user's words. */
  readonly quoted?: readonly string[];
  /** More such texts, which are dropped only from a read. */
  readonly filters?: readonly string[];
  /** Arguments that hold an amount though their type is text. Every number is one already. */
  readonly amounts?: readonly string[];
  /** The argument that replaces an item's text, and the one that adds to it, which a small model confuses. */
  readonly appending?: { readonly replaces: string; readonly adds: string };
  /** The folders that the user has added, which a model may therefore read unasked. */
  readonly folders?: (store: Store) => Promise<readonly string[]>;
  /** What every chat should know of the user, one fact to a line. A tool that adds to it declares `teaches`. */
  readonly aboutMe?: (store: Store) => Promise<readonly string[]>;
  /** Arguments that code reads from the user's words, better than a model copies them. */
  readonly readers?: Readonly<Record<string, (words: string, clock: Clock) => Promise<string | undefined>>>;
}

export type KindDetails = Required<Pick<ItemKind, 'arguments' | 'by' | 'neededBy'>> & { readonly noun: string };

/** The part of a guide that the host needs, as plain data. */
export interface GuideDetails {
  readonly examples: readonly Example[];
  readonly kinds: readonly KindDetails[];
  readonly seldom: readonly string[];
  readonly folders: readonly string[];
  readonly aboutMe: readonly string[];
}
