import type { ReactNode } from 'react';
import { useTool, useToolMutation } from '#api/tools.ts';
import { Button } from '#ui/button.tsx';
import { Form, TextArea } from '#ui/field.tsx';
import { useShortcut } from '#ui/keys.tsx';
import { Muted, Row } from '#ui/layout.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { Markdown } from '#ui/markdown.tsx';
import { Notice } from '#ui/notice.tsx';
import { Section } from '#ui/page.tsx';
import { Signal, useSignal } from '#ui/signal.ts';

interface Draft {
  readonly note: string;
  /** Of the note as it was when editing began. */
  readonly version: string;
}

// Outside the component, so that a look at another screen does not cost what was typed.
const drafts = new Signal<Readonly<Record<number, Draft | undefined>>>({});

function setDraft(projectId: number, draft: Draft | undefined): void {
  drafts.set({ ...drafts.get(), [projectId]: draft });
}

export function ProjectNote({ projectId }: { readonly projectId: number }): ReactNode {
  const query = useTool('local-planner', 'open_project_note', { project_id: projectId });
  const draft = useSignal(drafts)[projectId];
  const edit = query.data && !draft && (
    <Button variant="quiet" size="small" onPress={() => setDraft(projectId, query.data)}>
      {query.data.note === '' ? 'Add a note' : 'Edit note'}
    </Button>
  );
  return (
    <Section title="Note" actions={edit}>
      {draft ? (
        <NoteEditor projectId={projectId} draft={draft} />
      ) : (
        <Loaded query={query}>
          {({ note }) =>
            note === '' ? (
              <Muted>Plans, links and decisions. Your AI can read and add to them.</Muted>
            ) : (
              <Markdown>{note}</Markdown>
            )
          }
        </Loaded>
      )}
    </Section>
  );
}

function NoteEditor({ projectId, draft }: { readonly projectId: number; readonly draft: Draft }): ReactNode {
  const { note } = draft;
  const onClose = (): void => setDraft(projectId, undefined);
  const rewrite = useToolMutation('local-planner', 'rewrite_project_note', {
    undo: true,
    inlineError: true,
    optimistic: (_args, patch) =>
      patch('open_project_note', (shown, { project_id: id }) => (id === projectId ? { ...shown, note } : shown)),
  });
  const save = (): void => rewrite.mutate({ project_id: projectId, ...draft }, { onSuccess: onClose });
  useShortcut('Mod+Enter', save);
  return (
    <Form onSubmit={save}>
      <TextArea
        autoFocus
        hideLabel
        label="Project note"
        placeholder="Write in Markdown"
        rows={6}
        value={note}
        onChange={(typed) => setDraft(projectId, { ...draft, note: typed })}
      />
      {rewrite.error && <Notice tone="danger">{rewrite.error.message}</Notice>}
      <Row justify="flex-end">
        <Button onPress={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" isPending={rewrite.isPending}>
          Save
        </Button>
      </Row>
    </Form>
  );
}
