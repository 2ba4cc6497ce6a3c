import { brotliCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { makePdf } from '#test/pdf.ts';
import { article, type Reply, reply, standIn, webServer } from '#test/web.ts';

const site = await standIn();
const unlisted = await standIn();
const server = webServer('web-research', { PERCH_ALLOW_HOSTS: site.host });
const fetchUrl = (answer: Reply, options = {}) =>
  server.call('fetch_url', { url: site.on('/page', answer), ...options });
const bytes = (...parts: (string | number[])[]) => Buffer.concat(parts.map((part) => Buffer.from(part as string)));

test('gives the main content, as text or Markdown', async () => {
  const page = reply.html(article('Herons', '<p>They nest in <a href="/colonies">colonies</a> near water.</p>'));
  const text = 'They nest in colonies near water.';
  expect(await fetchUrl(page)).toEqual({ url: `${site.url}/page`, title: 'Herons', text, total_chars: text.length });
  expect((await fetchUrl(page, { format: 'Markdown' })).text).toBe(
    `# Herons\n\nThey nest in [colonies](${site.url}/colonies) near water.`,
  );
});

test('pages a long text from one download', async () => {
  const whole = Array.from({ length: 3000 }, (_, line) => `"${line}" 🪶`).join('\n');
  const url = site.on('/long.txt', reply.with('text/plain', whole));
  const parts: string[] = [];
  for (let start = 0; start !== undefined;) {
    const { text } = await server.send('fetch_url', { url, start });
    expect(text.length).toBeLessThan(12_000);
    parts.push(JSON.parse(text).text);
    start = JSON.parse(text).next_start;
  }
  expect(parts.join('')).toBe(whole);
  expect(site.received).toHaveLength(1);
  expect(await server.call('fetch_url', { url, max_chars: '3' })).toMatchObject({ text: '"0"', next_start: 3 });
  expect(await server.fail('fetch_url', { url, start: 10_000_000 })).toMatch(/has only/);
});

test.each([
  ['GBK declared in meta', reply.with('text/html', bytes('<meta charset="gbk"><p>', [0xd6, 0xd0, 0xce, 0xc4])), '中文'],
  [
    'Shift_JIS declared late',
    reply.with(
      'text/html',
      bytes(
        `<!--${'-x'.repeat(900)}--><meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS"><p>`,
        [0x93, 0xfa, 0x96, 0x7b],
      ),
    ),
    '日本',
  ],
  ['Latin-1 declared in the header', reply.with('text/html; charset=ISO-8859-1', bytes('<p>caf', [0xe9])), 'café'],
  ['UTF-8 declared as something else', reply.with('text/html', '<meta charset="windows-1252"><p>café'), 'café'],
  ['Brotli', reply.with('text/html', brotliCompressSync('<p>packed'), 200, { 'content-encoding': 'br' }), 'packed'],
  ['JSON', reply.json({ html: '<b>kept</b>' }), '{"html":"<b>kept</b>"}'],
  ['a PDF with no type', reply.with('application/octet-stream', makePdf(['First', 'Second'])), 'First\n\nSecond'],
  [
    'a short page beside a login form',
    reply.html('<p>Closed on Monday.</p><form>Log in <input type="password"></form>'),
    'Closed on Monday.',
  ],
  [
    'a page that mentions JavaScript',
    reply.html('<p>It works without JavaScript.</p>'),
    'It works without JavaScript.',
  ],
  [
    'a page that ends its session later',
    reply.html('<meta http-equiv="refresh" content="900; url=/out"><p>Open.</p>'),
    'Open.',
  ],
])('reads %s', async (_, answer, text) => expect((await fetchUrl(answer)).text).toBe(text));

test.each([
  ['an image', reply.with('image/png', bytes([0x89, 0x50, 0, 1])), /an image \(image\/png, 4 bytes\)/],
  ['bytes sent as text', reply.with('text/html', bytes([0x50, 0x4b, 3, 4, 0, 0])), /binary file/],
  ['an empty app shell', reply.html('<div id="root"></div><script src="app.js"></script>'), /needs JavaScript/],
  [
    'a noscript plea',
    reply.html('<noscript>You need to enable JavaScript to run this app.</noscript>'),
    /needs JavaScript/,
  ],
  ['a login form', reply.html('<title>Sign in</title><form>Email <input><input type="password"></form>'), /login/],
  [
    'a login page with small print',
    reply.html(`<title>Log in | Shop</title><input type="password"><p>${'Terms apply. '.repeat(50)}`),
    /login/,
  ],
  ['a plea to log in', reply.html('<p>Please log in.</p>'), /login/],
  ['a paywall', reply.html('<p>Subscribe to continue reading.</p>'), /login or with a subscription/],
  ['a 401', reply.html('', 401), /login.*401/],
  ['a 403', reply.html('<p>Go away</p>', 403), /403 Forbidden.*refused/],
  ['a 404', reply.html('', 404), /404.*no page/],
  ['a 503', reply.html('', 503), /503.*later/],
])('says so for %s', async (_, answer, message) => {
  expect(await server.fail('fetch_url', { url: site.on('/page', answer) })).toMatch(message);
});

test('says when only the opening is free to read', async () => {
  const teaser = `<p>${'The opening of a long story about birds. '.repeat(15)}</p><p>Subscribe to keep reading.</p>`;
  expect((await fetchUrl(reply.html(article('Story', teaser)))).notice).toMatch(/rest of this page/);
});

test('follows a meta refresh, and guards it like any redirect', async () => {
  const refresh = (url: string) => reply.html(`<meta http-equiv="refresh" content="0; url=${url}"><p>Redirecting…</p>`);
  site.on('/new', reply.html('<p>Moved here.</p>'));
  expect(await fetchUrl(refresh('/new'))).toMatchObject({ url: `${site.url}/new`, text: 'Moved here.' });
  for (const url of [unlisted.url, site.on('/a', refresh(unlisted.url)), site.on('/b', reply.redirect(unlisted.url))]) {
    expect(await server.fail('fetch_url', { url })).toMatch(/PERCH_ALLOW_HOSTS/);
  }
  expect(unlisted.received).toEqual([]);
});

test('refuses what is not a web address', async () => {
  expect(await server.fail('fetch_url', { url: `file://${server.home.write('own.txt', 'mine')}` })).toMatch(
    /http or https/,
  );
  expect(await server.fail('fetch_url', { url: site.url, format: 'pdf' })).toMatch(/text, markdown/);
});
