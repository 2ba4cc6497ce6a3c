import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Home, perchScript } from '#test/home.ts';
import { isRunning, PATIENCE } from '#test/processes.ts';

const home = new Home();
let host: ReturnType<typeof spawn>;
let url: URL;

beforeAll(async () => {
  host = spawn(process.execPath, [perchScript, 'open', '--no-browser'], { env: home.env });
  const [firstLine] = await once(createInterface(host.stdout!), 'line');
  url = new URL(firstLine);
});
afterAll(() => {
  host.kill();
  return home.remove();
});

async function send(path: string, body?: object, headers = {}) {
  const authorization = `Bearer ${url.hash.replace('#token=', '')}`;
  const sent = request({
    port: url.port,
    host: url.hostname,
    path,
    method: body ? 'POST' : 'GET',
    headers: { authorization, ...headers },
  });
  const [response] = await once(sent.end(JSON.stringify(body)), 'response');
  return { status: response.statusCode, text: await text(response) };
}
const api = async (path: string, body = {}) => JSON.parse((await send(`/api/${path}`, body)).text);

test('the API needs the token, and refuses other hosts and origins', async () => {
  const statusWith = async (headers: object) => (await send('/api/servers/list', {}, headers)).status;
  expect(await statusWith({ origin: url.origin })).toBe(200);
  for (const headers of [
    { authorization: '' },
    { authorization: 'Bearer wrong' },
    { host: 'rebound.example' },
    { origin: 'https://other.example' },
  ]) {
    expect(await statusWith(headers)).toBe(403);
  }
});

test("GET serves nothing but the UI's own files", async () => {
  for (const path of ['/api/settings/get', '/../perch.js', '/%2e%2e/perch.js', '/..%2fperch.js'])
    expect((await send(path)).status).toBeGreaterThanOrEqual(400);
});

test('one preference changes without resetting the others, and a key is never sent back', async () => {
  await api('settings/setPreferences', { units: 'imperial' });
  await api('settings/setPreferences', { keepInDock: true });
  expect(await api('settings/setPreferences', { reminderTime: '25:00' })).toHaveProperty('error');
  expect((await api('settings/get')).preferences).toMatchObject({
    units: 'imperial',
    keepInDock: true,
    reminderTime: '',
  });

  await api('settings/setVariable', { name: 'OPENAI_API_KEY', value: 'sk-example' });
  const servers = await api('servers/list');
  expect(servers.flatMap(({ variables }) => variables)).toContainEqual(
    expect.objectContaining({ name: 'OPENAI_API_KEY', isSet: true }),
  );
  expect(JSON.stringify(servers)).not.toContain('sk-example');
});

test('killing the host leaves no child behind', async () => {
  await api('activity/list', { limit: 1 });
  const pids = (await api('servers/list')).flatMap(({ pid }) => pid ?? []);
  expect(pids).toHaveLength(5);
  host.kill('SIGKILL');
  await expect.poll(() => pids.filter(isRunning), PATIENCE).toEqual([]);
});
