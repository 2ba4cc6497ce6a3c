import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Browser } from 'playwright';
import { folderVariable, type ServerId, type StoredServerId } from '#servers/catalog.ts';
import { type Home, perchScript } from './home.ts';

const WINDOW = { width: 1080, height: 720 };
const SMALL_WINDOWS = [
  ['/popover', { width: 400, height: 560 }],
  ['/review', { width: 720, height: 640 }],
  ['/capture', { width: 640, height: 220 }],
] as const;

export type App = Awaited<ReturnType<typeof openApp>>;

/** Runs `perch open` until its home is removed. */
async function startHost(home: Home) {
  const child = spawn(process.execPath, [perchScript, 'open', '--no-browser'], {
    env: home.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  home.defer(() => child.kill() && exited);
  for await (const line of createInterface(child.stdout)) return new URL(line);
  throw new Error('perch open ended without printing its address');
}

/** Perch in a browser page of its own. Both close with the home. */
export async function openApp(browser: Browser, home: Home, { now = '', deviceScaleFactor = 1 } = {}) {
  const [url, context] = await Promise.all([
    startHost(home),
    browser.newContext({
      viewport: WINDOW,
      deviceScaleFactor,
      locale: 'en-US',
      timezoneId: home.env.TZ,
      reducedMotion: 'reduce',
    }),
  ]);
  home.defer(() => context.close());
  const page = await context.newPage();
  if (now) await page.clock.install({ time: now });

  /** Uncaught errors, and attempts to load anything from elsewhere. */
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && problems.push(message.text()));
  context.on('request', (sent) => {
    const { origin, href } = new URL(sent.url());
    if (origin !== url.origin) problems.push(`Requested ${href}`);
  });

  /** Calls a route of the host, as in `request('settings.setPreferences', { units: 'imperial' })`. */
  async function request(route: string, input: object = {}): Promise<any> {
    const response = await fetch(`${url.origin}/api/${route.replace('.', '/')}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${url.hash.replace('#token=', '')}` },
      body: JSON.stringify(input),
    });
    const answer: any = await response.json();
    if (!response.ok) throw new Error(`${route} failed: ${answer.error}`);
    return answer;
  }

  await request('settings.setPreferences', { welcomeSeen: true });
  await context.addInitScript(
    ({ origin, token }) => location.origin === origin && localStorage.setItem('token', token),
    { origin: url.origin, token: url.hash.replace('#token=', '') },
  );

  let emptyFolders = 0;
  return {
    home,
    page,
    url,
    problems,
    request,
    /** The result of a tool, called through the app's own server process. */
    call: async (server: ServerId, tool: string, args: object = {}): Promise<any> => {
      return (await request('tools.call', { server, tool, args })).result;
    },
    /** Gives these servers new, empty data folders, which they follow without a restart. */
    emptyStores: async (...servers: StoredServerId[]) => {
      for (const server of servers) {
        const value = home.path(`${server}-${++emptyFolders}`);
        await request('settings.setVariable', { name: folderVariable(server).name, value });
      }
    },
    /** Loads a route afresh, at the size of its window. */
    open: async (route: string) => {
      await page.setViewportSize(SMALL_WINDOWS.find(([path]) => route.startsWith(path))?.[1] ?? WINDOW);
      // A new query string makes it a new document, where a new fragment alone would not.
      await page.goto(`${url.origin}/?${performance.now()}#${route}`);
      await page.locator('main > *').first().waitFor({ state: 'attached' });
    },
    /** Saves `<prefix>-light.png` and `<prefix>-dark.png`. */
    screenshot: async (prefix: string) => {
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: `${prefix}-${colorScheme}.png` });
      }
    },
  };
}
