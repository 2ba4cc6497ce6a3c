import type { ChatGuide, Item } from '#kit/server/chat/guide.ts';
import { firstCue, searchKeys } from '#kit/server/chat/matching.ts';

const SPEAKS_OF_A_CARD = /^(?!(?:please |can you )?(?:add|new|create|make an?)\b).*(?:card|answer)/is;
const QUESTION_CUES = {
  get_stats: /\b(?:retention|stud(?:y|ying) stat|keep (?:failing|getting wrong))/i,
  get_due_cards: /cards?\b.*\bdue\b|\bdue\b.*cards?\b/i,
};
const ORDER_CUES = {
  get_due_cards:
    /\b(?:quiz|test) me\b|\b(?:go through|study|review|practi[sc]e) (?:\w+ ){0,2}(?:deck|(?:flash ?)?cards)\b/i,
  record_review: /^(?:mark|grade|rate)\b.*card\b.*\b(?:again|hard|good|easy|[0-5])\W*$/i,
  add_card: /^(?:new|add an?) (?:\w+ )?(?:flash ?)?card\b(?=.*[:=-])/i,
};

export const guide: ChatGuide = {
  examples: [
    ['card for latin: aqua = water', [{ add_card: { deck: 'Latin', front: 'aqua', back: 'water' } }], 'deck “Latin”'],
    [
      'make a deck Metals with 2 cards',
      [
        { create_deck: { name: 'Metals' } },
        {
          add_cards: {
            deck: 'Metals',
            cards: [
              { front: 'Symbol of iron?', back: 'Fe' },
              { front: 'Symbol of gold?', back: 'Au' },
            ],
          },
        },
      ],
    ],
    ['test me', [{ get_due_cards: {} }]],
  ],
  items: {
    deck: {
      arguments: ['deck'],
      by: 'label',
      createdBy: 'create_deck',
      find: (_words, store) => store.read(({ db }) => db.all<Item>('SELECT id, name AS label FROM decks')),
    },
    card: {
      arguments: ['card_id'],
      by: 'id',
      // A large collection has a card for almost any word, so cards are looked for only when a request speaks of one.
      find: async (words, store) =>
        SPEAKS_OF_A_CARD.test(words)
          ? store.read(({ db }) =>
              db.all<Item>(
                `SELECT id, substr(front, 1, 200) AS label, substr(back, 1, 200) AS text FROM cards
                 WHERE EXISTS (SELECT 1 FROM json_each(:keys) WHERE front || ' ' || back LIKE '%' || value || '%')
                 ORDER BY id DESC LIMIT 500`,
                { keys: JSON.stringify(searchKeys(words)) },
              ),
            )
          : [],
    },
  },
  cue: (clause, { isQuestion }) => firstCue(clause, isQuestion ? QUESTION_CUES : ORDER_CUES),
  onlyFor: { create_deck: /deck|card|study|learn|memori[sz]e|vocab/i },
  quoted: ['query', 'tag'],
  seldom: [
    'session_id',
    'seconds_spent',
    'notes',
    'tags',
    'tag',
    'reversed',
    'include_back',
    'due_only',
    'description',
    'suspended',
  ],
};
