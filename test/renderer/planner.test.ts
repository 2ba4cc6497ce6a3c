import { beforeEach, describe, expect, test } from 'vitest';
import { expectAccessible, expectPage, sharedApp } from '#test/browser.ts';

// A Wednesday. The planner, Today and quick capture share one app, and each test gets empty stores.
const NOW = '2027-03-03T09:00:00Z';
const app = sharedApp({ now: NOW });

const storeIn = (name: string, folder: string) =>
  app.request('settings.setVariable', { name, value: app.home.path(folder) });
const planner = (tool: string, args?: object) => app.call('local-planner', tool, args);
const add = (...tasks: unknown[]) => planner('create_tasks', { tasks });
const stored = async (filter: object = {}) => (await planner('list_tasks', filter)).tasks;
const button = (name: string) => app.page.getByRole('button', { name, exact: true });
const circle = (title: string) => app.page.getByRole('checkbox', { name: `Complete ${title}`, exact: true });
const row = (title: string) => app.page.getByRole('listitem').filter({ has: circle(title) });
const region = (name: string) => app.page.getByRole('region', { name });
const toast = (text: string) => expectPage(region('Notifications')).toContainText(text);
const expectRows = (...titles: string[]) => expectPage(app.page.locator('[data-task]')).toContainText(titles);

async function setNow(moment: string) {
  app.home.setNow(moment);
  await app.page.clock.setSystemTime(moment);
}

beforeEach(async () => {
  await setNow(NOW);
  await app.emptyStores('local-planner');
});

async function enter(text: string) {
  await app.page.keyboard.insertText(text);
  await app.page.keyboard.press('Enter');
}

async function choose(menu: string, item: string) {
  await button(menu).press('Enter');
  await app.page.getByRole('menuitem', { name: item }).press('Enter');
}

describe('a project', () => {
  test('is made and filled by keyboard', async () => {
    await app.open('/planner');
    await button('New project').press('Enter');
    await app.page.getByLabel('Name', { exact: true }).fill('Home');
    await app.page.keyboard.press('Enter');
    await expectPage(app.page.getByRole('heading', { name: 'Home' })).toBeVisible();
    await app.page.keyboard.press('n');
    await enter('<img src=x> Bins every thu !high');
    await expectPage(circle('<img src=x> Bins')).toBeVisible();
    expect(await stored()).toMatchObject([{ project: 'Home', repeat: 'every thu', priority: 'high' }]);
  });

  test('keeps a note', async () => {
    await app.open('/planner/1');
    await button('Add a note').press('Enter');
    await app.page.getByLabel('Project note').fill('Paint the **hall**');
    await app.page.keyboard.press('ControlOrMeta+Enter');
    await expectPage(region('Note').locator('strong')).toHaveText('hall');
  });

  test('is deleted and brought back', async () => {
    await planner('capture_task', { line: 'Mop #Home' });
    await app.open('/planner/2');
    await choose('Project actions', 'Delete project');
    await expectPage(app.page.getByText('Nothing to do')).toBeVisible();
    await button('Undo').press('Enter');
    await expectPage(circle('Mop')).toBeVisible();
  });
});

describe('a task', () => {
  test('passes the focus on when it is completed', async () => {
    await add('Sweep', 'Mop');
    await app.open('/planner/1');
    await circle('Sweep').press('Space');
    await expectPage(circle('Mop')).toBeFocused();
  });

  test('takes its day in words in the editor, and moves its series only when asked', async () => {
    await add({ title: 'Rent', due_date: '2027-04-01', repeat: 'monthly' });
    await app.open('/planner?task=1');
    await app.page.getByLabel('Due', { exact: true }).fill('the 15th at 5');
    await expectPage(app.page.getByRole('dialog')).toContainText('Monday, March 15, 5:00');
    await app.page.getByRole('checkbox', { name: 'Move the later ones too' }).press('Space');
    await expectAccessible(app.page);
    await button('Save').press('Enter');
    await toast('the series now counts from 2027-03-15');
  });

  test('gets subtasks one after another', async () => {
    await add('Chapter', 'Other');
    await app.open('/planner/1');
    await choose('More for Chapter', 'Add a subtask');
    await expectPage(app.page.getByLabel('Add a subtask')).toBeFocused();
    await enter('Outline');
    await enter('Draft friday');
    await expectRows('Chapter', 'Outline', 'Draft', 'Other');
    await expectPage(row('Chapter')).toContainText('0 of 2');
  });

  test('keeps a half-typed subtask through Escape', async () => {
    await add('Chapter');
    await app.open('/planner/1');
    await choose('More for Chapter', 'Add a subtask');
    await app.page.getByLabel('Add a subtask').fill('Outl');
    await app.page.getByLabel('Add a subtask').press('Escape');
    await choose('More for Chapter', 'Add a subtask');
    await expectPage(app.page.getByLabel('Add a subtask')).toHaveValue('Outl');
    await app.page.getByLabel('Add a subtask').clear();
  });

  test('is found under its label', async () => {
    await add({ title: 'Stamps', labels: ['a/b & c'] }, 'Other');
    await app.open('/planner');
    await app.page.getByRole('link', { name: 'a/b & c' }).press('Enter');
    await expectPage(app.page.locator('[data-task]')).toHaveText([/Stamps/]);
  });
});

describe('arranging', () => {
  test('by keyboard moves a task down, in and out again', async () => {
    await add('One', 'Two', 'Three');
    await app.open('/planner/1');
    await circle('One').press('Alt+ArrowDown');
    await expectRows('Two', 'One', 'Three');
    await app.page.keyboard.press('Alt+ArrowRight');
    await expectPage(row('Two')).toContainText('0 of 1');
    await app.page.keyboard.press('Alt+ArrowLeft');
    await expectPage(row('Two')).not.toContainText('0 of 1');
  });

  test('by dragging moves a task within its list', async () => {
    await add('One', 'Two', 'Three');
    await app.open('/planner/1');
    await row('Three').dragTo(row('One'), { targetPosition: { x: 200, y: 4 } });
    await expectRows('Three', 'One', 'Two');
  });

  test('by dragging moves a task to a free day, which overdue tasks do not hide', async () => {
    await add(...Array.from({ length: 40 }, (_, index) => ({ title: `Late ${index}`, due_date: '2027-03-01' })), {
      title: 'Call',
      due_date: 'tomorrow',
    });
    await app.open('/planner/scheduled');
    await row('Call').dragTo(region('Friday'));
    await expectPage(region('Friday')).toContainText('Call');
  });

  test('a selection is dated in one change, which one undo takes back', async () => {
    await add('One', 'Two', 'Three');
    await app.open('/planner/1');
    await circle('One').press('Shift+ArrowDown');
    await expectPage(app.page.getByRole('toolbar')).toContainText('2 selected');
    await expectAccessible(app.page);
    await choose('Date', 'Tomorrow');
    await toast('2 tasks');
    expect(await stored({ due_from: 'tomorrow' })).toMatchObject([{ title: 'One' }, { title: 'Two' }]);
    await button('Undo').press('Enter');
    await toast('Undid');
    expect(await stored({ due_from: 'tomorrow' })).toEqual([]);
  });

  test('a range that was clicked is dragged to a project', async () => {
    await planner('create_project', { name: 'Home' });
    await add('One', 'Two', 'Three', 'Four');
    await app.open('/planner/1');
    await row('One').click({ modifiers: ['ControlOrMeta'] });
    await row('Three').click({ modifiers: ['Shift'] });
    await row('Two').dragTo(app.page.getByRole('link', { name: 'Home' }));
    await toast('3 tasks');
    expect(await stored({ project: 'Inbox' })).toMatchObject([{ title: 'Four' }]);
  });
});

describe('quick capture', () => {
  const type = async (line: string, keys?: string) => {
    await app.open('/capture');
    if (keys) await app.page.getByRole('textbox').press(keys);
    await app.page.getByRole('textbox').fill(line);
  };

  test('shows what it understood, and stores that', async () => {
    await type('Pay rent friday !high #Home');
    await expectPage(app.page.getByLabel('Understood as')).toHaveText('Pay rentFridayHighHome (new project)');
    await expectAccessible(app.page);
    await app.page.keyboard.press('Enter');
    await toast('Added “Pay rent” to Home, due 2027-03-05, high priority');
  });

  test('keeps its line through Escape', async () => {
    await type('Half a thou');
    await app.page.keyboard.press('Escape');
    await app.open('/capture');
    await expectPage(app.page.getByRole('textbox')).toHaveValue('Half a thou');
  });

  test('saves a note', async () => {
    await type('The gate code is 4711', 'ControlOrMeta+2');
    await app.page.keyboard.press('Enter');
    await toast('gate code');
    expect((await app.call('knowledge-base', 'search_kb', { query: 'gate' })).results).toHaveLength(1);
  });

  test('asks the chat', async () => {
    await type('Tea & cake?', 'ControlOrMeta+3');
    const visited = app.page.waitForEvent('framenavigated', (frame) => frame.url().includes('#/chat?ask='));
    await app.page.keyboard.press('Enter');
    await expect(visited).resolves.toBeDefined();
  });
});

describe('the day', () => {
  test('in the popover gives a busy task’s title its room', async () => {
    await add({
      title: 'Order the new kitchen worktop',
      due_date: 'yesterday 3pm',
      status: 'in_progress',
      priority: 'high',
      repeat: 'weekly',
    });
    await app.open('/popover');
    const title = region('Overdue').getByText('Order the new kitchen worktop');
    expect(await title.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    await expectAccessible(app.page);
  });

  test('takes everything overdue in one step', async () => {
    await add(...['Late', 'Later'].map((title) => ({ title, due_date: '2027-03-01' })));
    await app.open('/today');
    await button('Move to today').press('Enter');
    await expectPage(region('Due today').getByRole('listitem')).toHaveCount(2);
  });

  test('turns at midnight', async () => {
    await add({ title: 'Later', due_date: 'tomorrow' });
    await app.open('/today');
    await expectPage(region('Next 7 days')).toContainText('Later');
    app.home.setNow('2027-03-04T00:00:05Z');
    await app.page.clock.fastForward('15:00:05');
    await expectPage(region('Due today')).toContainText('Later');
  });

  test('outlives a server that is failing', async () => {
    await add({ title: 'Call', due_date: 'today' });
    app.home.write('broken/health.db', 'not a database');
    await storeIn('MCP_HEALTH_DIR', 'broken');
    await app.open('/today');
    await expectPage(region('Health').getByRole('alert')).toContainText('health.db');
    await expectPage(region('Due today')).toContainText('Call');
    await storeIn('MCP_HEALTH_DIR', 'mended');
  });
});

test('a reminder rings in the page and as the browser’s notification, and Done completes its task', async () => {
  const { page } = app;
  await page.addInitScript(() => {
    // A browser without a screen shows no notifications, so the page's are collected.
    const shown: string[] = [];
    class Collected extends EventTarget {
      static permission = 'granted';
      constructor(title: string) {
        super();
        shown.push(title);
      }
    }
    Object.assign(window, { Notification: Collected, shown });
  });
  await app.open('/today');
  await expect
    .poll(async () => (await planner('create_task', { title: 'Probe', due_date: '11pm' })).reminder, {
      timeout: 20_000,
    })
    .toBeUndefined();
  await setNow('2027-03-03T09:59:59Z');
  await add({ title: 'Call the bank', due_date: 'today 10am' });
  await expectPage(region('Reminders')).toContainText('Call the bank');
  expect(await page.evaluate('shown')).toEqual(['Call the bank']);
  await region('Reminders').getByRole('button', { name: 'Done' }).press('Enter');
  await toast('Completed “Call the bank”');
});
