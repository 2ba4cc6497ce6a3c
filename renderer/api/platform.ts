import type { WindowName } from '#host/platform.ts';
import { askText } from '#ui/ask.tsx';
import { showError } from '#ui/toast.tsx';
import { isNative, request } from './client.ts';
import { navigate } from './location.ts';

export { isNative };

/** Shows a window of the app. A browser has only this page, so it goes there in place. */
export function openWindow(name: WindowName, route?: string): void {
  if (isNative) request('platform.showWindow', { name, route }).catch(showError);
  else navigate(route ?? (name === 'main' ? '/' : `/${name}`));
}

/** Hides a window of the app. A browser goes to `fallback` in the main window instead. */
export function closeWindow(name: WindowName, fallback: string = '/today'): void {
  if (isNative) request('platform.hideWindow', { name }).catch(showError);
  else navigate(fallback);
}

/** Asks with the system's dialog, or in a browser for a typed path. Gives nothing when the user cancels. */
export async function choosePath(kind: 'file' | 'folder'): Promise<string | undefined> {
  if (isNative) return (await request('platform.choosePath', { kind })).path;
  return askText({
    title: `Choose a ${kind}`,
    label: 'Path',
    placeholder: '~/Documents/…',
    action: 'Choose',
    validate: (path) => (/^~?\//.test(path.trim()) ? undefined : 'Type the whole path, starting with / or ~/.'),
  });
}

export function reveal(path: string): void {
  request('platform.reveal', { path }).catch(showError);
}
