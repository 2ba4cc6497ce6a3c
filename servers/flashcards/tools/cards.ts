import { UserError } from '#kit/common/errors.ts';
import { sumBy } from '#kit/common/sum.ts';
import { defineTool } from '#kit/server/tool/define.ts';
import { field } from '#kit/server/tool/field.ts';
import { fitBudget, paginate } from '#kit/common/paging.ts';
import { pageFields } from '#kit/server/tool/shared-fields.ts';
import { clip, count, quote } from '#kit/common/wording.ts';
import { listed, searchCards } from '../card-search.ts';
import { APP_ROUTE, deleteCards, findCard } from '../cards.ts';
import { preview, showCard } from '../shown-card.ts';
import { findDeck } from '../decks.ts';
import { addNote } from '../notes.ts';
import { prepareSearch } from '../word-index.ts';
import { cardField, deckField, findScope, optionalDeckField, tagField } from './fields.ts';

const LONGEST_ECHO = 100;
const LONGEST_SIDE_OF_ONE_CARD = 2500;
const MOST_NAMED_CARDS = 3;

const noteFields = {
  front: field.content('The question, or a text with blanks as {{c1::word}}'),
  back: field.content('The answer. Optional with blanks').optional(),
  tags: field.list('Tags').optional(),
  notes: field.content('Shown with the answer').optional(),
  reversed: field.boolean('Also ask from back to front').optional(),
};

export const addCard = defineTool({
  name: 'add_card',
  description: 'Add one flashcard to a deck. It is due today.',
  effect: 'create',
  idempotent: true,
  input: { deck: deckField, ...noteFields },
  run({ deck, ...note }, { db, today }) {
    const { ids, added } = addNote(db, findDeck(db, deck).id, note, today);
    const [id = 0, ...siblings] = ids;
    return {
      card: showCard(findCard(db, id)),
      created: added > 0,
      added,
      duplicates: ids.length - added,
      ...(siblings.length > 0 && { sibling_ids: siblings }),
    };
  },
  summary: ({ card, added }) =>
    added === 0
      ? `${quote(card.front)} was already in ${card.deck}`
      : `Added ${quote(preview(card.front))} → ${quote(preview(card.back ?? ''))} to ${card.deck}${added > 1 ? ` (${count(added, 'card')})` : ''}`,
});

export const addCards = defineTool({
  name: 'add_cards',
  description: 'Add several flashcards to one deck at once.',
  effect: 'create',
  idempotent: true,
  input: {
    deck: deckField,
    cards: field.batch('The cards', noteFields),
    source_title: field.text('What they were made from').unlisted(),
    source_route: field.text('The route that opens it in the app').unlisted(),
  },
  run({ source_title, source_route, ...args }, { db, today }) {
    if (source_route !== undefined && !APP_ROUTE.test(source_route))
      throw new UserError(`${quote(source_route)} is not a place in Perch, so a card cannot link to it.`);
    const deck = findDeck(db, args.deck);
    const outcomes = args.cards.map((note) => addNote(db, deck.id, { ...note, source_title, source_route }, today));
    const ids = outcomes.flatMap((outcome) => outcome.ids);
    const added = sumBy(outcomes, (outcome) => outcome.added);
    const cards = [...new Set(ids)].map((id) => ({ id, front: clip(findCard(db, id).front, LONGEST_ECHO) }));
    return { deck: deck.name, deck_id: deck.id, added, duplicates: ids.length - added, cards: fitBudget(cards) };
  },
  summary({ deck, added, duplicates, cards }) {
    const done = `Added ${count(added, 'card')} to ${deck}`;
    if (duplicates > 0) return `${done} (${duplicates} already there)`;
    const named = cards.slice(0, MOST_NAMED_CARDS).map(({ front }) => quote(preview(front)));
    return `${done}: ${named.join(', ')}${added > named.length ? ` and ${added - named.length} more` : ''}`;
  },
});

export const deleteCard = defineTool({
  name: 'delete_card',
  description: 'Delete one flashcard.',
  effect: 'delete',
  input: { card_id: cardField },
  deletes: ({ card_id: id }, { db }) => `the card ${quote(findCard(db, id).front)}`,
  run({ card_id: id }, { db }) {
    const card = showCard(findCard(db, id));
    deleteCards(db, [id]);
    return { card };
  },
  summary: ({ card }) => `Deleted ${quote(preview(card.front))} from ${card.deck}`,
});

export const listCards = defineTool({
  name: 'list_cards',
  description: 'List or search flashcards, with their answers. To quiz, use get_due_cards.',
  effect: 'read',
  input: {
    deck: optionalDeckField,
    card_id: field.id('Only this card').optional(),
    tag: tagField,
    query: field.text('Only cards with these words').optional(),
    due_only: field.boolean('Only those due today').optional(),
    suspended: field.boolean('Only those that are suspended, or are not').unlisted(),
    ...pageFields,
  },
  prepare: prepareSearch,
  run({ deck, card_id: only, tag, query, due_only: dueOnly, suspended, ...page }, { db, today }) {
    const suspension = suspended ? 'suspended' : 'active';
    const status = dueOnly ? 'due' : suspended === undefined ? undefined : suspension;
    const { total, ids } =
      only === undefined ? searchCards(db, { deck: findScope(db, deck), tag, query, status }, today) : listed([only]);
    const longestSide = only === undefined ? undefined : LONGEST_SIDE_OF_ONE_CARD;
    const { items, ...rest } = paginate(page, {
      total,
      read: (window) => ids(window).map((id) => showCard(findCard(db, id), { longestSide })),
    });
    return { cards: items, ...rest };
  },
  summary: ({ total }) => `Found ${count(total, 'card')}`,
});
