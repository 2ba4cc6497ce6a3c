import type { ChatGuide, Item } from '#kit/server/chat/guide.ts';
import { cue, SPEAKS_OF_HEALTH } from './chat-cues.ts';

const NAMES_A_MEAL = /(?<!\b(?:before|after) )\b(?:breakfast|brunch|lunch|dinner|supper|snack)\b/g;
const AMOUNTS = ['duration_minutes', 'distance_km', 'calories'] as const;

type LogRow = Item & Record<'type' | (typeof AMOUNTS)[number], unknown>;

export const guide: ChatGuide = {
  examples: [
    [
      'skated 12 miles in 50 min yesterday',
      [
        {
          log_workout: {
            activity: 'skating',
            duration_minutes: '50 min',
            log_date: 'yesterday',
            distance_km: '12 miles',
          },
        },
      ],
    ],
    ['had a cheese toastie, 380 kcal', [{ log_meal: { description: 'cheese toastie', calories: '380 kcal' } }]],
    ['gestern Suppe gegessen', [{ log_meal: { description: 'Suppe', log_date: 'yesterday' } }]],
    ['scale says 181 lb', [{ log_measurement: { weight_kg: '181 lb' } }]],
    ['slept 6 hours', [{ log_measurement: { metric: 'sleep', value: '6 hours' } }]],
    ['flossed', [{ log_habit: { habit_name: 'Floss' } }], 'habit “Floss”'],
    ['I’d like to start sketching twice a week', [{ create_habit: { name: 'Sketch', target_per_week: '2' } }]],
    ['the toastie was really 450', [{ update_log: { log_id: 93, calories: '450' } }], 'log 93 “cheese toastie”'],
    ['my back has been sore all day', [{ save_health_note: { content: 'Back sore all day.' } }]],
    ['how much protein have I had?', [{ get_daily_summary: {} }]],
    ['am I on track this week', [{ get_weekly_report: {} }]],
    ['when did I last exercise', [{ list_logs: { log_type: 'workout' } }]],
    [
      'did 15 min of pilates, and I must post the parcel',
      [
        { log_workout: { activity: 'pilates', duration_minutes: '15 min' } },
        { create_task: { title: 'Post the parcel' } },
      ],
    ],
  ],
  items: {
    habit: {
      arguments: ['habit_name'],
      by: 'label',
      neededBy: ['log_habit', 'update_habit'],
      showsUnnamedFor: /\b(?:tick|check|mark|log)\b.*\bhabit\b/i,
      find: (_words, store) =>
        store.read(({ db }) => db.all<Item>('SELECT id, name AS label FROM habits ORDER BY archived, id')),
    },
    log: {
      arguments: ['log_id'],
      by: 'id',
      firstWins: true,
      find: (_words, store) =>
        store.read(({ db }) =>
          db
            .all<LogRow>(
              `SELECT id, coalesce(activity, description, metric, iif(weight_kg NOT NULL, 'weight', type)) AS label,
               meal_type AS text, type, ${AMOUNTS.join(', ')}
             FROM logs WHERE type <> 'habit' ORDER BY date DESC, id DESC LIMIT 30`,
            )
            .map((log) => ({
              ...log,
              amounts: log.type === 'measurement' ? undefined : AMOUNTS.filter((name) => log[name] !== null),
            })),
        ),
    },
  },
  cue,
  onlyFor: {
    save_health_note: SPEAKS_OF_HEALTH,
    create_habit:
      /habit|track|daily|weekly|(?:every|each) ?(?:day|morning|evening|night|week)|(?:a|per|\/) ?(?:day|week|night)|times|start|routine|goal|want|wanna|like to|limit|quit|streak/i,
  },
  quoted: ['notes', 'query'],
  filters: ['metric'],
  seldom: [
    'habit_id',
    'active_only',
    'week_starts_on',
    'append',
    'notes',
    'carbs_g',
    'fat_g',
    'body_fat_pct',
    'waist_cm',
  ],
  amounts: ['value'],
  readers: {
    meal_type(words) {
      const [only, second] = new Set(words.toLowerCase().match(NAMES_A_MEAL));
      return Promise.resolve(second === undefined ? only : undefined);
    },
  },
};
