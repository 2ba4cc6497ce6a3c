import { setImmediate } from 'node:timers/promises';
import type { Day } from '#kit/days.ts';
import { UserError } from '#kit/errors.ts';
import { freeId } from '#kit/portable.ts';
import type { Database } from '#kit/store/database.ts';
import type { CallContext } from '#kit/tool/define.ts';
import type { ImportReport } from '#kit/transfer.ts';
import { formatCount } from '#kit/wording.ts';
import { type CardIdentity, findTwin, insertCard, moveHistory, type NewCard } from '../cards.ts';
import { checkDeckName, deckNamed, type DeckRow, ensureDeck } from '../decks.ts';
import { type Entry, insertReviews, type Review } from '../reviews.ts';
import { newSchedule, type Schedule } from '../scheduling/schedule.ts';

const MOST_CARDS = 500_000;
/** A template repeated on every card can make a small file very large. */
const MOST_CHARACTERS = 500_000_000;
const ITEMS_PER_TURN = 500;
const IMPORT_CACHE_KB = 64_000;
const NO_DECK = 0;

export interface IncomingCard extends Omit<NewCard, 'deck_id'> {
  /** Its id in the store that exported it. */
  readonly id?: number;
  readonly deck: string;
  /** The file gave it no guid, so it is recognised by its front and back. */
  readonly anonymous?: boolean;
  readonly reviews?: readonly Review[];
}

export type IncomingDeck = Omit<DeckRow, 'id' | 'parent_id'>;
export type LooseReview = Review & CardIdentity & { readonly deck: string | null };

/** What a file holds, read with no lock held and then merged in one transaction. */
export class Incoming {
  readonly decks: IncomingDeck[] = [];
  readonly cards: IncomingCard[] = [];
  /** History that comes apart from its cards, which may have been deleted. */
  readonly reviews: LooseReview[] = [];
  readonly leftOut: ImportReport['left_out'][number][] = [];
  mediaAdded = 0;
  readonly #deckNames = new Set<string>();
  #characters = 0;

  constructor(readonly context: CallContext) {}

  /** Reads items with progress, letting other calls through. One that throws a `UserError` is listed as left out. */
  async readEach<Item>(
    items: readonly Item[],
    read: (item: Item) => readonly IncomingCard[],
    describe: (item: Item) => string,
  ): Promise<void> {
    for (const [index, item] of items.entries()) {
      if (index % ITEMS_PER_TURN === 0) await this.report('Reading cards', index, items.length);
      try {
        for (const card of read(item)) {
          if (!this.#deckNames.has(card.deck)) checkDeckName(card.deck);
          this.#deckNames.add(card.deck);
          this.cards.push(card);
          this.#characters += (card.front_html ?? card.front).length + (card.back_html ?? card.back).length;
        }
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.leftOut.push({ item: describe(item), reason: error.message });
      }
      if (Math.max(items.length, this.cards.length) > MOST_CARDS || this.#characters > MOST_CHARACTERS) {
        throw new UserError(
          `One import takes up to ${formatCount(MOST_CARDS)} cards and ${formatCount(MOST_CHARACTERS)} characters. Import one deck at a time.`,
        );
      }
    }
  }

  async report(message: string, done: number, total?: number): Promise<void> {
    this.context.progress({ message, done, total });
    await setImmediate();
    this.context.signal.throwIfAborted();
  }
}

/** Adds the cards and reviews that the store lacks. A card that it has keeps its wording, deck and tags. */
export function merge(db: Database, incoming: Incoming): ImportReport {
  // With the usual cache, a large import writes the same index pages to disk again and again.
  const usual = db.count('PRAGMA cache_size');
  db.exec(`PRAGMA cache_size = -${IMPORT_CACHE_KB}`);
  try {
    return addMissing(db, incoming);
  } finally {
    db.exec(`PRAGMA cache_size = ${usual}`);
  }
}

function addMissing(db: Database, incoming: Incoming): ImportReport {
  const decksBefore = db.count('SELECT count(*) FROM decks');
  for (const { name, ...settings } of incoming.decks)
    if (!deckNamed(db, name)) db.update('decks', ensureDeck(db, name).id, settings);

  const deckIds = new Map<string, number>();
  const deckId = (name: string): number => {
    const id = deckIds.get(name) ?? ensureDeck(db, name).id;
    deckIds.set(name, id);
    return id;
  };
  let cards = 0;
  const history: Entry[] = [];
  for (const [index, card] of incoming.cards.entries()) {
    incoming.context.progress({ message: 'Saving cards', done: index, total: incoming.cards.length });
    const stored = card.anonymous ? findTwin(db, deckId(card.deck), card) : findStored(db, card);
    const home = stored?.deck_id ?? deckId(card.deck);
    if (!stored) {
      insertCard(db, { ...card, deck_id: home }, freeId(db, 'cards', card.id));
      moveHistory(db, card, home);
      cards++;
    } else if ((card.reviewed_at ?? 0) > (stored.reviewed_at ?? 0)) {
      adoptSchedule(db, stored.id, card);
    }
    for (const review of card.reviews ?? []) history.push({ card, deckId: home, review });
  }
  for (const review of incoming.reviews) {
    const home = findStored(db, review)?.deck_id ?? deckNamed(db, review.deck ?? '')?.id ?? NO_DECK;
    history.push({ card: review, deckId: home, review });
  }
  const reviews = insertReviews(db, history);
  return {
    added: {
      cards,
      decks: db.count('SELECT count(*) FROM decks') - decksBefore,
      reviews,
      'media files': incoming.mediaAdded,
    },
    duplicates: incoming.cards.length - cards,
    left_out: incoming.leftOut,
  };
}

interface StoredCard {
  readonly id: number;
  readonly deck_id: number;
  readonly reviewed_at: number | null;
}

function findStored(db: Database, { guid, template }: CardIdentity): StoredCard | undefined {
  return db.get('SELECT id, deck_id, reviewed_at FROM cards WHERE guid = ? AND template = ?', guid, template);
}

/** The card was last reviewed elsewhere, so that schedule is the current one. */
function adoptSchedule(db: Database, id: number, card: IncomingCard): void {
  const { state, due_date, interval_days, ease, repetitions, lapses, failures, failed_on, reviewed_at } = card;
  db.update('cards', id, {
    state,
    due_date,
    interval_days,
    ease,
    repetitions,
    lapses,
    failures,
    failed_on,
    reviewed_at,
  });
}

/** The state of a card that arrives with no schedule. */
export function unseen(today: Day): Schedule & Pick<NewCard, 'suspended' | 'flagged'> {
  return { ...newSchedule('imported', today), suspended: 0, flagged: 0 };
}
