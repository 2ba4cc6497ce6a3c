import { expect, test } from 'vitest';
import { ticksFor } from '#ui/ticks.ts';

test.each([
  [0, 2250, 1, [0, 1000, 2000, 3000]],
  [0, 2, 1, [0, 1, 2]],
  [0, 0, 1, [0, 1]],
  [71.4, 72.5, 0.1, [71, 71.5, 72, 72.5]],
  [0.15, 0.35, 0.1, [0.1, 0.2, 0.3, 0.4]],
  [70, 70, 0.1, [70, 70.1]],
])('from %d to %d', (low, high, finest, expected) => {
  expect(ticksFor(low, high, finest)).toEqual(expected);
});
