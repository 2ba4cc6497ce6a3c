import { type Day, shiftDay } from '#kit/common/days.ts';
import { sumBy } from '#kit/common/sum.ts';
import type { Database } from '#kit/server/store/database.ts';
import { clip, nameKey } from '#kit/common/wording.ts';
import { decodeTags, findCard, IN_IDS } from './cards.ts';
import { preview } from './shown-card.ts';
import { deckIds, type DeckRow, IN_DECKS, withSubdecks } from './decks.ts';
import { EASE_UNIT, PASS } from './scheduling/sm2.ts';

const HARDEST_CARDS = 10;
const WEAKEST_TAGS = 10;
const LONGEST_NAME = 160;
/** Tags are ranked as if each had passed this many more reviews, so that one slip does not outrank a pattern. */
const ASSUMED_PASSES = 2;

export interface Tally {
  readonly reviews: number;
  /** The share of reviews that passed, from 0 to 1. Null when there were none. */
  readonly retention: number | null;
  readonly minutes: number;
}

export interface HardCard {
  readonly id: number;
  readonly deck: string;
  readonly front: string;
  readonly failures: number;
  readonly lapses: number;
  readonly ease: number;
}

export interface WeakTag {
  readonly tag: string;
  /** How many of its cards have been reviewed. */
  readonly cards: number;
  readonly reviews: number;
  readonly retention: number | null;
}

interface StudyDay {
  readonly day: Day;
  readonly reviews: number;
  readonly passed: number;
  readonly milliseconds: number;
}

export interface DayCount {
  readonly day: Day;
  readonly count: number;
}

export function share(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.round((part / whole) * 1000) / 1000;
}

/**
 * The figures of one deck with its sub-decks, or of everything, which includes the history of deleted decks.
 * With `among`, they are those of the cards that have those ids.
 */
export class Statistics {
  readonly #bindings: { readonly decks: string; readonly ids: string; readonly today: Day };
  readonly #inScope: string;
  readonly #isWhole: boolean;
  /** The days with reviews, in order. */
  readonly #days: readonly StudyDay[];

  constructor(
    private readonly db: Database,
    private readonly today: Day,
    deck?: DeckRow,
    among?: readonly number[],
  ) {
    this.#bindings = { decks: deckIds(withSubdecks(db, deck)), ids: JSON.stringify(among), today };
    this.#inScope = among ? `${IN_IDS} AND +${IN_DECKS}` : IN_DECKS;
    this.#isWhole = !deck && !among;
    this.#days = db.all<StudyDay>(
      among
        ? `SELECT day, count(*) AS reviews, total(quality >= ${PASS}) AS passed, total(milliseconds) AS milliseconds
           FROM all_reviews WHERE (guid, template) IN (SELECT guid, template FROM cards WHERE ${this.#inScope}) GROUP BY day`
        : `SELECT day, sum(reviews) AS reviews, sum(passed) AS passed, sum(milliseconds) AS milliseconds
           FROM review_days WHERE ${deck ? `+${IN_DECKS}` : 'true'} GROUP BY day`,
      this.#bindings,
    );
  }

  /** Reviews in the last `days` days, today included, or ever. */
  tally(days?: number): Tally {
    const studied = days === undefined ? this.#days : this.#lastDays(days);
    const total = (figure: Exclude<keyof StudyDay, 'day'>): number => sumBy(studied, (day) => day[figure]);
    return {
      reviews: total('reviews'),
      retention: share(total('passed'), total('reviews')),
      minutes: Math.round(total('milliseconds') / 60_000),
    };
  }

  /** Days in a row with a review. A day that is not over yet does not break the run. */
  streak(): number {
    const studied = new Set(this.#days.map(({ day }) => day));
    let earlier = 0;
    while (studied.has(shiftDay(this.today, -earlier - 1))) earlier++;
    return earlier + Number(studied.has(this.today));
  }

  /** The days with reviews among the last `days`. */
  activity(days: number): DayCount[] {
    return this.#lastDays(days).map(({ day, reviews }) => ({ day, count: reviews }));
  }

  /** Reviews scheduled on each of the `days` days after today. */
  forecast(days: number): DayCount[] {
    const counts = this.db.all<DayCount>(
      `SELECT due_date AS day, count(*) AS count FROM cards
       WHERE ${this.#inScope} AND suspended = 0 AND state = 'review' AND due_date > :today AND due_date <= :last GROUP BY due_date`,
      { ...this.#bindings, last: shiftDay(this.today, days) },
    );
    return Array.from({ length: days }, (_, index) => shiftDay(this.today, index + 1)).map(
      (day) => counts.find((known) => known.day === day) ?? { day, count: 0 },
    );
  }

  cardCounts(): { total_cards: number; suspended_cards: number; flagged_cards: number } {
    const counted = (condition: string): number =>
      this.db.count(`SELECT count(*) FROM cards WHERE ${this.#inScope} AND ${condition}`, this.#bindings);
    return {
      total_cards: counted('true'),
      suspended_cards: counted('suspended = 1'),
      flagged_cards: counted('flagged'),
    };
  }

  hardestCards(): HardCard[] {
    return this.db
      .values<number>(
        `SELECT id FROM cards WHERE failures > 0 AND +${this.#inScope} ORDER BY failures DESC, ease LIMIT ${HARDEST_CARDS}`,
        this.#bindings,
      )
      .map((id) => {
        const { deck, front, failures, lapses, ease } = findCard(this.db, id);
        return { id, deck: clip(deck, LONGEST_NAME), front: preview(front), failures, lapses, ease: ease / EASE_UNIT };
      });
  }

  /** The tags whose cards are failed most often. Anki's own `leech` and `marked` name no topic. */
  weakestTags(): WeakTag[] {
    return this.db
      .all<{ key: string; card: number; cards: number; reviews: number; passed: number }>(
        `SELECT tag AS key, min(card_id) AS card, count(*) AS cards, sum(reviews) AS reviews, sum(passed) AS passed
         FROM card_tags CROSS JOIN card_scores USING (card_id)
         WHERE reviews > 0 ${this.#isWhole ? '' : `AND +card_id IN (SELECT id FROM cards WHERE ${this.#inScope})`}
         GROUP BY tag HAVING sum(passed) < sum(reviews) AND tag NOT IN ('leech', 'marked')
         ORDER BY (sum(passed) + ${ASSUMED_PASSES}.0) / (sum(reviews) + ${ASSUMED_PASSES}), tag LIMIT ${WEAKEST_TAGS}`,
        this.#bindings,
      )
      .map(({ key, card, cards, reviews, passed }) => {
        const written = decodeTags(findCard(this.db, card).tags).find((tag) => nameKey(tag) === key);
        return { tag: clip(written ?? key, LONGEST_NAME), cards, reviews, retention: share(passed, reviews) };
      });
  }

  #lastDays(days: number): StudyDay[] {
    const before = shiftDay(this.today, -days);
    return this.#days.filter(({ day }) => day > before);
  }
}
