import { readFileSync, statSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serversInClients } from '#host/guests/in-clients.ts';
import { readRecipe } from '#host/guests/pasted.ts';
import { Settings } from '#kit/common/settings.ts';
import { admit, findGuest, openGuests, weatherServer } from '#test/guests.ts';
import { testHome } from '#test/harness.ts';
import { startHttp } from '#test/http.ts';
import { isRunning, PATIENCE } from '#test/processes.ts';

async function withWeather(env = {}) {
  const home = testHome();
  const guests = openGuests(home);
  await admit(guests, 'weather', { ...weatherServer, env });
  const call = (tool: string, signal?: AbortSignal): Promise<any> =>
    guests.call('weather', tool, { city: 'Oslo' }, { actor: 'Tester', signal });
  const environment = async () => JSON.parse((await call('environment')).result.text);
  return { home, guests, call, environment };
}

async function serveHttp(listener: RequestListener) {
  const { url, close } = await startHttp(listener);
  onTestFinished(close);
  return `${url}/mcp`;
}

test('a server written into mcp.json does not start before it is approved', async () => {
  const home = testHome();
  home.write('.perch/mcp.json', JSON.stringify({ mcpServers: { weather: weatherServer } }));
  const call = openGuests(home).call('weather', 'get_forecast', {}, { actor: 'Tester' });
  await expect(call).rejects.toThrow('Start it again in Settings');
});

test('an edited command loses its approval and its allowed tools', async () => {
  const { home, guests } = await withWeather();
  guests.allowTool('weather', 'get_forecast', true);
  const seen = (await findGuest(guests, 'weather')).fingerprint;
  home.write('.perch/mcp.json', JSON.stringify({ mcpServers: { weather: { ...weatherServer, env: { A: '1' } } } }));
  expect(await findGuest(guests, 'weather')).toMatchObject({ approved: false, tools: [] });
  await expect(guests.start('weather', seen)).rejects.toThrow('has changed');
});

test('adding a server keeps the rest of mcp.json, which only the user can read', async () => {
  const home = testHome();
  const file = home.write('.perch/mcp.json', '{\n  // Mine\n  "mcpServers": { "weather": { "broken": true } }\n}');
  expect(await openGuests(home).add('weather', readRecipe('', weatherServer))).toBe('weather 2');
  expect(readFileSync(file, 'utf8')).toMatch(/\/\/ Mine.*"broken": true/s);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('a server gets the login shell’s PATH and its own variables, and none of Perch’s keys', async () => {
  vi.stubEnv('BRAVE_API_KEY', 'perch-only');
  onTestFinished(() => void vi.unstubAllEnvs());
  const home = testHome();
  for (const profile of ['.profile', '.zprofile']) home.write(profile, 'export PATH="/from/profile:$PATH"');
  const guests = openGuests(home);
  await admit(guests, 'weather', { ...weatherServer, env: { UNITS: 'metric' } });
  const { result }: any = await guests.call('weather', 'environment', {}, { actor: 'Tester' });
  expect(JSON.parse(result.text)).toMatchObject({ PATH: expect.stringContaining('/from/profile'), UNITS: 'metric' });
  expect(result.text).not.toMatch(/perch-only|PERCH_/);
});

test('a key that the server quotes in an error is hidden', async () => {
  const { call } = await withWeather({ API_KEY: 'a-long-secret' });
  expect((await call('refuse')).error).toBe('weather: The key •••••• has expired');
});

test('a huge result is cut short', async () => {
  const { call } = await withWeather();
  expect((await call('ramble')).result.text.length).toBeLessThan(12_000);
});

test('a server that crashes comes back, and its stderr is kept', async () => {
  const { guests, call } = await withWeather();
  expect((await call('crash')).ok).toBe(false);
  expect((await call('get_forecast')).result).toEqual({ text: 'Rain in Oslo' });
  expect((await findGuest(guests, 'weather')).log).toMatch(/server is up.*stopped unexpectedly/s);
});

test.each([
  ['with no output', 'ignore'],
  ['that holds its output open', 'inherit'],
])('a server that crashes leaves no child %s', async (_kind, stdio) => {
  const { guests, call } = await withWeather();
  const { result }: any = await guests.call('weather', 'start_helper', { stdio }, { actor: 'Tester' });
  const helper = Number(result.text);
  expect(isRunning(helper)).toBe(true);
  await call('crash');
  await expect.poll(() => isRunning(helper), PATIENCE).toBe(false);
});

test('a server that hangs can be stopped, and leaves no process', async () => {
  const { guests, call, environment } = await withWeather();
  const { pid } = await environment();
  expect((await call('hang', AbortSignal.timeout(200))).error).toContain('Stopped');
  await guests.switchOff('weather');
  await expect.poll(() => isRunning(pid), PATIENCE).toBe(false);
});

test('a server that hangs as it starts, behind a launcher and deaf to signals, leaves no process', async () => {
  const home = testHome();
  const guests = openGuests(home);
  const pidFile = home.write('pid', '');
  const script = home.write(
    'stuck.cjs',
    `process.on('SIGTERM', () => {});
     require('node:fs').writeFileSync(process.argv[2], String(process.pid));
     setTimeout(() => {}, 60_000);`,
  );
  const entry = { command: '/bin/sh', args: ['-c', '"$@"; true', 'sh', process.execPath, script, pidFile] };
  const starting = admit(guests, 'stuck', entry).catch(() => 'refused');
  const pid = () => Number(readFileSync(pidFile, 'utf8'));
  await expect.poll(pid, PATIENCE).toBeGreaterThan(0);
  await guests.close();
  expect(await starting).toBe('refused');
  await expect.poll(() => isRunning(pid()), PATIENCE).toBe(false);
});

test('a program that is not installed is named', async () => {
  await expect(admit(openGuests(testHome()), 'gone', { command: 'no-such-program' })).rejects.toThrow(
    'There is no program called “no-such-program”',
  );
});

test('a server at an address gets its key in a header', async () => {
  const url = await serveHttp(async (request, response) => {
    if (request.headers.authorization !== 'Bearer abc') return void response.writeHead(401).end();
    const server = new Server({ name: 'remote', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: [{ name: 'ping', inputSchema: { type: 'object' } }],
    }));
    const transport = new StreamableHTTPServerTransport({});
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  const guests = openGuests(testHome());
  await expect(admit(guests, 'remote', { url })).rejects.toThrow('needs a key');
  await admit(guests, 'remote', { url, headers: { Authorization: 'Bearer abc' } });
  expect(await guests.list()).toMatchObject([{ name: 'remote', tools: [{ name: 'ping' }] }]);
});

test('a server that needs OAuth gets a plain message', async () => {
  const url = await serveHttp((_request, response) => {
    response.writeHead(401, { 'WWW-Authenticate': 'Bearer resource_metadata="/.well-known/oauth"' }).end();
  });
  await expect(admit(openGuests(testHome()), 'remote', { url })).rejects.toThrow('sign in through a browser');
});

test('the clients’ servers are offered once each, without Perch’s own', () => {
  const home = testHome();
  const flashcards = { command: home.path('.perch/bin/perch'), args: ['serve', 'flashcards'] };
  const config = JSON.stringify({ mcpServers: { weather: weatherServer, flashcards } });
  home.write('.cursor/mcp.json', config);
  home.write('.claude.json', config);
  home.write('.config/zed/settings.json', '{ broken');
  expect(serversInClients(new Settings(home.env))).toMatchObject([{ name: 'weather', client: 'Cursor' }]);
});
