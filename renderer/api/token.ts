const STORAGE_KEY = 'token';

/** Moves the token of `perch open` from the address into storage, where a reload or a second tab finds it. */
export function adoptToken(route: string = ''): void {
  const token = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (token === undefined) return;
  localStorage.setItem(STORAGE_KEY, token);
  history.replaceState(null, '', route || '#/');
}

/** Empty in the app, whose pages come from a scheme that nothing else can reach. */
export function authorization(): Record<string, string> {
  const token = localStorage.getItem(STORAGE_KEY);
  return token === null ? {} : { authorization: `Bearer ${token}` };
}
