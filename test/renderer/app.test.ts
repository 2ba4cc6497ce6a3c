import { expect, test } from 'vitest';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';

const app = sharedApp();

test('the printed address opens Today and leaves no token in the address bar', async () => {
  await app.page.goto(app.url.href);
  await expectPage(app.page.getByRole('link', { name: 'Today' })).toHaveAttribute('aria-current', 'page');
  expect(app.page.url()).toBe(`${app.url.origin}/#/today`);
  await expectAccessible(app.page);
});
