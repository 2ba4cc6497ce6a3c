import { FolderOpen, NotebookText, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { reveal } from '#api/platform.ts';
import { useTool, useToolMutation } from '#api/tools.ts';
import { Button, IconButton } from '#ui/button.tsx';
import { FormDialog } from '#ui/dialog.tsx';
import { TextArea } from '#ui/field.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { Markdown } from '#ui/markdown.tsx';
import { EmptyState } from '#ui/notice.tsx';
import { Section } from '#ui/page.tsx';

interface Draft {
  readonly content: string;
  readonly version: string;
}

function NoteDialog({ start, onClose }: { readonly start: Draft; readonly onClose: () => void }): ReactNode {
  const [content, setContent] = useState(start.content);
  const save = useToolMutation('health-tracker', 'edit_health_note', { inlineError: true, undo: true });
  return (
    <FormDialog
      title="Edit the health note"
      width={640}
      action="Save"
      onSubmit={() => save.mutate({ content, version: start.version }, { onSuccess: onClose })}
      onClose={onClose}
      isPending={save.isPending}
      error={save.error}
    >
      <TextArea label="Note, in Markdown" hideLabel rows={12} value={content} onChange={setContent} autoFocus />
    </FormDialog>
  );
}

export function Note(): ReactNode {
  const note = useTool('health-tracker', 'get_health_note', {});
  const [draft, setDraft] = useState<Draft>();
  return (
    <>
      <Loaded query={note}>
        {({ content, version, path }) => (
          <Section
            title="Health note"
            actions={
              <>
                {content !== '' && <IconButton icon={FolderOpen} label="Show the file" onPress={() => reveal(path)} />}
                <Button size="small" icon={Pencil} onPress={() => setDraft({ content, version })}>
                  Edit
                </Button>
              </>
            }
          >
            {content === '' ? (
              <EmptyState icon={NotebookText} title="No note yet">
                Write down goals, symptoms or how you feel. Your AI can add to it too.
              </EmptyState>
            ) : (
              <Markdown>{content}</Markdown>
            )}
          </Section>
        )}
      </Loaded>
      {draft && <NoteDialog start={draft} onClose={() => setDraft(undefined)} />}
    </>
  );
}
