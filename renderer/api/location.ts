import { useSyncExternalStore } from 'react';

/*
 * The whole route lives in the fragment, query included: `#/planner?task=3`. Wouter's own hash hook keeps
 * the query outside it, where it would outlive the route and make the shell reload the page.
 */

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function currentRoute(): { readonly path: string; readonly search: string } {
  const [path = '', ...search] = location.hash.slice(1).split('?');
  return { path: path || '/', search: search.join('?') };
}

export function navigate(route: string, { replace = false }: { readonly replace?: boolean } = {}): void {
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
