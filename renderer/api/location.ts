import { useSyncExternalStore } from 'react';
import type { WindowName } from '#host/platform.ts';
import { showError } from '#ui/toast.tsx';
import { isNative, request } from './client.ts';

/*
 * The whole route lives in the fragment, query included: `#/planner?task=3`. Wouter's own hash hook keeps
 * the query outside it, where it would outlive the route and make the shell reload the page.
 */

const SMALL_WINDOWS = ['popover', 'review', 'capture'] as const;

function windowOf(route: string): WindowName {
  return SMALL_WINDOWS.find((name) => route.startsWith(`/${name}`)) ?? 'main';
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function currentRoute(): { readonly path: string; readonly search: string } {
  const [path = '', ...search] = location.hash.slice(1).split('?');
  return { path: path || '/', search: search.join('?') };
}

/** In the app, a route that belongs to another window opens there. */
export function navigate(route: string, { replace = false }: { readonly replace?: boolean } = {}): void {
  const name = windowOf(route);
  if (isNative && name !== windowOf(currentRoute().path)) {
    request('platform.showWindow', { name, route }).catch(showError);
    return;
  }
  history[replace ? 'replaceState' : 'pushState'](null, '', `#${route}`);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function useHashPath(): [string, typeof navigate] {
  return [useSyncExternalStore(subscribe, () => currentRoute().path), navigate];
}

export function useHashSearch(): string {
  return useSyncExternalStore(subscribe, () => currentRoute().search);
}

export function hrefOf(target: string): string {
  return target.startsWith('/') ? `#${target}` : target;
}
