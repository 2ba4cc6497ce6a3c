import { afterAll, expect, test } from 'vitest';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';
import { ScriptedOllama } from '#test/ollama.ts';

const ollama = await ScriptedOllama.start();
afterAll(() => ollama.close());
const app = sharedApp({ env: { OLLAMA_URL: ollama.url } });

const press = (name: string) => app.page.getByRole('button', { name, exact: true }).press('Enter');
const entries = () => app.page.getByRole('list', { name: 'Entries' }).getByRole('link');
const heading = () => app.page.getByRole('heading', { level: 1 });

test('a folder is added, searched as you type and read, all by keyboard', async () => {
  const { page, home } = app;
  home.write(
    'Notes/Bread.md',
    '---\ntags: [baking]\n---\nFeed the [[Starters|sourdough]] daily. <b>Bold</b> ![x](https://example.com/x.png)',
  );
  home.write('Notes/Boiler.txt', 'Bleed the valve.');
  home.write('Notes/Scan.pdf', 'not a PDF');
  await app.open('/knowledge');
  await expectPage(page.getByText('Nothing to search yet')).toBeVisible();
  await press('Add folder');
  await page.getByLabel('Path').fill('~/Notes');
  await page.keyboard.press('Enter');
  await expectPage(entries()).toHaveCount(2);
  await press('1 file left out');
  await expectPage(page.getByRole('dialog')).toContainText('This PDF is damaged');
  await press('Done');
  await expectPage(page.getByRole('dialog')).toBeHidden();
  await expectAccessible(page);

  await page.getByRole('searchbox').pressSequentially('sourd');
  await expectPage(entries().locator('mark')).toHaveText(['sourdough']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expectPage(heading()).toHaveText('Bread');
  await expectPage(page.getByText('Feed the sourdough daily. <b>Bold</b> Image: x')).toBeVisible();
  await expect
    .poll(() => page.evaluate(() => [...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String))))
    .toEqual(['sourdough']);
  await expectAccessible(page);

  await page.getByRole('searchbox').fill('valve');
  await page.keyboard.press('Enter');
  await expectPage(heading()).toHaveText('Boiler');
});

test('a snippet is written, edited, deleted and brought back', async () => {
  const { page } = app;
  await app.open('/knowledge');
  await press('New snippet');
  await page.getByLabel('Text').fill('Bins go out on Tuesday.');
  await page.getByRole('textbox', { name: 'Tags' }).fill('home');
  await page.keyboard.press('Enter');
  await expectPage(heading()).toHaveText('Bins go out on Tuesday.');

  await press('Edit');
  await page.getByRole('textbox', { name: 'Tags' }).fill('');
  await page.getByLabel('Title').fill('Bins');
  await page.keyboard.press('Enter');
  await expectPage(heading()).toHaveText('Bins');
  expect((await app.call('knowledge-base', 'list_snippets')).snippets[0]).toMatchObject({ title: 'Bins', tags: [] });

  await press('Delete');
  await expectPage(entries().filter({ hasText: 'Bins' })).toBeHidden();
  await expectPage(page.getByText('Deleted “Bins”')).toBeVisible();
  await press('Undo');
  await expectPage(entries().first()).toContainText('Bins');
});

test('a tag filters and is renamed, one click brings search by meaning, and a folder is removed', async () => {
  const { page } = app;
  await press('baking 1');
  await expectPage(entries()).toHaveCount(1);
  await press('Rename tag');
  await page.getByRole('dialog').getByRole('textbox').fill('bread');
  await page.keyboard.press('Enter');
  await press('Show all, not only bread');

  await press('Download all-minilm (46 MB)');
  await expectPage(page.getByText('On, with all-minilm')).toBeVisible();

  await press('More for Notes');
  await page.getByRole('menuitem', { name: 'Remove from Perch' }).press('Enter');
  await expectPage(entries()).toHaveCount(1);
});
