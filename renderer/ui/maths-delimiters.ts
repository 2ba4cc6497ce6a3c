// Each length is bounded, so that an opener with no closer costs a fixed amount.
const PIECES = new RegExp(
  [
    /(?<fence>```|~~~)[^]*?(?:\k<fence>|$)|`[^`\n]{0,2000}`|\\[\\$]|https?:\/\/\S+/,
    /(?<=^|\n)(?<indent> {0,12})(?:\$\$(?<block>[^$]{1,2000})\$\$|\\\[(?<bracketBlock>(?:(?!\\\])[^]){1,2000})\\\])(?= *(?:\r?\n|$))/,
    /\$\$[^$]{0,2000}\$\$/,
    /\\\((?<inline>.{1,500}?)\\\)/,
    /\\\[(?<bracket>.{1,500}?)\\\]/,
    // Pandoc's rule, which tells $x$ from "$5 and $10", and here from $HOME/$USER too.
    /\$(?<dollar>[^\s$`](?:[^$\n`]{0,500}[^\s$`\\])?)\$(?!\w)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

// Markdown also escapes plain brackets this way, as in a footnote mark.
const LOOKS_LIKE_MATHS = /[=^{+<>]|\\[a-z]/i;

type Groups = Partial<Record<'indent' | 'block' | 'bracketBlock' | 'inline' | 'bracket' | 'dollar', string>>;

/** Rewrites maths as people, models and Anki write it into `$$…$$`, and leaves prices and code alone. */
export function doubleDollars(markdown: string): string {
  let rewritten = '';
  let end = 0;
  for (const match of markdown.matchAll(PIECES)) {
    rewritten += markdown.slice(end, match.index) + (rewrite(match.groups ?? {}) ?? match[0]);
    end = match.index + match[0].length;
  }
  return rewritten + markdown.slice(end);
}

function rewrite({ indent, block, bracketBlock, inline, bracket, dollar }: Groups): string | undefined {
  const displayed = block ?? ifMaths(bracketBlock);
  if (displayed !== undefined) return ['$$', displayed.trim(), '$$'].map((line) => `${indent}${line}`).join('\n');
  const inText = inline ?? dollar ?? ifMaths(bracket);
  return inText && `$$${inText}$$`;
}

function ifMaths(text: string | undefined): string | undefined {
  return text !== undefined && LOOKS_LIKE_MATHS.test(text) ? text : undefined;
}
