import type { Clock } from '#kit/parse-day.ts';
import type { Database } from '#kit/store/database.ts';
import { type CardRow, findCard, SELECT_CARDS } from './cards.ts';
import { deckIds, type DeckRow, IN_DECKS, withSubdecks } from './decks.ts';
import type { Queue } from './queue.ts';

/** Long enough for a failed card's answer to have left the mind's eye. */
const RETRY_AFTER_MS = 5 * 60 * 1000;
const LOOK_AHEAD = 10;

/**
 * The card to ask next, and how many failed ones are to be asked again. All of it is read from the store,
 * so a sitting survives Undo, a closed window and reviews made in a chat.
 */
export function nextInSitting(
  db: Database,
  queue: Queue,
  { deck, keep }: { readonly deck?: DeckRow; readonly keep?: number },
  { now, today }: Clock,
): { card?: CardRow; again: number } {
  const failed = db.all<{ id: number; reviewed_at: number }>(
    `SELECT id, reviewed_at FROM cards WHERE failed_on = :today AND +suspended = 0 AND +${IN_DECKS} ORDER BY reviewed_at`,
    { today, decks: deckIds(withSubdecks(db, deck)) },
  );
  const kept = db.get<CardRow>(
    `${SELECT_CARDS} WHERE id = :keep AND suspended = 0 AND (due_date <= :today OR failed_on = :today)`,
    { keep, today },
  );
  if (kept) return { card: kept, again: failed.length };
  const due = queue.cards(deck, { limit: LOOK_AHEAD, offset: 0 });
  const [longestAgo] = failed;
  if (longestAgo && (due.length === 0 || now.getTime() - longestAgo.reviewed_at >= RETRY_AFTER_MS))
    return { card: findCard(db, longestAgo.id), again: failed.length };
  // A card straight after its sibling would be answered from the screen before.
  const lastNote = db.value<string>('SELECT guid FROM reviews ORDER BY id DESC LIMIT 1');
  return { card: due.find(({ guid }) => guid !== lastNote) ?? due[0], again: failed.length };
}
