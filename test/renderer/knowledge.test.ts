import { afterAll, beforeEach, expect, test } from 'vitest';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';
import { ScriptedOllama } from '#test/ollama.ts';
import { makePdf } from '#test/pdf.ts';

const ollama = await ScriptedOllama.start();
afterAll(() => ollama.close());
const app = sharedApp({ env: { OLLAMA_URL: ollama.url } });
const MODELS = [...ollama.models];
beforeEach(async () => {
  ollama.models = [...MODELS];
  await app.emptyStores('knowledge-base');
});

const press = (name: string) => app.page.getByRole('button', { name, exact: true }).press('Enter');
const entries = () => app.page.getByRole('list', { name: 'Notes' }).getByRole('link');
const heading = () => app.page.getByRole('heading', { level: 1 });
async function choose(menu: string, item: string) {
  await press(menu);
  await app.page.getByRole('menuitem', { name: item }).press('Enter');
}
async function addFolder(name: string, files: Record<string, string | Uint8Array>) {
  for (const [file, content] of Object.entries(files)) app.home.write(`${name}/${file}`, content);
  await app.call('knowledge-base', 'ingest_notes', { directories: [`~/${name}`] });
}

test('a folder is added, searched as you type and read, all by keyboard', async () => {
  const { page, home } = app;
  home.write(
    'Notes/Bread.md',
    '---\ntags: [baking]\n---\nFeed the [[Starters|sourdough]] daily. <b>Bold</b> ![x](https://example.com/x.png)',
  );
  home.write('Notes/Boiler.txt', 'Bleed the valve.');
  home.write('Notes/Scan.pdf', 'not a PDF');
  await app.open('/notes');
  await expectPage(page.getByText('No notes yet')).toBeVisible();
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
  await app.call('knowledge-base', 'save_snippet', { content: 'So that the list shows' });
  await app.open('/notes');
  await choose('New', 'New snippet');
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

  await choose('More', 'Delete');
  await expectPage(entries().filter({ hasText: 'Bins' })).toBeHidden();
  await expectPage(page.getByText('Deleted “Bins”')).toBeVisible();
  await press('Undo');
  await expectPage(entries().first()).toContainText('Bins');
});

test('a link opens its note, which lists where it is linked from', async () => {
  const { page } = app;
  await addFolder('Garden', { 'Beds.md': 'Mulch the [[Rhubarb#Care|crowns]].', 'Rhubarb.md': '## Care\nWater it.' });
  await app.open('/notes?q=mulch');
  await entries().first().press('Enter');
  await page.getByRole('link', { name: 'crowns', exact: true }).press('Enter');
  await expectPage(heading()).toHaveText('Rhubarb');
  await expectPage(page.getByRole('list', { name: 'Linked from' })).toHaveText('Beds');
});

test('a result in a PDF opens at its page, and the pages turn', async () => {
  const { page } = app;
  await addFolder('Books', { 'Sky.pdf': makePdf(['The sun', 'A comet', 'The moon']) });
  await app.open('/notes?q=comet');
  await entries().filter({ hasText: 'Page 2' }).press('Enter');
  await expectPage(page.getByRole('textbox', { name: 'Page' })).toHaveValue('2');
  await expectAccessible(page);
  await press('Next page');
  await expectPage(page.getByText('The moon')).toBeVisible();
});

test('a tag filters the list, and is renamed', async () => {
  await addFolder('Kitchen', { 'Soup.md': 'Leeks #recipe', 'Pans.md': 'Steel' });
  await app.open('/notes');
  await press('recipe 1');
  await expectPage(entries()).toHaveText([/Soup/]);
  await press('Rename tag');
  await app.page.getByRole('dialog').getByRole('textbox').fill('dish');
  await app.page.keyboard.press('Enter');
  await expectPage(app.page.getByRole('button', { name: 'Show all, not only dish' })).toBeVisible();
});

test("a folder's menu lets AI add to its notes, and removes it", async () => {
  await addFolder('Thesis', { 'Meetings.md': 'Agenda' });
  await app.open('/notes');
  await choose('More for Thesis', 'Let AI add to notes');
  await expectPage(app.page.getByText('AI may add to notes')).toBeVisible();
  await choose('More for Thesis', 'Remove from Perch');
  await expectPage(entries().filter({ hasText: 'Meetings' })).toBeHidden();
});

test('one click brings search by meaning', async () => {
  await app.call('knowledge-base', 'save_snippet', { content: 'See the dentist' });
  await app.open('/notes');
  await press('Download all-minilm (46 MB)');
  await expectPage(app.page.getByText('On, with all-minilm')).toBeVisible();
});
