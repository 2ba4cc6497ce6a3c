import { createHash } from 'node:crypto';
import * as z from 'zod';
import { valueSchema, valuesSchema } from '#kit/common/settings.ts';

const SECRET_NAME = /key|token|secret|passw|credential|auth|cookie/i;
const HIDDEN = '••••••';

const namedTexts = valuesSchema.default({});

/** How to reach one of the user's other servers: an entry of `mcpServers`, without the keys that Perch has no use for. */
export const recipeSchema = z.union([
  z.object({
    command: z.string().trim().min(1),
    args: z.array(valueSchema).default([]),
    env: namedTexts,
    cwd: z.string().optional(),
  }),
  z.object({ url: z.url({ protocol: /^https?$/ }), headers: namedTexts }),
]);

export type Recipe = z.output<typeof recipeSchema>;

/** The variable in which the relay is handed its recipe, so that what starts is exactly what was approved. */
export const RECIPE_VARIABLE = 'PERCH_RELAY';

/** An approval is of this fingerprint, so any edit of the recipe asks again. */
export function fingerprintOf(recipe: Recipe): string {
  return createHash('sha256').update(JSON.stringify(recipe)).digest('hex');
}

/** Whether an entry has the recipe's address or command line, whatever its keys. */
export function isSameServer(entry: unknown, recipe: Recipe): boolean {
  const target = (each: Recipe): string =>
    JSON.stringify('url' in each ? each.url : [each.command, each.args, each.cwd]);
  const { data: other } = recipeSchema.safeParse(entry);
  return other !== undefined && target(other) === target(recipe);
}

/** All that the user must see before a start. Variables can change what a command does, so only keys are hidden. */
export function showRecipe(recipe: Recipe): string {
  if ('url' in recipe)
    return [recipe.url, ...Object.keys(recipe.headers).map((name) => `${name}: ${HIDDEN}`)].join('\n');
  const variables = Object.entries(recipe.env).map(
    ([name, value]) => `${showWord(name)}=${SECRET_NAME.test(name) ? HIDDEN : showWord(value)}`,
  );
  const line = [...variables, ...[recipe.command, ...recipe.args].map(showWord)].join(' ');
  return recipe.cwd === undefined ? line : `cd ${showWord(recipe.cwd)}\n${line}`;
}

/** Hides the recipe's keys in what its server wrote, since services quote keys in their errors. */
export function hideKeys(written: string, recipe: Recipe): string {
  const keys =
    'url' in recipe
      ? Object.values(recipe.headers).map((value) => value.replace(/^Bearer /i, ''))
      : Object.entries(recipe.env).flatMap(([name, value]) => (SECRET_NAME.test(name) ? [value] : []));
  return keys.filter((key) => key.length > HIDDEN.length).reduce((safe, key) => safe.replaceAll(key, HIDDEN), written);
}

// Invisible characters are spelled out, or they could make one command look like another.
function showWord(word: string): string {
  if (/^[\w@%+=:,./~-]+$/.test(word)) return word;
  return JSON.stringify(word).replaceAll(/\p{C}/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}
