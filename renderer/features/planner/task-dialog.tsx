import { type ReactNode, useState } from 'react';
import { useTool, useToolMutation } from '#api/tools.ts';
import type { Priority, Status, Task } from '#servers/local-planner/task.ts';
import type { ToolInput } from '#servers/registry.ts';
import { Button } from '#ui/button.tsx';
import { Dialog, FormDialog } from '#ui/dialog.tsx';
import { TextArea, TextField } from '#ui/field.tsx';
import { Columns } from '#ui/layout.tsx';
import { Notice } from '#ui/notice.tsx';
import { Select } from '#ui/select.tsx';
import { PRIORITIES, STATUSES } from './labels.ts';

interface Draft {
  readonly title: string;
  readonly notes: string;
  readonly project: string;
  readonly priority: Priority;
  readonly status: Status;
  readonly due_date: string;
  readonly due_time: string;
  readonly repeat: string;
}

export function TaskDialog({ id, onClose }: { readonly id: number; readonly onClose: () => void }): ReactNode {
  const { data, error, isStale, isFetching } = useTool('local-planner', 'get_task', { task_id: id });
  // Taken once and from a fresh answer, so that a write elsewhere does not replace what is being typed.
  const [task, setTask] = useState<Task>();
  if (!task && data && !error && !(isStale && isFetching)) setTask(data.task);
  if (task) return <TaskForm task={task} onClose={onClose} />;
  if (!error) return null;
  return (
    <Dialog title="Edit task" onClose={onClose} actions={<Button onPress={onClose}>Close</Button>}>
      <Notice tone="danger">{error.message}</Notice>
    </Dialog>
  );
}

function TaskForm({ task, onClose }: { readonly task: Task; readonly onClose: () => void }): ReactNode {
  const before: Draft = {
    ...task,
    due_date: task.due_date ?? '',
    due_time: task.due_time ?? '',
    repeat: task.repeat ?? '',
  };
  const [draft, setDraft] = useState(before);
  const projects = useTool('local-planner', 'browse_projects', {}).data?.projects ?? [];
  const update = useToolMutation('local-planner', 'update_task', { undo: true, inlineError: true });

  function bind<Name extends keyof Draft>(name: Name): { value: Draft[Name]; onChange: (value: Draft[Name]) => void } {
    return { value: draft[name], onChange: (value) => setDraft((current) => ({ ...current, [name]: value })) };
  }

  function save(): void {
    const changes = changesBetween(before, draft);
    if (Object.values(changes).every((value) => value === undefined)) onClose();
    else update.mutate({ task_id: task.id, ...changes }, { onSuccess: onClose });
  }

  const destinations = projects
    .filter(({ name, archived }) => !archived || name === task.project)
    .map(({ name }) => ({ value: name, label: name }));
  return (
    <FormDialog
      title="Edit task"
      action="Save"
      width={540}
      isPending={update.isPending}
      error={update.error}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField autoFocus isRequired label="Title" {...bind('title')} />
      <TextArea label="Notes" {...bind('notes')} />
      <Columns>
        <Select label="Project" options={destinations} {...bind('project')} />
        <Select label="Priority" options={PRIORITIES} {...bind('priority')} />
        <Select label="Status" options={STATUSES} {...bind('status')} />
      </Columns>
      <Columns>
        <TextField type="date" label="Due" {...bind('due_date')} />
        <TextField type="time" label="Time" isDisabled={draft.due_date === ''} {...bind('due_time')} />
        <TextField
          label="Repeat"
          placeholder="Never"
          description="Such as weekly, weekdays or every 2 weeks"
          {...bind('repeat')}
        />
      </Columns>
    </FormDialog>
  );
}

/** Only what was edited is sent, so that a change made meanwhile to another field is kept. */
function changesBetween(before: Draft, after: Draft): Omit<ToolInput<'local-planner', 'update_task'>, 'task_id'> {
  const edited = <Name extends keyof Draft>(name: Name): Draft[Name] | undefined =>
    after[name] === before[name] ? undefined : after[name];
  const isRescheduled = after.due_date !== '' && (edited('due_date') ?? edited('due_time')) !== undefined;
  const clear = (['notes', 'due_date', 'due_time', 'repeat'] as const).filter((name) => edited(name) !== undefined);
  return {
    title: edited('title'),
    notes: edited('notes'),
    move_to: edited('project'),
    priority: edited('priority'),
    status: edited('status'),
    repeat: edited('repeat'),
    due_date: isRescheduled ? `${after.due_date} ${after.due_time}` : undefined,
    // A new value outranks its own clearing, so this empties just the fields that were left blank.
    clear: clear.length === 0 ? undefined : clear,
  };
}
