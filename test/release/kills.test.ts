import { test } from 'vitest';
import { expectKillsToLoseNothing } from '#test/durability.ts';
import { testHome } from '#test/harness.ts';

test('200 kills in mid-write lose nothing', () => expectKillsToLoseNothing(testHome(), 200));
