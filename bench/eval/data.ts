import { readdirSync, readFileSync } from 'node:fs';
import type { Step, World } from '#test/world.ts';
import { day, type Kind } from './case.ts';

export type Stored = Record<Kind, any[]>;

/** What the user already has when each request is made. */
export const usualData: readonly Step[] = [
  ['create_project', { name: 'Website Redesign' }],
  ['create_task', { title: 'Renew the car insurance', due_date: day(-2), priority: 'high' }],
  ['create_task', { title: 'Book a haircut', due_date: day(0) }],
  ['create_tasks', { project: 'Website Redesign', tasks: ['Write the homepage copy', 'Choose the fonts'] }],
  ['create_habit', { name: 'Meditate' }],
  ['create_habit', { name: 'Piano', target_per_week: 4 }],
  ['log_workout', { activity: 'Rowing', duration_minutes: 25, log_date: day(-1) }],
  ['log_meal', { description: 'Miso ramen', calories: 640 }],
  [
    'save_snippet',
    {
      title: 'MCP transports',
      content: 'The stdio transport carries JSON-RPC lines between an MCP client and a server.',
      tags: ['mcp'],
      source_url: 'https://example.org/transports',
    },
  ],
  ['save_snippet', { title: 'Virtual environments', content: 'Make one with python -m venv .venv', tags: ['py'] }],
  ['save_snippet', { title: 'Pancake recipe', content: 'Flour, buttermilk and two eggs.', tags: ['cooking'] }],
  ['save_snippet', { title: 'Bike', content: 'Tyre pressure: 65 psi.' }],
  ['save_note', { filename: 'tides.md', content: '# Tides\n\nNeap tides come at the quarter moons.' }],
  ['create_deck', { name: 'Capitals' }],
  ['create_deck', { name: 'Old Trivia' }],
  [
    'add_cards',
    {
      deck: 'Capitals',
      cards: Object.entries({ Peru: 'Lima', Kenya: 'Nairobi', Norway: 'Bergen', Bhutan: 'Thimphu' }).map(
        ([country, back]) => ({ front: `Capital of ${country}?`, back }),
      ),
    },
  ],
  ['record_review', { card_id: 4, quality: 1 }],
];

export async function readStored({ call, home }: World): Promise<Stored> {
  const list = async (kind: Kind) => (await call(`list_${kind}`, { limit: 1000 }))[kind];
  const files = readdirSync(home.folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(?:md|txt)$/.test(name) && !/(?:^|\/)\.|backups/.test(name))
    .map((name) => ({ id: name, name, text: readFileSync(home.path(name), 'utf8') }));
  const { reviews } = await call('get_review_session', { for_date: 'today' });
  return {
    projects: await list('projects'),
    tasks: await list('tasks'),
    habits: await list('habits'),
    logs: await list('logs'),
    snippets: await list('snippets'),
    decks: await list('decks'),
    cards: await list('cards'),
    reviews: reviews.map((review: object) => ({ ...review, id: JSON.stringify(review) })),
    files,
  };
}
