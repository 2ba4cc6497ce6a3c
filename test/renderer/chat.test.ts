import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { locate } from '#host/clients/table.ts';
import { Settings } from '#kit/common/settings.ts';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';
import { ScriptedOllama } from '#test/ollama.ts';

let ollama: ScriptedOllama;
const app = sharedApp(async () => {
  ollama = await ScriptedOllama.start();
  return { env: { OLLAMA_URL: ollama.url } };
});
afterAll(() => ollama.close());

const MODELS = [{ name: 'qwen2.5:7b' }];
beforeEach(() => void (ollama.models = [...MODELS]));

const plan = (...calls: object[]) => JSON.stringify(calls);
const button = (name: string | RegExp) => app.page.getByRole('button', { name, exact: true });
const log = () => app.page.getByRole('log', { name: 'Conversation' });

async function say(text: string) {
  await app.page.getByRole('textbox', { name: 'Message', exact: true }).fill(text);
  await app.page.keyboard.press('Enter');
}

test('offers a local model for download, even when a cloud model is there', async () => {
  ollama.models = [{ name: 'big:cloud' }];
  await app.open('/chat');
  await app.page.reload();
  await button(/^Download qwen/).press('Enter');
  await expectPage(button('Quiz me on the cards that are due')).toBeVisible();
  await expectPage(button(/^Model: qwen/)).toBeVisible();
});

test('tasks made in the chat show on screen, and reach Claude through the installed command', async () => {
  const [project, tasks] = ['Weekend Yard Work', ['Mow the lawn', 'Trim the bushes', 'Buy mulch']];
  ollama.script(
    { calls: [['create_project', { name: project }]] },
    { calls: [['create_tasks', { project, tasks }]] },
    { thinking: 'Three of them.', text: 'They are **ready**. <b>Bold</b> ![x](https://example.org/x.png)' },
  );
  await app.open('/chat');
  await say('Create a project called Weekend Yard Work with three tasks');
  await expectPage(log()).toContainText('They are ready. <b>Bold</b>');
  await expectPage(log().getByText('Three of them.')).toBeHidden();
  await expectPage(button('Undo and retry')).toBeVisible();
  await expectAccessible(app.page);

  await log()
    .getByRole('link', { name: /Weekend Yard Work/ })
    .first()
    .press('Enter');
  for (const task of tasks) await expectPage(app.page.getByRole('main').getByText(task)).toBeVisible();

  await app.page.getByRole('link', { name: 'Install' }).click();
  await button('Install into Claude Desktop').click();
  await expectPage(app.page.getByText(/Installed and tested: 5 servers/)).toBeVisible();
  const config = JSON.parse(readFileSync(locate(new Settings(app.home.env), 'claude').file, 'utf8'));
  const { command, args } = config.mcpServers['local-planner'];
  const claude = new Client({ name: 'claude-ai', version: '1' });
  // The SDK passes some variables on by itself, so `env -i` takes them away again.
  const bare = ['-i', `HOME=${app.home.folder}`, command, ...args];
  await claude.connect(new StdioClientTransport({ command: '/usr/bin/env', args: bare, cwd: '/' }));
  onTestFinished(() => claude.close());
  const { content }: any = await claude.callTool({ name: 'list_tasks', arguments: { project } });
  expect(JSON.parse(content[0].text).tasks.map(({ title }: any) => title)).toEqual(tasks);
});

async function titles(query: string) {
  return (await app.call('local-planner', 'list_tasks', { query })).tasks.map(({ title }: any) => title);
}

async function addInChat(title: string, ...more: object[]) {
  ollama.script(plan({ create_task: { title } }, ...more));
  await app.open(`/chat?ask=${title}`);
  await expectPage(button('Undo and retry')).toBeVisible();
}

test('an edit replaces the last turn and its changes', async () => {
  await addInChat('Buy oat mlik');
  await button('Edit').press('Enter');
  ollama.script(plan({ create_task: { title: 'Buy oat milk' } }));
  await app.page.getByLabel('Edit your message').fill('Buy oat milk');
  await app.page.keyboard.press('Enter');
  await expectPage(button(/^Undo: .*Buy oat milk/)).toBeVisible();
  expect(await titles('oat')).toEqual(['Buy oat milk']);
});

test('a receipt can be undone, and follows a redo made elsewhere', async () => {
  await addInChat('Oil the hinge');
  await button(/^Undo: /).press('Enter');
  await expectPage(log().getByText('Undone')).toBeVisible();
  expect(await titles('hinge')).toEqual([]);
  const { entries } = await app.request('activity.list', { limit: 1 });
  await app.request('activity.undo', { key: entries[0].key });
  await expectPage(button(/^Undo: .*hinge/)).toBeVisible();
});

test('“Undo and retry” undoes nothing when there is no model to ask', async () => {
  await addInChat('Bleed the radiator');
  ollama.models = [];
  await button('Undo and retry').press('Enter');
  await expectPage(app.page.getByText(/no chat model/).first()).toBeVisible();
  expect(await titles('radiator')).toHaveLength(1);
});

test('a double click on Send does not stop the reply', async () => {
  ollama.script({ text: 'Well, now', hold: new Promise(() => {}) });
  await app.open('/chat');
  await app.page.getByRole('textbox', { name: 'Message', exact: true }).fill('Hello');
  await button('Send').dblclick({ delay: 100 });
  await expectPage(log()).toContainText('Well, now');
  await expectPage(log()).not.toContainText('Stopped');
  await button('Stop').press('Enter');
  await expectPage(log()).toContainText('Stopped');
});

test('a card is graded with one of four keys', async () => {
  await app.call('flashcards', 'create_deck', { name: 'Capitals' });
  await app.call('flashcards', 'add_card', { deck: 'Capitals', front: 'Peru?', back: 'Lima' });
  ollama.script(plan({ get_due_cards: {} }));
  await app.open('/chat?ask=Quiz me');
  await expectPage(log()).toContainText('Peru?');
  await app.page.getByRole('textbox', { name: 'Message', exact: true }).fill('Lima');
  await button('Send').click();
  await expectPage(button('Again')).toBeVisible();
  await app.page.keyboard.press('2');
  await expectPage(log()).toContainText('That was the last card');
  expect((await app.call('flashcards', 'get_review_session', {})).reviews).toMatchObject([{ quality: 3 }]);
});

test('Clear history takes the tools’ results out of the chats', async () => {
  ollama.script(plan({ create_task: { title: 'Sell the zither' } }));
  await app.open('/chat?ask=Remind me to sell it');
  await expectPage(log()).toContainText('zither');
  await app.request('activity.clear');
  await expectPage(log()).toContainText('Cleared from the history');
  expect((await app.request('chat.list', { query: 'zither', limit: 1 })).total).toBe(0);
});

test('Clear history discards unsaved edits, and keeps an unsent message', async () => {
  const [edit, unsent] = [
    { changes: { notes: 'b' }, base: { notes: 'a' }, version: '1' },
    { changes: { text: 'Hi' }, base: {} },
  ];
  await app.request('drafts.keep', { key: 'task:99', draft: edit });
  await app.request('drafts.keep', { key: 'chat:99', draft: unsent });
  await app.request('activity.clear');
  const drafts = await app.request('drafts.list');
  expect(drafts).not.toHaveProperty(['task:99']);
  expect(drafts['chat:99']).toEqual(unsent);
});

test('history is searched, and a deleted chat comes back', async () => {
  await addInChat('Tune the banjo');
  const chats = app.page.getByRole('list', { name: 'Saved chats' }).getByRole('link');
  app.home.write('.perch/chats/damaged.json', '{');
  await app.page.getByRole('searchbox', { name: 'Search chats' }).fill('BANJO inbox');
  await expectPage(chats).toHaveText([/Tune the banjo/]);
  await chats.focus();
  await button('Delete chat').press('Enter');
  await expectPage(chats).toHaveCount(0);
  await button('Undo').press('Enter');
  await expectPage(chats).toHaveCount(1);
});

test('in the popover, a turn goes on out of sight, asks before a delete, and can be stopped', async () => {
  const { task } = await app.call('local-planner', 'create_task', { title: 'Rake the drive' });
  let release!: (value: unknown) => void;
  const hold = new Promise((resolve) => (release = resolve));
  ollama.script(
    { text: 'Looking.', calls: [['delete_task', { task_id: task.id }]], hold },
    { text: 'Gone, and', hold: new Promise(() => {}) },
  );
  await app.open('/popover');
  await app.page.getByRole('tab', { name: 'Chat' }).click();
  await expectPage(app.page.getByRole('textbox', { name: 'Message' })).toBeFocused();
  await say('Drop the raking task');
  await expectPage(log()).toContainText('Looking.');
  await app.page.getByRole('tab', { name: 'Today' }).click();
  await expectPage(log()).toHaveCount(0);
  release(undefined);
  await app.page.getByRole('tab', { name: 'Chat' }).click();
  await expectPage(log()).toContainText('Delete the task “Rake the drive”?');
  await expectAccessible(app.page);
  await button('Delete').press('Enter');
  await expectPage(log()).toContainText('Gone, and');
  await button('Stop').press('Enter');
  await expectPage(log()).toContainText(/Deleted “Rake the drive”.*Stopped\./);
  expect(ollama.warmUps.length).toBeGreaterThan(0);
});
