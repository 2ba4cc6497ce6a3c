import type { Session } from './mcp.ts';

/** A little of everything, written through the tools that any client has. */
export async function fillEveryStore(session: Session) {
  const call = session.call.bind(session);
  await call('save_note', { filename: 'Sourdough.md', content: '# Sourdough\n\nFeed the starter at 1:1:1.' });

  await call('create_project', { name: 'Garden', description: 'Spring work' });
  await call('create_task', {
    project: 'Garden',
    title: '=Prune, "gently"',
    notes: 'Two\nlines',
    due_date: '2027-03-09 15:00',
    priority: 'high',
  });
  const { task } = await call('create_task', { title: 'Pay rent', due_date: '2027-01-31', repeat: 'monthly' });
  await call('complete_task', { task_id: task.id });
  await call('save_project_note', { project: 'Garden', content: 'Mulch is in the shed.' });

  await call('create_habit', { name: 'Water', unit: 'oz', target_per_day: 80 });
  await call('log_habit', { habit_name: 'Water', value: 80 });
  await call('log_workout', { activity: 'Run', duration_minutes: 45, distance_km: '3 mi' });
  await call('log_meal', { description: 'Oatmeal', calories: 520 });
  await call('log_measurement', { weight_kg: 72.4, log_date: 'yesterday' });
  await call('save_health_note', { content: 'Slept well.' });

  await call('save_snippet', {
    title: 'Café 北京',
    content: 'Stdio is a transport.',
    tags: ['mcp'],
    source_url: 'https://example.com/a',
  });

  await call('create_deck', { name: 'Spanish::Food' });
  const { card } = await call('add_card', {
    deck: 'Spanish::Food',
    front: 'la cuenta',
    back: 'the bill',
    tags: ['restaurant'],
  });
  await call('record_review', { card_id: card.id, quality: 4, session_id: 'sitting' });
}

/** What a client reads back, less the paths and timestamps that differ between homes. */
export async function readEveryStore({ send }: Session) {
  const reads: [string, object?][] = [
    ['read_note', { filename: 'Sourdough.md' }],
    ['list_projects'],
    ['list_tasks'],
    ['get_project', { project: 'Garden' }],
    ['list_habits'],
    ['list_logs'],
    ['get_snippet', { snippet_id: 1 }],
    ['search_kb', { query: 'cafe 北京' }],
    ['list_decks'],
    ['list_cards'],
    ['get_stats'],
  ];
  const results: Record<string, unknown> = {};
  for (const [tool, input] of reads) {
    const { isError, text } = await send(tool, input);
    if (isError) throw new Error(`${tool} failed: ${text}`);
    results[tool] = JSON.parse(text, (key, value) => (/(path|folder|_at|modified)$/.test(key) ? undefined : value));
  }
  return results;
}
