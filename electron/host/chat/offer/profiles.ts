import type { Intent } from './intents.ts';
import type { Subject } from './subjects.ts';

export interface Profile {
  readonly subjects: readonly Subject[];
  readonly intents: readonly Intent[];
  /** How often it is the tool that is needed, from 0 to 1. This decides when the wording gives nothing away. */
  readonly usage: number;
  /** What it cannot do without: mostly the tool that finds an id. */
  readonly needs?: string;
  /** What all but names it, whatever the verb. */
  readonly cue?: RegExp;
}

function profile(usage: number, subjects: Subject[], intents: Intent[], needs?: string): Profile {
  return { usage, subjects, intents, needs };
}

export const profiles: Readonly<Record<string, Profile>> = {
  search_web: profile(1, ['web'], ['ask']),
  fetch_url: { ...profile(0.45, ['web'], ['ask', 'add']), cue: /https?:\/\/|\bwww\./i },
  save_note: profile(0.35, ['note', 'web'], ['add']),
  list_notes: profile(0.25, ['note'], ['ask']),
  read_note: profile(0.2, ['note'], ['ask'], 'list_notes'),

  create_project: profile(0.45, ['project'], ['add']),
  list_projects: profile(0.4, ['project', 'task'], ['ask']),
  get_project: profile(0.25, ['project'], ['ask']),
  update_project: profile(0.25, ['project'], ['change', 'remove', 'finish']),
  save_project_note: profile(0.2, ['project'], ['add', 'report']),
  create_task: profile(1, ['task', 'project'], ['add']),
  create_tasks: profile(0.45, ['project', 'task'], ['add']),
  list_tasks: profile(1, ['task', 'project'], ['ask']),
  get_daily_focus: profile(0.8, ['task'], ['ask']),
  update_task: profile(1, ['task'], ['change'], 'list_tasks'),
  complete_task: profile(0.9, ['task', 'project'], ['finish'], 'list_tasks'),
  delete_task: profile(0.8, ['task'], ['remove'], 'list_tasks'),

  create_habit: profile(0.45, ['habit'], ['add']),
  list_habits: profile(0.5, ['habit'], ['ask']),
  update_habit: profile(0.3, ['habit'], ['change', 'remove']),
  log_habit: profile(0.9, ['habit'], ['report', 'finish', 'add']),
  log_workout: profile(0.9, ['workout'], ['report', 'add']),
  log_meal: profile(1, ['meal'], ['report', 'add']),
  log_measurement: profile(0.4, ['body'], ['report', 'add']),
  list_logs: profile(0.7, ['workout', 'meal', 'body', 'health', 'habit'], ['ask']),
  update_log: profile(0.35, ['workout', 'meal', 'body', 'health'], ['change'], 'list_logs'),
  delete_log: profile(0.5, ['workout', 'meal', 'body', 'health', 'habit'], ['remove'], 'list_logs'),
  save_health_note: profile(0.35, ['health'], ['add', 'report']),
  get_daily_summary: profile(0.6, ['meal', 'habit', 'health', 'workout'], ['ask']),
  get_weekly_report: profile(0.6, ['habit', 'workout', 'health', 'body', 'meal'], ['ask']),

  save_snippet: profile(0.9, ['knowledge', 'note'], ['add', 'report']),
  search_kb: profile(1, ['knowledge', 'note'], ['ask', 'add']),
  list_snippets: profile(0.35, ['knowledge'], ['ask']),
  get_snippet: profile(0.2, ['knowledge'], ['ask']),
  update_snippet: profile(0.35, ['knowledge'], ['change'], 'search_kb'),
  delete_snippet: profile(0.5, ['knowledge'], ['remove'], 'search_kb'),
  list_tags: profile(0.15, ['knowledge'], ['ask']),
  rename_tag: profile(0.15, ['knowledge'], ['change']),
  ingest_notes: { ...profile(0.2, ['knowledge'], ['add']), cue: /(?:^|[\s"'“‘])~?\/\w|\bfolder\b/i },
  kb_stats: profile(0.15, ['knowledge'], ['ask']),

  create_deck: profile(0.35, ['card'], ['add']),
  list_decks: profile(0.35, ['card'], ['ask']),
  delete_deck: profile(0.3, ['card'], ['remove']),
  add_card: profile(0.4, ['card'], ['add']),
  add_cards: profile(0.4, ['card'], ['add'], 'create_deck'),
  edit_card: profile(0.3, ['card'], ['change'], 'list_cards'),
  delete_card: profile(0.35, ['card'], ['remove'], 'list_cards'),
  list_cards: profile(0.25, ['card'], ['ask']),
  get_due_cards: profile(0.7, ['card'], ['ask', 'add']),
  record_review: profile(0.15, ['card'], ['ask', 'report']),
  get_review_session: profile(0.15, ['card'], ['ask']),
  get_stats: profile(0.5, ['card'], ['ask']),

  research_agent: profile(0.4, ['web'], ['ask']),
  web_search: profile(0.3, ['web'], ['ask']),
  web_fetch: profile(0.2, ['web'], ['ask']),
  surf_sense_search: profile(0.2, ['meeting', 'web'], ['ask']),
  ghost_pepper_process: profile(0.25, ['meeting'], ['ask', 'add']),
  hermes_3d_visualize: profile(0.15, ['meeting'], ['ask', 'add']),
  analyze_huge_file: profile(0.25, ['code'], ['ask']),
  digest_error_logs: profile(0.25, ['code'], ['ask', 'report']),
  codebase_discovery: profile(0.25, ['code'], ['ask']),
  ask_llm: profile(0.15, ['code'], ['ask']),
  check_llm_status: profile(0.15, ['code'], ['ask']),
  think_through: profile(0.15, ['code'], ['ask', 'add']),
  search_papers: profile(0.4, ['paper'], ['ask']),
  summarize_text: profile(0.15, ['paper'], ['ask']),
  get_keywords: profile(0.15, ['paper'], ['ask']),
  create_citation: profile(0.2, ['paper'], ['ask', 'add']),
};
