import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { refreshServer } from '#api/cache.ts';
import { request } from '#api/client.ts';
import { useToday } from '#api/today.ts';
import { offerUndo } from '#api/undo.ts';
import { FormDialog } from '#ui/dialog.tsx';
import { NumberField, TextArea, TextField } from '#ui/field.tsx';
import { Columns } from '#ui/layout.tsx';
import { Select } from '#ui/select.tsx';
import { AMOUNT_LABELS, LOG_KINDS } from './log-kinds.ts';
import { inUnit, useMeasures } from './measures.ts';
import type { Log } from './types.ts';

/** A stored log to edit, or the start of a new one. */
export type LogDraft = Pick<Log, 'type'> & Partial<Log>;

/** What the user has typed, by argument. An emptied field holds ''. */
type Edits = Readonly<Record<string, string>>;

const LABELS: Readonly<Record<string, string>> = {
  ...AMOUNT_LABELS,
  log_date: 'Date',
  value: 'Amount',
  notes: 'Notes',
};

/** Only edits are sent, so that a weight shown in rounded pounds is not stored again a few grams off. */
function callFor({ id, type, habit_id }: LogDraft, edits: Edits): { tool: string; args: Record<string, unknown> } {
  if (id === undefined) return { tool: `log_${type}`, args: { ...edits, habit_id } };
  return {
    tool: 'update_log',
    args: { ...edits, log_id: id, clear: Object.keys(edits).filter((key) => edits[key]?.trim() === '') },
  };
}

/** The server names arguments in its errors, and the form calls them by their labels. */
function inFormWords({ message }: Error): Error {
  return new Error(message.replaceAll(/\b[a-z]+(?:_[a-z]+)+\b|\b[a-z]+(?=:)/g, (name) => LABELS[name] ?? name));
}

export function LogDialog({ log, onClose }: { readonly log: LogDraft; readonly onClose: () => void }): ReactNode {
  const today = useToday();
  const measures = useMeasures();
  const [edits, setEdits] = useState<Edits>({});
  const save = useMutation({
    mutationFn: () => request('tools.call', { server: 'health-tracker', ...callFor(log, edits) }),
    onSuccess(answer) {
      offerUndo(answer);
      void refreshServer('health-tracker');
      onClose();
    },
    meta: { inlineError: true },
  });
  const edit = (key: string) => (text: string) => setEdits((current) => ({ ...current, [key]: text }));
  const editAmount =
    (key: string, unit: string = '') =>
    (amount: number) =>
      edit(key)(Number.isNaN(amount) ? '' : `${amount} ${unit}`);
  const { label, title, choice, amounts } = LOG_KINDS[log.type];

  return (
    <FormDialog
      title={`${log.id === undefined ? 'Log' : 'Edit'} ${log.habit ?? label.toLowerCase()}`}
      action="Save"
      onSubmit={save.mutate}
      onClose={onClose}
      isPending={save.isPending}
      error={save.error && inFormWords(save.error)}
    >
      {title && (
        <TextField
          label={title.label}
          placeholder={title.example}
          defaultValue={log[title.key]}
          onChange={edit(title.key)}
          isRequired
          autoFocus
        />
      )}
      <Columns min={80}>
        {log.type === 'habit' && (
          <NumberField
            label="Amount"
            unit={log.unit}
            defaultValue={log.value}
            onChange={editAmount('value')}
            autoFocus
          />
        )}
        {amounts.map((key, index) => (
          <NumberField
            key={key}
            label={AMOUNT_LABELS[key]}
            unit={measures[key].unit}
            defaultValue={log[key] && inUnit(log[key], measures[key])}
            onChange={editAmount(key, measures[key].unit)}
            autoFocus={!title && index === 0}
          />
        ))}
      </Columns>
      <Columns>
        {choice && (
          <Select
            label={choice.label}
            options={choice.options}
            value={edits[choice.key] ?? log[choice.key] ?? ''}
            onChange={edit(choice.key)}
          />
        )}
        <TextField label="Date" type="date" defaultValue={log.date ?? today} onChange={edit('log_date')} isRequired />
      </Columns>
      <TextArea label="Notes" rows={2} defaultValue={log.notes} onChange={edit('notes')} />
    </FormDialog>
  );
}
