import { type ReactNode, useRef, useState } from 'react';
import { useToolMutation } from '#api/tools.ts';
import { FormDialog } from '#ui/dialog.tsx';
import { KeyHint } from '#ui/keys.tsx';
import { Muted, Row } from '#ui/layout.tsx';
import { Checkbox } from '#ui/toggle.tsx';
import { CardFields, type Draft, isCloze, splitTags } from './card-fields.tsx';

interface AddDialogProps {
  readonly decks: readonly { readonly name: string }[];
  readonly deck: string;
  readonly onClose: () => void;
}

/** Stays open after each card, with its deck and tags, since cards are written in runs. */
export function AddDialog({ decks, deck, onClose }: AddDialogProps): ReactNode {
  const [draft, setDraft] = useState<Draft>({ deck, front: '', back: '', tags: '', notes: '' });
  const [reversed, setReversed] = useState(false);
  const frontRef = useRef<HTMLTextAreaElement>(null);
  const add = useToolMutation('flashcards', 'add_card', { inlineError: true });
  const change = (changed: Partial<Draft>): void => setDraft((current) => ({ ...current, ...changed }));

  function submit(): void {
    add.mutate(
      { ...draft, tags: splitTags(draft.tags), reversed },
      {
        onSuccess() {
          change({ front: '', back: '', notes: '' });
          frontRef.current?.focus();
        },
      },
    );
  }

  return (
    <FormDialog
      title="Add cards"
      action="Add"
      width={560}
      onClose={onClose}
      onSubmit={submit}
      isPending={add.isPending}
      error={add.error}
    >
      <CardFields draft={draft} onChange={change} decks={decks} frontRef={frontRef} />
      <Row justify="space-between">
        <Checkbox isSelected={reversed} onChange={setReversed} isDisabled={isCloze(draft.front)}>
          Also ask from back to front
        </Checkbox>
        <KeyHint keys="Mod+Enter">Add</KeyHint>
      </Row>
      <output>
        <Muted>{add.data?.summary}</Muted>
      </output>
    </FormDialog>
  );
}
