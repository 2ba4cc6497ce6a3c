import { showError, showToast } from '#ui/toast.tsx';
import { refresh } from './cache.ts';
import { request } from './client.ts';

/** Says what was done, with an Undo button if it changed anything. */
export function offerUndo({ summary, changeKey }: { readonly summary: string; readonly changeKey?: string }): void {
  showToast(summary, changeKey === undefined ? undefined : { label: 'Undo', run: () => void undoChange(changeKey) });
}

/** Reverses a change and says so, or says why not. Gives the key of the undo, or nothing if it was refused. */
export async function undoChange(changeKey: string): Promise<string | undefined> {
  try {
    const { summary, key } = await request('activity.undo', { key: changeKey });
    showToast(summary);
    void refresh({ predicate: ({ meta }) => meta?.servers !== undefined });
    return key;
  } catch (error) {
    showError(error);
    return undefined;
  }
}
