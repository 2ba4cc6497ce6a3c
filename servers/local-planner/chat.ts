import type { ChatGuide, Item } from '#kit/server/chat/guide.ts';
import { firstCue, keyTerms, searchKeys } from '#kit/server/chat/matching.ts';
import { labelsOf } from './labels.ts';
import { takeSchedule } from './line/take-schedule.ts';
import { spellRule } from './repeat/rule.ts';

const QUESTION_CUES = {
  list_projects: /^(?!.*\b(?:tasks?|in)\b).*\bprojects\b/i,
  get_daily_focus:
    /^(?!.*(?:card|habit|next|month)).*\b(?:overdue|due|late|slip\w*|agenda|schedule|work on|should i do|to-?do|(?:on|have|anything) (?:\w+ )?to(?:day|morrow))\b/i,
};
const PRIORITY_CUES = {
  urgent: /(?<!not |n['’]t |non-)\b(?:urgent(?:ly)?|asap)\b/i,
  high: /(?<!not )\bhigh[ -]prio|\bpriority:? high\b|!high\b/i,
  low: /(?<!not )\blow[ -]prio|\bpriority:? low\b|!low\b/i,
};
/** Finishing is left out: a wrong guess at that would hide a task, where a delete asks and a move shows. */
const MEANS_A_TASK =
  /^(?!.*\b(?:first|last|all|overdue|project)\b)(?:please |can you )?(?:(?:move|push|postpone|reschedule|shift|delay) (?:the|my) |(?:delete|remove)\b.*\b(?:task|reminder)\b)/i;
/** For a clause that names no task. One that is to be finished must first be found. */
const UNNAMED_CUES = {
  create_task: /\bremind me (?:\w+ ){0,3}to\b/i,
  list_tasks: /^(?:mark|complete|finish|(?:tick|check|cross) off) (?:the|my)\b.*\btask\b/i,
};
const CLEARS_THE_DAY = /\b(?:take|remove|clear|drop|delete|no)\b(?: \w+){0,2} (?:date|deadline)\b/i;
const IS_UNDER_WAY = /\b(?:started|begun|began|working on|in progress|blocked|stuck|on hold)\b/i;
const SAYS_DONE = /\b(?:done|finished|completed?|sorted|(?:tick|check|cross)(?: \w+){0,4} off)\b/i;
const TICKS_IT_OFF = /^[^,]*, (?:\w+ ){0,2}(?:mark|tick|check|cross) (?:it|that) (?:off|(?:as )?done)\W*$/i;
const PAST_TENSE = /\b(?:\w{2,}ed|paid|bought|sent|wrote|written|made|took|taken|got|did|chosen?)\b/gi;
const NOT_DONE =
  /\b(?:not|by|needs?|must|should|will|be|get|remind|half|almost|nearly|started|moved|postponed|cancell?ed|blocked|undo)\b|n['’]t\b/i;

/** "Booked the flights" finishes the task "Book flights", but "walked the dog" does not finish "Buy dog food". */
function reportsDone(clause: string, titles: readonly string[]): boolean {
  if (NOT_DONE.test(clause)) return false;
  return SAYS_DONE.test(clause) || hasVerbOf(titles, clause.match(PAST_TENSE)?.join(' ') ?? '');
}

function hasVerbOf(titles: readonly string[], words: string): boolean {
  return titles.some((title) => keyTerms(words).includes(keyTerms(title)[0] ?? ''));
}

export const guide: ChatGuide = {
  examples: [
    ['remind me to ring the vet on thursday', [{ create_task: { title: 'Ring the vet', due_date: 'thursday' } }]],
    ['batteries', [{ create_task: { title: 'Batteries' } }]],
    [
      'gotta file expenses every month, important',
      [{ create_task: { title: 'File expenses', priority: 'high', repeat: 'every month' } }],
    ],
    ['demain je dois laver la voiture', [{ create_task: { title: 'Laver la voiture', due_date: 'tomorrow' } }]],
    [
      'new project Attic with two tasks',
      [
        { create_project: { name: 'Attic' } },
        { create_tasks: { tasks: [{ title: 'Sort the boxes' }, { title: 'Sweep the floor' }], project: 'Attic' } },
      ],
    ],
    ['put sand the door in attic', [{ create_task: { title: 'Sand the door', project: 'Attic' } }], 'project “Attic”'],
    ['I fixed the gate', [{ complete_task: { task_id: 81 } }], 'task 81 “Fix the gate”'],
    ['gate ✔', [{ complete_task: { task_id: 81 } }], 'task 81 “Fix the gate”'],
    ['need to buy gate paint', [{ create_task: { title: 'Buy gate paint' } }], 'task 81 “Fix the gate”'],
    [
      'já consertei o portão',
      [{ complete_task: { task_id: 81 } }],
      'task 80 “Post the parcel”, task 81 “Fix the gate”',
    ],
    ['gate can wait till monday', [{ update_task: { task_id: 81, due_date: 'monday' } }], 'task 81 “Fix the gate”'],
    ['no deadline for the gate', [{ update_task: { task_id: 81, clear: ['due_date'] } }], 'task 81 “Fix the gate”'],
    ['scrap the gate thing', [{ delete_task: { task_id: 81 } }], 'task 81 “Fix the gate”'],
    ['what’s on my plate?', [{ get_daily_focus: {} }]],
    ['what did I get done last month', [{ list_tasks: { completed_from: 'last month', completed_to: 'last month' } }]],
    ['qu’est-ce que j’ai demain ?', [{ get_daily_focus: { for_date: 'tomorrow' } }]],
    ['what’s left in attic', [{ list_tasks: { project: 'Attic' } }], 'project “Attic”'],
  ],
  items: {
    task: {
      arguments: ['task_id', 'task_ids', 'parent_id'],
      by: 'id',
      showsUnnamedFor: MEANS_A_TASK,
      find: (words, store) =>
        store.read(({ db }) =>
          db
            .all<Item & { labels: string }>(
              `SELECT id, title AS label, due_date AS day, labels FROM tasks WHERE status <> 'done'
             AND (:keys = '[]' OR EXISTS (SELECT 1 FROM json_each(:keys) WHERE instr(search, value)))
             ORDER BY due_date IS NULL, due_date, id DESC LIMIT 500`,
              { keys: JSON.stringify(searchKeys(words)) },
            )
            .map((task) => ({ ...task, lists: { labels: labelsOf(task) } })),
        ),
    },
    project: {
      arguments: ['project', 'move_to'],
      by: 'label',
      createdBy: 'create_project',
      find: (_words, store) => store.read(({ db }) => db.all<Item>('SELECT id, name AS label FROM projects')),
    },
  },
  cue(clause, { isQuestion, request, named }) {
    const titles = named('task');
    if (isQuestion) return titles.length + named('project').length === 0 ? firstCue(clause, QUESTION_CUES) : undefined;
    if (titles.length === 0) return firstCue(clause, UNNAMED_CUES);
    // "Remind me to wash the car" only shares a word with "Renew the car insurance".
    if (UNNAMED_CUES.create_task.test(clause) && !hasVerbOf(titles, clause)) return 'create_task';
    if (CLEARS_THE_DAY.test(clause) || (IS_UNDER_WAY.test(clause) && !/\d/.test(clause))) return 'update_task';
    return reportsDone(clause, titles) || TICKS_IT_OFF.test(request) ? 'complete_task' : undefined;
  },
  quoted: ['notes', 'query', 'label'],
  seldom: ['parent_id', 'labels', 'label', 'include_archived', 'description', 'append'],
  onlyFor: {
    save_project_note: /note|writ|jot|save|remember|record|document|summar|append|:/i,
    create_project: /project|list|plan|organi[sz]e|break|steps|tasks|called|named/i,
    update_project:
      /name|call|change|update|edit|descri|archiv|restor|shelve|close|put away|bring back|reopen|should be/i,
  },
  readers: {
    priority: (words) => Promise.resolve(firstCue(words, PRIORITY_CUES)),
    async repeat(words, clock) {
      const { repeat } = await takeSchedule(words.split(/\s+/), clock);
      return repeat && spellRule(repeat.rule);
    },
    async due_date(words, clock) {
      const { due_date: due } = await takeSchedule(words.split(/\s+/), clock);
      return due && `${due.day} ${due.time ?? ''}`.trim();
    },
  },
};
