import { AxeBuilder } from '@axe-core/playwright';
import type { Browser, Page } from 'playwright';
import { expect as playwrightExpect } from 'playwright/test';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { type App, openApp } from './app.ts';
import { launchChromium } from './chromium.ts';
import { Home, type HomeOptions } from './home.ts';

const PATIENCE_MS = 20_000;

// One for each worker. It exits when the worker does, because its pipe closes.
let browser: Promise<Browser> | undefined;

/** Playwright's assertions, which wait: `await expectPage(locator).toBeVisible()`. */
export const expectPage = playwrightExpect.configure({ timeout: PATIENCE_MS });

/**
 * One Perch and one page for a whole file, whose tests share its data. `now` sets the page's clock too.
 * Pass a function for options that an earlier `beforeAll` works out. A page error or remote request fails the test.
 */
export function sharedApp(options: HomeOptions | (() => HomeOptions | Promise<HomeOptions>) = {}) {
  const app = {} as App;
  beforeAll(async () => {
    const settled = typeof options === 'function' ? await options() : options;
    app.home = new Home(settled);
    Object.assign(app, await openApp(await (browser ??= launchChromium()), app.home, settled));
    app.page.setDefaultTimeout(PATIENCE_MS);
    // A page that is never idle does not preload the dozen screens that the file will not visit.
    await app.page.addInitScript(() => void (window.requestIdleCallback = () => 0));
  });
  afterEach(() => expect(app.problems.splice(0)).toEqual([]));
  afterAll(() => app.home.remove());
  return app;
}

/** Runs axe on what the page shows now: every rule in light, and the rules of colour again in dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // Unless given another source, it sends and compiles the whole of axe for each run.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
    // Legacy mode spares a second page, which only cross-origin frames need.
    const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
    // React Aria's spoken announcements linger for some seconds after the button that they name has gone.
    axe.exclude('[data-live-announcer]');
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const found = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${colorScheme}, ${id}: ${html}\n${failureSummary}`),
    );
    expect(found).toEqual([]);
  }
}
