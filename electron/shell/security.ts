import type { CustomScheme } from 'electron';
import type { Service } from '#host/service.ts';
import type { ElectronApi } from './electron.ts';

export const APP_SCHEME: CustomScheme = {
  scheme: 'perch',
  privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
};

export const APP_ORIGIN = 'perch://app';

/** What the Copy buttons need. Electron grants every permission unless told otherwise. */
const PERMISSIONS = new Set(['clipboard-sanitized-write']);

// By prefix, since Node gives no origin for a scheme that it does not know.
function isOwn(url: string): boolean {
  return url === APP_ORIGIN || url.startsWith(`${APP_ORIGIN}/`);
}

/** Answers our own pages only. A request with no initiator came from no page, but from the shell loading one. */
export function guardHandler(answer: Service['fetch']): Service['fetch'] {
  return (request: Request & { readonly initiatorOrigin?: string }) =>
    isOwn(request.url) && (request.initiatorOrigin ?? APP_ORIGIN) === APP_ORIGIN
      ? answer(request)
      : Promise.resolve(new Response('Forbidden', { status: 403 }));
}

/** Keeps every window on our one page. Web links go to the browser, and other schemes nowhere. */
export function lockDown({ app, session, shell }: ElectronApi): void {
  function openOutside(url: string): void {
    if (/^(https?:\/\/|mailto:)/i.test(url)) shell.openExternal(url).catch(console.error);
  }

  session.defaultSession.setPermissionRequestHandler((_contents, permission, grant, { requestingUrl }) =>
    grant(PERMISSIONS.has(permission) && isOwn(requestingUrl)),
  );
  session.defaultSession.setPermissionCheckHandler(
    (_contents, permission, origin) => PERMISSIONS.has(permission) && isOwn(origin),
  );
  app.on('web-contents-created', (_created, contents) => {
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-navigate', (event) => {
      // A reload.
      if (event.url.split('#')[0] === `${APP_ORIGIN}/`) return;
      event.preventDefault();
      openOutside(event.url);
    });
    contents.setWindowOpenHandler(({ url }) => {
      openOutside(url);
      return { action: 'deny' };
    });
  });
}
