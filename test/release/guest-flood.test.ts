import { expect, test } from 'vitest';
import { admit, openGuests, weatherServer } from '#test/guests.ts';
import { testHome } from '#test/harness.ts';
import { isRunning, PATIENCE } from '#test/processes.ts';

// Its relay is too busy to leave when asked, so this waits out each grace period.
test('a server that floods can be stopped, and leaves no process', async () => {
  const guests = openGuests(testHome());
  await admit(guests, 'weather', weatherServer);
  const call = (tool: string, signal?: AbortSignal): Promise<any> =>
    guests.call('weather', tool, {}, { actor: 'Tester', signal });
  const { pid } = JSON.parse((await call('environment')).result.text);
  expect((await call('flood', AbortSignal.timeout(200))).error).toContain('Stopped');
  await guests.switchOff('weather');
  await expect.poll(() => isRunning(pid), PATIENCE).toBe(false);
});
