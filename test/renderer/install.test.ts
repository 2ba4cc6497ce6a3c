import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';

const app = sharedApp();
const button = (name: string) => app.page.getByRole('button', { name, exact: true });
const row = (text: string) => app.page.getByRole('listitem').filter({ hasText: text });
const BEFORE = '{\n  "mcpServers": {\n    "flashcards": { "command": "python" }\n  }\n}\n';

test('picks servers, shows the change, installs and removes, all by keyboard', async () => {
  const file = app.home.write('.cursor/mcp.json', BEFORE);
  app.home.write('.gemini/settings.json', '{\n  "theme" "dark"\n}');
  await app.open('/install');
  await expectPage(row('Cursor')).toContainText('Found on this computer');
  await expectPage(row('Gemini CLI')).toContainText('mistake on line 2');
  for (const name of [/^Web research \d+ tools/, /^Health \d+ tools/, /^Knowledge base \d+ tools/])
    await app.page.getByRole('checkbox', { name }).press('Space');

  await button('Preview for Cursor').press('Enter');
  await expectPage(app.page.getByRole('dialog')).toContainText('perch-flashcards');
  await app.page.keyboard.press('Escape');
  expect(readFileSync(file, 'utf8')).toBe(BEFORE);

  await button('Install into Cursor').press('Enter');
  await expectPage(row('Cursor')).toContainText(/Installed and tested: 2 servers, \d\d tools.*Restart Cursor/);
  const { mcpServers } = JSON.parse(readFileSync(file, 'utf8'));
  expect(Object.keys(mcpServers)).toEqual(['local-planner', 'perch-flashcards', 'flashcards']);
  await expectAccessible(app.page);

  await app.page.getByRole('checkbox', { name: /^Planner/ }).press('Space');
  await button('Update in Cursor').press('Enter');
  await expectPage(row('Cursor')).toContainText('Has Flashcards');

  await button('Remove from Cursor').press('Enter');
  await expectPage(row('Cursor')).toContainText('Removed');
  expect(readFileSync(file, 'utf8')).toBe(BEFORE);
});

test('notices entries that vanish, and the Doctor leads back to the fix', async () => {
  await app.home.perch(['install', 'cursor', '--servers', 'local-planner']);
  await app.open('/install');
  await expectPage(row('Cursor')).toContainText('Has Planner');
  app.home.write('.cursor/mcp.json', BEFORE);
  await expectPage(row('Cursor')).toContainText('Its settings have lost Planner');

  await app.open('/doctor');
  await expectPage(row('Cursor')).toContainText('have vanished');
  await expectPage(app.page.getByText('In good order')).toHaveCount(5);
  await expectAccessible(app.page);
  await row('Cursor').getByRole('link', { name: 'Open Install' }).press('Enter');
  await expectPage(button('Install into Cursor')).toBeVisible();
});
