import { UserError } from '#kit/errors.ts';
import type { Arguments } from '#kit/tool/arguments.ts';
import { type CallContext, defineAsyncTool, defineTool } from '#kit/tool/define.ts';
import { field } from '#kit/tool/field.ts';
import { quote } from '#kit/wording.ts';
import { activeProjects, findActiveProject, INBOX_ID, type ProjectRow } from '../projects.ts';
import { showTask } from '../task.ts';
import type { TaskLine } from '../task-line.ts';
import { findTask, insertTask, newTask } from '../tasks.ts';

const input = {
  line: field.text('A task in one line, such as: Pay rent friday !high #Home'),
  project_id: field.id('The project, if the line names none').default(INBOX_ID),
  due_date: field.day('The due date, if the line names none', 'forward').optional(),
};

async function understand(args: Arguments<typeof input>, context: CallContext): Promise<TaskLine<ProjectRow>> {
  const { readTaskLine } = await import('../task-line.ts');
  const read = await readTaskLine(args.line, await context.store.read(({ db }) => activeProjects(db)), context);
  return read.due_date || args.due_date === undefined ? read : { ...read, due_date: { day: args.due_date } };
}

const previewTask = defineAsyncTool({
  name: 'preview_task',
  description: 'Show what capture_task would make of a line.',
  effect: 'read',
  appOnly: true,
  input,
  async run(args, context) {
    const { title, priority, repeat, due_date: due, project } = await understand(args, context);
    const { name } = project ?? (await context.store.read(({ db }) => findActiveProject(db, args.project_id)));
    return { title, project: name, priority, repeat, due_date: due?.day, due_time: due?.time };
  },
  summary: ({ title }) => `Read ${quote(title)}`,
});

const captureTask = defineTool({
  name: 'capture_task',
  description: 'Add a task from one typed line.',
  effect: 'create',
  appOnly: true,
  input,
  prepare: understand,
  run(args, context, draft) {
    const { db, today } = context;
    if (draft.title === '') throw new UserError('The task has no title. Say what needs doing.');
    const project = findActiveProject(db, draft.project?.id ?? args.project_id);
    return { task: showTask(findTask(db, insertTask(db, project.id, newTask(draft, context))), today) };
  },
  summary: ({ task }) => `Added ${quote(task.title)} to ${task.project}`,
});

export const captureTools = [previewTask, captureTask] as const;
