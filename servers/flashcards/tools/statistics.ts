import { sumBy } from '#kit/common/sum.ts';
import { defineTool } from '#kit/server/tool/define.ts';
import { count } from '#kit/common/wording.ts';
import { findTopic } from '../card-search.ts';
import { Queue } from '../queue.ts';
import { Statistics } from '../statistics.ts';
import { deckIdField, findScope, optionalDeckField, tagField } from './fields.ts';

const HEAT_MAP_DAYS = 371;
const FORECAST_DAYS = 30;

export const getStats = defineTool({
  name: 'get_stats',
  description: 'Study statistics: retention (share passed), cards due, streak, hardest cards and weakest tags.',
  effect: 'read',
  input: { deck: optionalDeckField, tag: tagField },
  run(args, { db, today }) {
    const deck = findScope(db, args.deck);
    const tagged = findTopic(db, { tag: args.tag });
    const statistics = new Statistics(db, today, deck, tagged);
    const { due, waiting } = new Queue(db, today, tagged).count(deck);
    const ever = statistics.tally();
    return {
      date: today,
      deck: deck?.name,
      tag: args.tag,
      ...statistics.cardCounts(),
      total_reviews: ever.reviews,
      reviews_today: statistics.tally(1).reviews,
      retention: ever.retention,
      retention_7_days: statistics.tally(7).retention,
      retention_30_days: statistics.tally(30).retention,
      due_today: due,
      waiting,
      due_tomorrow: sumBy(statistics.forecast(1), (day) => day.count),
      streak_days: statistics.streak(),
      hardest_cards: statistics.hardestCards(),
      weakest_tags: statistics.weakestTags(),
    };
  },
  summary: ({ total_reviews: reviews, due_today: due }) =>
    `${count(reviews, 'review')} so far, ${count(due, 'card')} due`,
});

export const getStudyCharts = defineTool({
  name: 'get_study_charts',
  description: "The statistics screen: tallies, a year's reviews by day, and the coming month's.",
  effect: 'read',
  appOnly: true,
  input: { deck_id: deckIdField.optional() },
  run({ deck_id: id }, { db, today }) {
    const statistics = new Statistics(db, today, findScope(db, id));
    return {
      date: today,
      today: statistics.tally(1),
      week: statistics.tally(7),
      month: statistics.tally(30),
      ever: statistics.tally(),
      streak_days: statistics.streak(),
      activity: statistics.activity(HEAT_MAP_DAYS),
      forecast: statistics.forecast(FORECAST_DAYS),
      hardest_cards: statistics.hardestCards(),
      weakest_tags: statistics.weakestTags(),
    };
  },
  summary: ({ ever }) => `Charted ${count(ever.reviews, 'review')}`,
});
