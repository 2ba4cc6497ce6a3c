import type { Route } from 'playwright';
import { expect, test } from 'vitest';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';
import { buildPackage } from '../servers/flashcards/anki/build-package.ts';

const app = sharedApp({ now: '2027-03-05T09:00:00Z' });

const PIXEL = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');

const press = (key: string) => app.page.keyboard.press(key);
const type = (text: string) => app.page.keyboard.type(text);
const question = () => app.page.getByRole('region', { name: 'Question' });
const answer = () => app.page.getByRole('region', { name: 'Answer' });

async function grade(front: string, quality: number) {
  await expectPage(question()).toContainText(front);
  await press('Space');
  await expectPage(answer()).toBeVisible();
  await press(String(quality));
  await expectPage(answer()).toBeHidden();
}

test('a deck is made, filled, searched and set up', async () => {
  const { page } = app;
  await app.open('/flashcards');
  await page.getByRole('button', { name: 'New deck' }).press('Enter');
  await page.getByLabel('Name').fill('Spanish');
  await press('Enter');
  await expectPage(page.getByText('No cards yet')).toBeVisible();

  await page.getByRole('button', { name: 'Add cards' }).press('Enter');
  for (const [front, back] of [
    ['perro', '<b>dog</b>'],
    ['gato', 'cat'],
    ['pez', 'fish'],
  ]) {
    await expectPage(page.getByLabel('Front', { exact: true })).toBeFocused();
    await type(front);
    await press('Tab');
    await type(back);
    await press('ControlOrMeta+Enter');
    await expectPage(page.getByText(`Added “${front}” to Spanish`)).toBeVisible();
  }
  await expectAccessible(page);
  await press('Escape');

  const rows = page.getByRole('list', { name: 'Cards' }).getByRole('listitem');
  await page.getByRole('searchbox', { name: 'Search cards' }).fill('PERRO');
  await expectPage(rows).toHaveText([/<b>dog<\/b>/]);
  await rows.getByRole('button', { name: 'Delete' }).press('Enter');
  await page.getByRole('button', { name: 'Undo' }).press('Enter');
  await expectPage(rows).toHaveCount(1);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Deck actions' }).press('Enter');
  await page.getByRole('menuitem', { name: 'Deck settings…' }).press('Enter');
  await page.getByRole('textbox', { name: 'New cards a day' }).fill('35');
  await page.getByRole('button', { name: 'Save' }).press('Enter');
  await expectPage(page.getByRole('dialog')).toBeHidden();
  expect((await app.call('flashcards', 'get_deck_tree')).decks).toMatchObject([
    { name: 'Spanish', cards: 3, new_per_day: 35 },
  ]);
});

test('a sitting goes by keyboard: grade, undo, edit, suspend, retry, summary', async () => {
  const { page } = app;
  await app.open('/review');

  // The next card does not wait for the store, and a grade that is not stored brings its card back.
  const held = new Promise<Route>((resolve) => {
    void page.route('**/api/tools/call', (route) =>
      route.request().postData()?.includes('record_review') ? resolve(route) : route.continue(),
    );
  });
  await grade('perro', 3);
  await expectPage(question()).toHaveText('gato');
  await (await held).fulfill({ status: 400, json: { error: 'The disk is full.' } });
  await expectPage(page.getByText('The disk is full.')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });

  await grade('perro', 5);
  await press('u');
  await expectPage(question()).toHaveText('perro');
  await press('Space');
  await expectPage(page.getByRole('button', { name: /Good/ })).toContainText('1 day');
  await expectAccessible(page);
  await press('1');

  await expectPage(question()).toHaveText('gato');
  await press('e');
  await page.getByLabel('Front', { exact: true }).fill('el **gato** $x^2$');
  await press('ControlOrMeta+Enter');
  await expectPage(question().locator('strong, .katex')).toHaveCount(2);
  await grade('el gato', 4);
  await expectPage(question()).toHaveText('pez');
  await press('s');
  await grade('perro', 2);
  await grade('perro', 4);

  await expectPage(page.getByText('The next cards are due tomorrow.')).toBeVisible();
  await expectPage(page.getByText('50%')).toBeVisible();
  expect(await app.call('flashcards', 'get_stats')).toMatchObject({
    total_reviews: 4,
    suspended_cards: 1,
    due_today: 0,
  });

  await app.open('/flashcards');
  await page.getByRole('tab', { name: 'Statistics' }).press('Enter');
  const year = page.getByRole('img', { name: '4 reviews on 1 day in the past year' });
  await year.locator('path').last().hover();
  await expectPage(year).toContainText(': 4 reviews');
  await expectPage(page.getByRole('list', { name: 'Hardest cards' })).toContainText('Failed 2 times');
  await expectAccessible(page);
});

test('a card from Anki shows its picture, sound and maths, and runs nothing', async () => {
  const front =
    '<img src="a b.gif" onerror="document.title=1"><img src="https://example.com/x.png"><script>throw 1</script>';
  const notes = [
    {
      guid: 'a',
      deck: 'Anki',
      fields: [`${front} <font color="black">\\(\\pi\\)</font>`, '[sound:a.mp3]<img src="gone.png">'],
    },
  ];
  await app.call('flashcards', 'import_file', {
    path: app.home.write('a.apkg', buildPackage({ notes, media: { 'a b.gif': PIXEL, 'a.mp3': 'x' } })),
  });
  await app.open('/review?deck=2');
  await expectPage(question().locator('img')).toHaveJSProperty('naturalWidth', 1);
  await expectPage(question().locator('.katex')).toBeVisible();
  await press('Space');
  await expectPage(answer().getByRole('button', { name: 'Play sound' })).toBeVisible();
  await expectPage(answer()).toContainText('Missing: gone.png');
});

test('a cloze is made from a selection, with a picture, and suspended from the search', async () => {
  const { page } = app;
  await app.open('/flashcards/1');
  await page.getByRole('button', { name: 'Add cards' }).press('Enter');
  const front = page.getByLabel('Front', { exact: true });
  await front.fill('Madrid');
  await press('ControlOrMeta+a');
  await press('ControlOrMeta+Shift+KeyC');
  await page
    .getByRole('dialog')
    .locator('input[type=file]')
    .setInputFiles({ name: 'the map.gif', mimeType: 'image/gif', buffer: PIXEL });
  await expectPage(front).toHaveValue('{{c1::Madrid}}![](the_map.gif)');
  await expectPage(page.getByRole('group', { name: 'Preview' }).locator('img')).toHaveJSProperty('naturalWidth', 1);
  await press('ControlOrMeta+Enter');
  await expectPage(front).toHaveValue('');
  await press('Escape');

  await page.getByRole('searchbox', { name: 'Search cards' }).fill('madrid');
  await page.getByRole('button', { name: 'Act on the cards found' }).press('Enter');
  await page.getByRole('menuitem', { name: 'Suspend 1 card' }).press('Enter');
  await expectPage(page.getByRole('list', { name: 'Cards' })).toContainText('Suspended');
});
