import { type Day, shiftDay } from '#kit/common/days.ts';
import { sumBy } from '#kit/common/sum.ts';
import type { Database } from '#kit/server/store/database.ts';
import { allDecks, deckIds, type DeckRow, hasLimits, IN_DECKS } from './decks.ts';

/** The parts of a day's queue, in the order in which they are asked. */
const LANES = {
  fresh: `state = 'written' AND due_date >= :today`,
  reviews: `state = 'review' AND due_date <= :today`,
  written: `state = 'written' AND due_date < :today`,
  imported: `state = 'imported'`,
} as const;

type Lane = keyof typeof LANES;
type LaneCounts = Readonly<Record<Lane, number>>;

const lanes = ['fresh', 'reviews', 'written', 'imported'] as const satisfies readonly Lane[];

const IS_STUDIED = 'suspended = 0 AND (:among IS NULL OR +id IN (SELECT value FROM json_each(:among)))';

const COUNT_LANES = `SELECT id, ${lanes
  .map(
    (lane) => `(SELECT count(*) FROM cards WHERE deck_id = decks.id AND ${IS_STUDIED} AND ${LANES[lane]}) AS ${lane}`,
  )
  .join(', ')} FROM decks`;

export interface DueCounts {
  /** Offered today: the new cards and the reviews. */
  readonly due: number;
  readonly new: number;
  /** Held back by the daily limits. */
  readonly waiting: number;
}

/** What some decks offer under the limits that they share. */
interface Offer {
  readonly decks: readonly DeckRow[];
  /** Those of the sub-decks that have limits of their own, which this offer's limits cap again. */
  readonly inner: readonly Offer[];
  readonly offered: LaneCounts;
  readonly waiting: number;
}

interface QueuedCard {
  readonly id: number;
  readonly due_date: Day;
}

/** One study day's queue, within the daily limits. It holds a snapshot, so make a new one after a write. */
export class Queue {
  readonly decks: readonly DeckRow[];
  readonly #bindings: { readonly today: Day; readonly among: string | null };
  readonly #byId: ReadonlyMap<number | null, DeckRow>;
  readonly #children = new Map<number | null, DeckRow[]>();
  readonly #counts: ReadonlyMap<number, LaneCounts>;
  readonly #done: ReadonlyMap<number, { readonly new: number; readonly due: number }>;

  /** With `among`, it holds only the cards that have those ids. */
  constructor(
    private readonly db: Database,
    private readonly today: Day,
    among?: readonly number[],
  ) {
    this.decks = allDecks(db);
    this.#bindings = { today, among: among ? JSON.stringify(among) : null };
    this.#byId = new Map(this.decks.map((deck) => [deck.id, deck]));
    for (const deck of this.decks) {
      const siblings = this.#children.get(deck.parent_id) ?? [];
      siblings.push(deck);
      this.#children.set(deck.parent_id, siblings);
    }
    this.#counts = new Map(
      db.all<LaneCounts & { id: number }>(COUNT_LANES, this.#bindings).map((row) => [row.id, row]),
    );
    this.#done = new Map(
      db
        .all<{ deck_id: number; new: number; due: number }>('SELECT * FROM review_days WHERE day = ?', today)
        .map((row) => [row.deck_id, row]),
    );
  }

  /** For a deck with its sub-decks, or for every deck. */
  count(deck?: DeckRow): DueCounts {
    const offers = this.#offers(deck);
    const unseen = sumBy(offers, ({ offered }) => offered.fresh + offered.written + offered.imported);
    return {
      due: unseen + sumBy(offers, ({ offered }) => offered.reviews),
      new: unseen,
      waiting: sumBy(offers, ({ waiting }) => waiting),
    };
  }

  /** The ids of the first cards to be asked, or of all that are offered today. */
  ids(deck: DeckRow | undefined, most: number = Infinity): number[] {
    const offers = this.#offers(deck);
    const ids: number[] = [];
    for (const lane of lanes)
      for (const offer of offers) for (const { id } of this.#take(offer, lane, most - ids.length)) ids.push(id);
    return ids;
  }

  /** The cards that were failed today and have not passed since, the longest ago first. */
  failed(deck?: DeckRow): { readonly id: number; readonly reviewed_at: number }[] {
    return this.db.all(
      `SELECT id, reviewed_at FROM cards WHERE failed_on = :today AND +${IN_DECKS} AND +${IS_STUDIED} ORDER BY reviewed_at`,
      { ...this.#bindings, decks: this.#idsWithin(deck) },
    );
  }

  /** The first day after today that has cards to study. */
  nextDue(deck?: DeckRow): Day | undefined {
    if (this.count(deck).waiting > 0) return shiftDay(this.today, 1);
    const day = this.db.value<Day | null>(
      `SELECT min((SELECT min(due_date) FROM cards
                   WHERE deck_id = deck.value AND ${IS_STUDIED} AND state = 'review' AND due_date > :today))
       FROM json_each(:decks) AS deck`,
      { ...this.#bindings, decks: this.#idsWithin(deck) },
    );
    return day ?? undefined;
  }

  #take({ decks, inner, offered }: Offer, lane: Lane, most: number): QueuedCard[] {
    const wanted = Math.min(offered[lane], most);
    if (wanted <= 0) return [];
    return this.db
      .all<QueuedCard>(
        `SELECT id, due_date FROM cards WHERE ${IN_DECKS} AND ${IS_STUDIED} AND ${LANES[lane]} ORDER BY due_date, id LIMIT :wanted`,
        { ...this.#bindings, decks: deckIds(decks), wanted },
      )
      .concat(...inner.map((offer) => this.#take(offer, lane, wanted)))
      .toSorted((a, b) => a.due_date.localeCompare(b.due_date) || a.id - b.id)
      .slice(0, wanted);
  }

  #offers(scope?: DeckRow): Offer[] {
    return (scope ? [scope] : (this.#children.get(null) ?? [])).map((deck) => this.#offer(deck));
  }

  #offer(deck: DeckRow): Offer {
    const decks = this.#family(deck, (child) => !hasLimits(child));
    const inner = decks
      .flatMap(({ id }) => this.#children.get(id)?.filter(hasLimits) ?? [])
      .map((child) => this.#offer(child));
    const ready = (lane: Lane): number =>
      sumBy(decks, ({ id }) => this.#counts.get(id)?.[lane] ?? 0) + sumBy(inner, ({ offered }) => offered[lane]);

    const owner = this.#ownerOfLimits(deck);
    const family = this.#family(owner);
    const left = (limit: number, kind: 'new' | 'due'): number =>
      Math.max(limit - sumBy(family, ({ id }) => this.#done.get(id)?.[kind] ?? 0), 0);
    const newLeft = left(owner.new_per_day, 'new');
    const written = Math.min(ready('written'), newLeft);
    const offered = {
      fresh: ready('fresh'),
      reviews: Math.min(ready('reviews'), left(owner.reviews_per_day, 'due')),
      written,
      imported: Math.min(ready('imported'), newLeft - written),
    };
    const waiting = sumBy(lanes, (lane) => ready(lane) - offered[lane]) + sumBy(inner, (offer) => offer.waiting);
    return { decks, inner, offered, waiting };
  }

  #ownerOfLimits(deck: DeckRow): DeckRow {
    const parent = this.#byId.get(deck.parent_id);
    return parent && !hasLimits(deck) ? this.#ownerOfLimits(parent) : deck;
  }

  /** A deck and those below it that are reached through decks that pass `isMember`. */
  #family(deck: DeckRow, isMember: (child: DeckRow) => boolean = () => true): DeckRow[] {
    const children = this.#children.get(deck.id)?.filter(isMember) ?? [];
    return [deck, ...children.flatMap((child) => this.#family(child, isMember))];
  }

  #idsWithin(deck?: DeckRow): string {
    return deckIds(deck ? this.#family(deck) : this.decks);
  }
}
