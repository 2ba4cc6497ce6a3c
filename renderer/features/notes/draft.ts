import { useState } from 'react';

export interface Draft {
  readonly content: string;
  /** The version of the note that editing began from. */
  readonly version: string;
}

/** Text that is being edited. It is stored as it is typed, so leaving the note or quitting loses nothing. */
export function useDraft(filename: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const [draft, setDraft] = useState(() => loadDraft(filename));
  return [
    draft,
    (next) => {
      setDraft(next);
      storeDraft(filename, next);
    },
  ];
}

export function storeDraft(filename: string, draft: Draft | undefined): void {
  if (draft) localStorage.setItem(keyOf(filename), JSON.stringify(draft));
  else localStorage.removeItem(keyOf(filename));
}

function loadDraft(filename: string): Draft | undefined {
  const stored = localStorage.getItem(keyOf(filename));
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only storeDraft writes this key
  return stored === null ? undefined : (JSON.parse(stored) as Draft);
}

function keyOf(filename: string): string {
  return `note-draft:${filename}`;
}
