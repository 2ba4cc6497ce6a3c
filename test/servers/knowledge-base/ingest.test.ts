import { readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { Database } from '#kit/server/store/database.ts';
import { whyUnreadable } from '#servers/knowledge-base/ingest/access.ts';
import { expectUndoable, sharedServer } from '#test/harness.ts';
import { connect } from '#test/mcp.ts';
import { makePdf } from '#test/pdf.ts';
import { entries, titlesFor, writeVault } from './support.ts';

const kb = sharedServer('knowledge-base');
const ingest = (folder: string, rest: object = {}) => kb.call('ingest_notes', { directories: [folder], ...rest });
const titles = async () => Object.keys(await entries(kb)).toSorted();
const reasons = ({ skipped }: any) =>
  Object.fromEntries(skipped.map((each: any) => [path.basename(each.path), each.reason]));

/** Writes these files and reads them in. Gives their folder. */
async function ingested(files: Parameters<typeof writeVault>[1], rest: object = {}) {
  const vault = writeVault(kb, files);
  await ingest(vault, rest);
  return vault;
}

test('an ingest adds each note, with its tag and its path', async () => {
  const vault = writeVault(kb, { 'a.md': 'apple', 'b.TXT': 'banana', 'sub/c.md': 'cherry', 'd.png': 'x' });
  expect(await ingest(vault, { tag: 'Imported' })).toMatchObject({ added: 3, updated: 0, unchanged: 0, skipped: [] });
  const { a } = await entries(kb);
  expect(a).toMatchObject({ tags: ['imported'], source_type: 'file', source_path: path.join(vault, 'a.md') });
});

describe('a later ingest', () => {
  test('updates a changed file in place, and not one that was only touched', async () => {
    const vault = await ingested({ 'a.md': 'apple', 'b.md': 'banana' }, { tag: 'imported' });
    const { a } = await entries(kb);
    writeVault(kb, { 'a.md': 'apricot' });
    utimesSync(path.join(vault, 'b.md'), 1, 1);
    expect(await ingest(vault)).toMatchObject({ added: 0, updated: 1, unchanged: 1 });
    expect((await entries(kb)).a).toMatchObject({ id: a.id, content: 'apricot', tags: ['imported'] });
    expect(await titlesFor(kb, 'apple')).toEqual([]);
  });

  test('removes a file that has gone', async () => {
    const vault = await ingested({ 'a.md': 'apple', 'sub/c.md': 'cherry' });
    rmSync(path.join(vault, 'sub'), { recursive: true });
    expect(await ingest(vault)).toMatchObject({ unchanged: 1, removed: 1 });
    expect(await titlesFor(kb, 'cherry')).toEqual([]);
  });

  test('duplicates nothing through a link to the folder', async () => {
    const vault = await ingested({ 'a.md': 'apple' });
    symlinkSync(vault, `${vault}-link`);
    expect(await ingest(`${vault}-link/`)).toMatchObject({ added: 0, unchanged: 1 });
  });
});

test('undoing an ingest takes its folder out again', async () => {
  await expectUndoable(kb, 'ingest_notes', { directories: [writeVault(kb, { 'a.md': 'apple' })] });
  expect(await titles()).toEqual(['a']);
  await kb.call('undo_change', { change_id: (await kb.call('list_changes')).changes[0].id });
  expect(await titles()).toEqual([]);
  expect(await ingest(writeVault(kb, {}))).toMatchObject({ added: 1 });
});

test('it stays out of dot-folders, node_modules and hidden files', async () => {
  await ingested({ 'a.md': 'x', 'sub/b.md': 'x', '.git/c.md': 'x', 'node_modules/d.md': 'x', '._a.md': 'x' });
  expect(await titles()).toEqual(['a', 'b']);
});

test('it follows no link, and lists those that lead out', async () => {
  const outside = writeVault(kb, { 'secret.md': 'secret' }, 'outside');
  const vault = writeVault(kb, { 'a.md': 'x' });
  symlinkSync(outside, path.join(vault, 'out'));
  symlinkSync(path.join(outside, 'secret.md'), path.join(vault, 'secret.md'));
  symlinkSync(vault, path.join(vault, 'loop'));
  expect(Object.keys(reasons(await ingest(vault)))).toEqual(['out', 'secret.md']);
  expect(await titles()).toEqual(['a']);
});

test('it stays out of sub-folders when told', async () => {
  await ingested({ 'a.md': 'x', 'sub/b.md': 'x' }, { recursive: false });
  expect(await titles()).toEqual(['a']);
});

test('an ingest without sub-folders keeps what an earlier one found in them', async () => {
  const vault = await ingested({ 'a.md': 'x', 'sub/b.md': 'x' });
  await ingest(path.join(vault, 'sub'), { tag: 'inner' });
  expect(await ingest(vault, { recursive: false })).toMatchObject({ removed: 0 });
  expect(await entries(kb)).toEqual({ a: expect.anything(), b: expect.objectContaining({ tags: ['inner'] }) });
});

describe('front matter', () => {
  const LOOSE =
    '---\nTitle: Plan: part 2\ntags: #a #b\nsource: https://example.com/x\naliases:\n  - roadmap\n---\nText';
  const LINKS = '---\nsee: [[A]], [[B]]\nup: [[Home]]\ntitle: "Hello" world\ntags:\n\t- tabbed\n---\nText';

  test('gives the same title and tags however the file was saved', async () => {
    const note = '---\ntitle: Crème\ntags: [Food, "#baking"]\n---\n\nBody é\n';
    await ingested({
      'plain.md': note,
      'windows.md': `\uFEFF${note.replaceAll('\n', '\r\n')}`,
      'utf16.md': Buffer.from(`\uFEFF${note}`, 'utf16le'),
      'padded.md': `${note}\0`,
      'latin1.md': Buffer.from(note, 'latin1'),
    });
    const { results } = await kb.call('search_kb', { query: 'creme' });
    expect(results.map(({ title, tags, content }: any) => ({ title, tags, content }))).toEqual(
      Array.from({ length: 5 }, () => ({ title: 'Crème', tags: ['baking', 'food'], content: 'Body é\n' })),
    );
  });

  test('is read where it is not strict YAML', async () => {
    await ingested({
      'loose.md': LOOSE,
      'links.md': LINKS,
      'year.md': '---\ntitle: 1984\ntags: [#2027]\n---\n# Heading',
    });
    expect(await entries(kb)).toMatchObject({
      'Plan: part 2': { tags: ['a', 'b'], source_url: 'https://example.com/x' },
      '"Hello" world': { tags: ['tabbed'], content: 'Text' },
      1984: { tags: ['2027'] },
    });
  });

  test('is not seen in text between two rules', async () => {
    await ingested({ 'rule.md': '---\nJust text between rules\n---\nMore' });
    expect((await entries(kb)).rule.content).toContain('Just text');
  });

  test('keeps its other keys as properties', async () => {
    await ingested({ 'links.md': LINKS });
    const { snippet } = await kb.call('get_snippet', { snippet_id: 1 });
    expect(snippet.properties).toEqual({ 'file name': 'links', see: '[[A]], [[B]]', up: 'Home' });
  });

  test('gives aliases by which the note is found', async () => {
    await ingested({ 'loose.md': LOOSE });
    expect(await titlesFor(kb, 'roadmap')).toEqual(['Plan: part 2']);
  });
});

test('a note that has its heading for a title is found by its file name too', async () => {
  await ingested({ 'Tax return.md': '# Receipts\nText' });
  expect(await titlesFor(kb, 'tax return')).toEqual(['Receipts']);
});

test('a text PDF is read', async () => {
  await ingested({ 'paper.pdf': makePdf(['Tides follow the moon']) });
  expect(await titlesFor(kb, 'tides')).toEqual(['paper']);
});

test('each file that cannot be read is listed with its reason, every time', async () => {
  const vault = writeVault(kb, {
    'broken.pdf': 'not a PDF',
    'binary.txt': Buffer.from([1, 0, 2]),
    'empty.md': '\n',
    'huge.md': 'x'.repeat(5 * 2 ** 20 + 1),
  });
  const first = await ingest(vault);
  expect(reasons(first)).toEqual({
    'broken.pdf': expect.stringContaining('damaged'),
    'binary.txt': expect.stringContaining('not a text file'),
    'empty.md': 'It is empty.',
    'huge.md': expect.stringContaining('5 MB'),
  });
  expect(reasons(await ingest(vault))).toEqual(reasons(first));
});

test('an entry stays when its file is unreadable or in iCloud only, and is emptied with its file', async () => {
  const vault = await ingested({ 'a.md': 'apple', 'b.md': 'banana', 'c.md': 'cherry' });
  writeVault(kb, { 'a.md': Buffer.from([0]), 'c.md': '' });
  renameSync(path.join(vault, 'b.md'), path.join(vault, '.b.md.icloud'));
  expect(await ingest(vault)).toMatchObject({ removed: 0, updated: 1, skipped_total: 2 });
  expect((await titlesFor(kb, 'apple OR banana OR cherry')).toSorted()).toEqual(['a', 'b']);
});

test('an entry stays when its disk is unplugged', async () => {
  const vault = await ingested({ 'a.md': 'apple' });
  rmSync(vault, { recursive: true });
  for (const args of [{ directories: [vault] }, {}])
    expect(await kb.call('ingest_notes', args)).toMatchObject({ removed: 0, skipped: [{ path: vault }] });
  expect(await titlesFor(kb, 'apple')).toEqual(['a']);
});

test('the text of a file’s entry cannot be changed', async () => {
  await ingested({ 'a.md': 'apple' });
  expect(await kb.fail('update_snippet', { snippet_id: 1, content: 'x' })).toContain('only its tags can change');
});

test('a change of tags can be undone, and survives an ingest', async () => {
  await ingested({ 'a.md': '---\ntags: [old, kept]\n---\napple' }, { tag: 'py' });
  await expectUndoable(kb, 'update_snippet', { snippet_id: 1, tags: ['kept', 'py', 'mine'] });
  await expectUndoable(kb, 'rename_tag', { old_tag: 'py', new_tag: 'python' });
  await ingested({ 'a.md': '---\ntags: [old, kept, later]\n---\napricot', 'c.md': 'cherry' });
  expect(await entries(kb)).toEqual({
    a: expect.objectContaining({ tags: ['kept', 'later', 'mine', 'python'] }),
    c: expect.objectContaining({ tags: ['python'] }),
  });
});

test('a delete can be undone, and leaves the file alone', async () => {
  const vault = await ingested({ 'b.md': 'banana' });
  await expectUndoable(kb, 'delete_snippet', { snippet_id: 1 });
  expect(readFileSync(`${vault}/b.md`, 'utf8')).toBe('banana');
});

test('a deleted entry stays out of later ingests until it is restored, with its id and its new text', async () => {
  const vault = await ingested({ 'b.md': 'banana' });
  await kb.call('delete_snippet', { snippet_id: 1 });
  await ingested({ 'b.md': 'blueberry' });
  expect(await titles()).toEqual([]);
  expect(await expectUndoable(kb, 'restore_deleted', { directory: vault })).toMatchObject({ restored: 1 });
  expect((await entries(kb)).b).toMatchObject({ id: 1, content: 'blueberry' });
});

test('a delete and a change of tags follow a file that is moved or renamed', async () => {
  const vault = writeVault(kb, { 'old/a.md': 'apple', 'old/b.md': 'bread', 'old/c.md': 'cocoa' });
  await ingest(vault);
  const { a, b } = await entries(kb);
  await kb.call('update_snippet', { snippet_id: a.id, tags: ['mine'] });
  await kb.call('delete_snippet', { snippet_id: b.id });
  writeVault(kb, { 'old/b.md': 'brown bread' });
  await ingest(vault);
  renameSync(path.join(vault, 'old'), path.join(vault, 'new'));
  renameSync(path.join(vault, 'new/a.md'), path.join(vault, 'z.md'));
  expect(await ingest(vault)).toMatchObject({ added: 2, removed: 2, skipped_total: 1 });
  expect(await entries(kb)).toEqual({
    z: expect.objectContaining({ tags: ['mine'] }),
    c: expect.objectContaining({ tags: [] }),
  });
});

test("renaming a folder's tag keeps what the user decided for each file", async () => {
  const vault = writeVault(kb, {
    'a.md': 'x',
    'b.md': 'x',
    'c.md': '---\ntags: python\n---\nx',
    'd.md': '---\ntags: py\n---\nx',
  });
  await ingest(vault, { tag: 'py' });
  const { b, c } = await entries(kb);
  await kb.call('update_snippet', { snippet_id: b.id, clear: ['tags'] });
  await kb.call('update_snippet', { snippet_id: c.id, tags: ['python'] });
  expect(await expectUndoable(kb, 'rename_tag', { old_tag: 'py', new_tag: 'python' })).toMatchObject({ changed: 2 });
  const python = { tags: ['python'] };
  expect(await entries(kb)).toMatchObject({ a: python, b: { tags: [] }, c: python, d: python });
});

test('a folder inside another leaves no entry behind when it is removed or renamed', async () => {
  const vault = writeVault(kb, { '.private/a.md': 'apple', 'inner/b.md': 'banana' });
  await kb.call('ingest_notes', { directories: [`${vault}/.private`, `${vault}/inner`] });
  await ingest(vault, { tag: 'outer' });
  expect(await entries(kb)).toMatchObject({ a: { tags: [] }, b: { tags: ['outer'] } });
  await kb.call('remove_folder', { folder_id: 1 });
  renameSync(path.join(vault, 'inner'), path.join(vault, 'renamed'));
  await kb.call('ingest_notes');
  expect((await kb.call('list_snippets')).snippets).toMatchObject([{ source_path: `${vault}/renamed/b.md` }]);
});

test('removing a folder can be undone', async () => {
  const vault = writeVault(kb, { 'a.md': 'apple' });
  await expectUndoable(kb, 'add_folder', { directory: vault });
  expect(await titles()).toEqual(['a']);
  const { receipt } = await kb.send('remove_folder', { folder_id: 1 });
  expect(await titles()).toEqual([]);
  await kb.call('undo_change', { change_id: receipt.changeId });
  expect(await titlesFor(kb, 'apple')).toEqual(['a']);
});

test('the text of a removed folder and of a deleted entry goes with the history', async () => {
  await ingested({ 'a.md': 'apple' });
  await ingest(writeVault(kb, { 'b.md': 'banana', 'c.md': 'cherry' }, 'other'));
  await kb.call('delete_snippet', { snippet_id: (await entries(kb)).b.id });
  await expectUndoable(kb, 'remove_folder', { folder_id: 1 });
  await kb.call('clear_history');
  const db = new Database(path.join(kb.folder, 'kb.db'), { readonly: true });
  expect(db.values('SELECT content FROM files')).toEqual(['cherry']);
  db.close();
});

test("with no directories it reads the other servers' notes and the folders already added", async () => {
  const vault = writeVault(kb, { 'a.md': 'apple' });
  await ingest(vault);
  writeVault(kb, { 'b.md': 'banana' });
  kb.home.write('MCPWebResearch/notes/research.md', 'x');
  kb.home.write('MCPPlanner/notes/project.md', 'x');
  kb.home.write('MCPPlanner/.perch/backups/project.md', 'x');
  expect(await kb.call('ingest_notes')).toMatchObject({ added: 3, unchanged: 1, skipped: [] });
  for (const folder of ['MCPWebResearch', 'MCPPlanner']) rmSync(kb.home.path(folder), { recursive: true });
});

test('a wrong folder is an error, and is not added', async () => {
  const vault = writeVault(kb, { 'a.md': 'apple', 'b.png': 'x' });
  expect(await kb.fail('ingest_notes', { directories: '~/nowhere' })).toContain(
    `nothing at ${kb.home.path('nowhere')}`,
  );
  expect(await kb.fail('ingest_notes', { directories: [`${vault}/b.png`] })).toContain('not a Markdown');
  expect((await kb.call('kb_stats')).folders).toEqual([]);
});

test('a wrong folder among others is only listed', async () => {
  const vault = writeVault(kb, { 'a.md': 'apple' });
  expect(await kb.call('ingest_notes', { directories: ['~/nowhere', vault] })).toMatchObject({
    added: 1,
    skipped_total: 1,
  });
});

test('a refusal by macOS says to add the folder in Perch', () => {
  const refusal = Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  expect(whyUnreadable(refusal, '/Documents')).toContain("Add the folder on Perch's Notes screen");
});

const manyNotes = () =>
  writeVault(kb, Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`${index}.md`, `note ${index}`])));

test('a long ingest reports progress, stops when told and goes on from there', async () => {
  const vault = manyNotes();
  const stop = new AbortController();
  const reports: object[] = [];
  const running = kb.client.callTool({ name: 'ingest_notes', arguments: { directories: [vault] } }, undefined, {
    signal: stop.signal,
    onprogress: (report) => reports.push(report),
  });
  await expect.poll(async () => (await kb.call('kb_stats')).total, { interval: 1, timeout: 20_000 }).toBeGreaterThan(0);
  stop.abort();
  await expect(running).rejects.toThrow('aborted');
  expect(reports).not.toEqual([]);

  const rest = await ingest(vault);
  expect(rest.added + rest.unchanged).toBe(1500);
  expect(rest.unchanged).toBeGreaterThan(0);
});

test("a file that a second ingest adds meanwhile is not in the first one's scan, and stays", async () => {
  const vault = manyNotes();
  const other = await connect(kb.home, 'knowledge-base');
  let meanwhile: Promise<unknown> | undefined;
  const addLate = () => other.call('ingest_notes', { directories: [writeVault(kb, { 'late.md': 'x' }, 'vault/late')] });
  await kb.client.callTool({ name: 'ingest_notes', arguments: { directories: [vault] } }, undefined, {
    onprogress: ({ message }) => void (message === 'Reading notes' && (meanwhile ??= addLate())),
  });
  await (meanwhile ?? addLate());
  expect((await kb.call('list_folders')).folders[0]).toMatchObject({ notes: 1501 });
  await other.client.close();
});

test('a single file is added without its neighbours, and goes when it is deleted', async () => {
  const vault = writeVault(kb, { 'a.md': 'apple', 'a.md.txt': 'apricot' });
  expect(await ingest(`${vault}/a.md`, { tag: 'one' })).toMatchObject({ added: 1 });
  expect(await entries(kb)).toEqual({ a: expect.objectContaining({ tags: ['one'] }) });
  rmSync(`${vault}/a.md`);
  expect(await titles()).toEqual([]);
});
