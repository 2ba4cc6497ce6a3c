import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { doubleDollars } from '#ui/maths-delimiters.ts';

test.each([
  ['Let $x$ be $a + b$.', 'Let $$x$$ be $$a + b$$.'],
  ['So \\(e^{i\\pi}\\) is real', 'So $$e^{i\\pi}$$ is real'],
  ['Then \\[a = b\\] holds', 'Then $$a = b$$ holds'],
  ['$$x^2$$', '$$\nx^2\n$$'],
  ['1. Solve\n   \\[\n   x = 1\n   \\]\n2. Check', '1. Solve\n   $$\n   x = 1\n   $$\n2. Check'],
  ['It costs $5, and $y$ is free', 'It costs $5, and $$y$$ is free'],
])('finds the maths in %j', (text, expected) => {
  expect(doubleDollars(text)).toBe(expected);
});

test.each([
  'From $5 to $10, or $20-$30',
  'Look in $HOME/$USER',
  'Run `echo $a$` or\n```sh\necho $b$ \\(c\\)\n```',
  'An unfinished block\n```\n$a$',
  'As shown \\[1\\], \\$x\\$ is text',
  'https://example.com/$a$/b',
])('leaves %j alone', (text) => {
  expect(doubleDollars(text)).toBe(text);
});

test('never loses a word', () => {
  const piece = fc.constantFrom('$', '$$', '\\(', '\\)', '\\[', '\\]', '`', '```', '\n', ' ', 'a', 'b=', '5');
  const words = (text: string) => text.replaceAll(/\W/g, '');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      expect(words(doubleDollars(pieces.join('')))).toBe(words(pieces.join('')));
    }),
    { seed: 1, numRuns: 500 },
  );
});
