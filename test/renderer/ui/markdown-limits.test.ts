import { expect, test } from 'vitest';
import { isQuickToFormat } from '#ui/markdown-limits.ts';

test('formats long prose and long lists of links', () => {
  expect(isQuickToFormat('Some **bold** and _slanted_ words.\n\n'.repeat(2500))).toBe(true);
  expect(isQuickToFormat('- [**a_page**](https://example.com)\n'.repeat(2500))).toBe(true);
});

test.each(['*a_ ', 'a]', '> '])('leaves thousands of %j in one paragraph as plain text', (piece) => {
  expect(isQuickToFormat(piece.repeat(5000))).toBe(false);
});
