import { beforeEach, expect, test } from 'vitest';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';

const app = sharedApp();
beforeEach(() => app.emptyStores('web-research', 'knowledge-base'));

const save = (filename: string, content: string, mode?: string) =>
  app.call('web-research', 'save_note', { filename, content, mode });
const stored = async (filename: string) => (await app.call('web-research', 'read_note', { filename })).content;
const editor = () => app.page.getByRole('textbox', { name: 'Text of the note' });
const button = (name: string) => app.page.getByRole('button', { name, exact: true });
const rows = () => app.page.getByRole('list', { name: 'Notes' }).getByRole('link');
async function choose(name: string) {
  await button('More').press('Enter');
  await app.page.getByRole('menuitem', { name }).press('Enter');
}

test('writes the first note by keyboard, and shows its markup as text', async () => {
  const { page } = app;
  await app.open('/notes');
  await expectPage(page.getByText('No notes yet')).toBeVisible();
  await button('New note').press('Enter');
  await page.getByRole('textbox', { name: 'Name' }).fill('100% rye & #1');
  await page.keyboard.press('Enter');
  await expectPage(editor()).toBeFocused();
  await page.keyboard.insertText('## Starter\n\nFeed it <b>daily</b>.');
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+s');
  await expectPage(page.getByRole('heading', { name: 'Starter' })).toBeVisible();
  await expectPage(page.getByText('Feed it <b>daily</b>.', { exact: true })).toBeVisible();
  expect(await stored('100% rye & #1.md')).toContain('## Starter');
});

test('finds a research note while typing, and marks the word in it', async () => {
  const { page } = app;
  await save('Birds', '---\ntags: waders\n---\nHerons nest in colonies.');
  await app.open('/notes');
  await page.getByRole('searchbox', { name: 'Search notes' }).pressSequentially('colon');
  await expectPage(rows().locator('mark')).toHaveText('colonies');
  await page.keyboard.press('Enter');
  await expectPage(button('Edit')).toBeVisible();
  await expect
    .poll(() => page.evaluate(() => [...(CSS.highlights.get('search-match') ?? [])].map(String)), { timeout: 20_000 })
    .toEqual(['colonies']);
  await expectAccessible(page);
});

test('renames a note, deletes it and brings it back', async () => {
  const { page } = app;
  await save('Fish', 'Trout');
  await app.open('/notes/Fish.md?q=trout');
  await choose('Rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('Rivers');
  await page.keyboard.press('Enter');
  await expectPage(page.getByRole('heading', { name: 'Rivers' })).toBeVisible();
  await choose('Delete');
  await expectPage(rows()).toHaveCount(0);
  await page.getByRole('button', { name: 'Undo' }).press('Enter');
  await expectPage(rows()).toHaveText([/Rivers/]);
});

test("an edit survives a reload, and never overwrites a model's change", async () => {
  await save('Trip', 'Day one');
  await app.open('/notes/Trip.md');
  await button('Edit').press('Enter');
  await editor().fill('My version');
  await save('Trip', 'Day two', 'append');
  await app.open('/notes/Trip.md');
  await expectPage(editor()).toHaveValue('My version');
  await button('Save').press('Enter');
  await button('Keep both').press('Enter');
  await expectPage(editor()).toHaveValue('My version\n\nDay two');
  await button('Save').press('Enter');
  await expectPage(button('Edit')).toBeVisible();
  expect(await stored('Trip')).toBe('My version\n\nDay two');
});
