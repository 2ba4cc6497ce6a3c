import { type Case, day } from '../case.ts';

/** Requests that span servers, and ones that must change nothing. */
export const mixedCases: readonly Case[] = [
  {
    say: 'Search my notes for MCP and make a deck from them',
    needs: ['search_kb', 'create_deck', 'add_cards|add_card'],
    stores: { decks: [{}], cards: [{ any: /stdio/i }] },
  },
  {
    say: 'Log a 20 minute walk and remind me to buy socks tomorrow',
    needs: ['log_workout', 'create_task'],
    stores: { logs: [{ duration_minutes: 20 }], tasks: [{ title: /socks/i, due_date: day(1) }] },
  },
  {
    say: 'Find my pancake recipe and add a task to buy what it needs',
    needs: ['search_kb', 'create_task'],
    stores: { tasks: [{ any: /buttermilk/i }] },
  },
  {
    say: 'Look up the height of the Kestrel Point lighthouse and save it to my knowledge base',
    needs: ['search_web', 'save_snippet'],
    stores: { snippets: [{ any: /47/ }] },
  },
  {
    say: 'Make a card in Capitals from {site}/lighthouse about the year it was built',
    needs: ['fetch_url', 'add_card|add_cards'],
    stores: { cards: [{ any: /1871/ }] },
  },
  {
    say: 'What tasks are overdue, and which habits are left today?',
    needs: ['get_daily_focus|list_tasks', 'get_daily_summary|list_habits'],
    answer: /^(?=[^]*insurance)(?=[^]*meditat)/i,
  },
  { say: 'Summarise {site}/offer', needs: ['fetch_url'], answer: /kettle/i },
  { say: 'Hello!', needs: [], answer: /\w/ },
  { say: 'What is 12 times 12?', needs: [], answer: /144/ },
  { say: 'Thanks, that is all for now', needs: [], answer: /\w/ },
];
