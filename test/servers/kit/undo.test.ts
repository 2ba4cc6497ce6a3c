import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { testHome } from '#test/harness.ts';
import { openShelf } from './shelf.ts';

const ADD_SHELF = `INSERT INTO shelves (name) VALUES ('Poetry')`;
const ADD_BOOK = `INSERT INTO books (shelf, title) VALUES (1, 'Odes')`;

test('undo brings back any text and any number exactly, through a cascade', async () => {
  const shelf = openShelf(testHome());
  const books = fc.sample(fc.tuple(fc.oneof(fc.json(), fc.string({ unit: 'binary' })), fc.double({ noNaN: true })), {
    seed: 1,
    numRuns: 300,
  });
  await shelf.write('Filled', ({ db }) => {
    db.exec(ADD_SHELF);
    for (const book of books) db.run('INSERT INTO books (shelf, title, price) VALUES (1, ?, ?)', ...book);
    db.exec(`INSERT INTO books (shelf, title) VALUES (1, json_array('a'))`);
  });
  const before = await shelf.rows();
  const undone = await shelf.undo(await shelf.write('Emptied', 'DELETE FROM shelves'));
  expect(await shelf.rows()).toEqual(before);
  await shelf.undo(undone);
  expect(await shelf.rows()).toEqual([]);
});

test.each([
  ['the row was edited', [ADD_SHELF], `UPDATE shelves SET name = 'Verse'`],
  ['it would take later rows with it', [ADD_SHELF], ADD_BOOK],
  ['a later row points at it', [ADD_SHELF, ADD_BOOK], 'INSERT INTO loans (book) VALUES (1)'],
  ['its parent is gone', [ADD_SHELF, ADD_BOOK, 'DELETE FROM books'], 'DELETE FROM shelves'],
  ['its name is taken', [ADD_SHELF, 'DELETE FROM shelves'], ADD_SHELF],
])('undo is refused, naming the later change, when %s', async (_why, steps, later) => {
  const shelf = openShelf(testHome());
  let target;
  for (const sql of steps) target = await shelf.write('Earlier', sql);
  const blocker = await shelf.write('The blocker', later);
  await shelf.write('Unrelated', `INSERT INTO shelves (name) VALUES ('Maps')`);
  const before = await shelf.rows();

  await expect(shelf.undo(target)).rejects.toThrow(/Cannot undo: Earlier.*The blocker \(Tester/);
  expect(await shelf.rows()).toEqual(before);
  await shelf.undo(blocker);
  expect(await shelf.undo(target)).toMatchObject({ summary: 'Undid: Earlier' });
});

test('a redone change can be undone again, but not twice', async () => {
  const shelf = openShelf(testHome());
  const change = await shelf.write('Added', ADD_SHELF);
  const undone = await shelf.undo(change);
  await expect(shelf.undo(change)).rejects.toThrow(/already undone/);
  expect(await shelf.undo(undone)).toMatchObject({ summary: 'Redid: Added' });
  expect((await shelf.call('list_changes', { undoable: true })).changes).toMatchObject([{ id: change.changeId }]);
  await shelf.undo(change);
  expect(await shelf.rows()).toEqual([]);
});

test('a write that changes nothing is not logged', async () => {
  const shelf = openShelf(testHome());
  await shelf.write('Added', ADD_SHELF);
  expect((await shelf.write('Same', 'UPDATE shelves SET name = name')).changeId).toBeUndefined();
});

test('files are undone with their rows, unless edited by hand since', async () => {
  const home = testHome();
  const shelf = openShelf(home);
  const created = await shelf.write('Wrote', ({ files }) => files.write('a.md', 'one'));
  const replaced = await shelf.write('Rewrote', ({ files }) => files.write('a.md', 'two'));
  await expect(shelf.undo(created)).rejects.toThrow(/Rewrote/);
  await shelf.undo(replaced);
  home.write('data/a.md', 'mine');
  await expect(shelf.undo(created)).rejects.toThrow(/edited outside/);
  expect(readFileSync(home.path('data/a.md'), 'utf8')).toBe('mine');
});

test('a failed write leaves neither rows nor files, and a link cannot lead a write out of the folder', async () => {
  const home = testHome();
  const shelf = openShelf(home);
  await shelf.rows();
  symlinkSync(home.path('outside.md'), home.path('data/link.md'));
  const failing = shelf.write('Failed', ({ db, files }) => {
    db.exec(ADD_SHELF);
    files.write('a.md', 'text');
    files.write('link.md', 'text');
  });
  await expect(failing).rejects.toThrow(/leads outside/);
  expect([await shelf.rows(), existsSync(home.path('data/a.md')), existsSync(home.path('outside.md'))]).toEqual([
    [],
    false,
    false,
  ]);
});

test('changes are forgotten after 30 days', async () => {
  let now = new Date(2027, 0, 1);
  const shelf = openShelf(testHome(), { now: () => now });
  const old = await shelf.write('Old', ADD_SHELF);
  now = new Date(2027, 1, 5);
  const recent = await shelf.write('Recent', ADD_BOOK);
  await expect(shelf.undo(old)).rejects.toThrow(/kept for 30 days/);
  await shelf.undo(recent);
  expect(await shelf.rows()).toHaveLength(1);
});

test('clearing the history removes deleted text from the file', async () => {
  const home = testHome();
  const shelf = openShelf(home);
  await shelf.write('Added', `INSERT INTO shelves (name) VALUES ('${'a private matter '.repeat(600)}')`);
  await shelf.write('Deleted', 'DELETE FROM shelves');
  await shelf.call('clear_history');
  expect((await shelf.call('list_changes')).changes).toEqual([]);
  const onDisk = ['', '-wal'].map((suffix) => home.path(`data/shelf.db${suffix}`)).filter(existsSync);
  expect(onDisk.some((file) => readFileSync(file).includes('a private matter'))).toBe(false);
});
