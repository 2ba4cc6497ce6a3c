/** A text without the opening heading that its title repeats. */
export function withoutTitle(content: string, title: string): string {
  const heading = `# ${title}\n`;
  const text = content.trimStart();
  return text.startsWith(heading) ? text.slice(heading.length) : content;
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

const CODE = /```[^]*?(?:```|$)|`[^`\n]{1,500}`/.source;
const PICTURE_OR_CALLOUT = /!\[\[[^[\]\n]{1,200}\.(?:png|jpe?g|gif|svg|webp)[^[\]\n]{0,100}\]\]|(?<=> )\[!\w+\][+-]?/
  .source;
const WIKI_LINK = /!?\[\[(?:[^[\]|\n]{1,200}\|)?([^[\]\n]{1,200})\]\]/.source;
const OBSIDIAN = new RegExp(`(${CODE})|${PICTURE_OR_CALLOUT}|${WIKI_LINK}`, 'g');

/** Obsidian's additions as plain Markdown: `[[Note|label]]` is its label, and code is left as it is. */
export function fromObsidian(markdown: string): string {
  return markdown.replaceAll(OBSIDIAN, (_whole, code?: string, label?: string) => code ?? label ?? '');
}

/** Markdown's signs and addresses are noise in a preview of a few lines. */
export function withoutMarkup(text: string): string {
  return text.replaceAll(
    /(?<=^|\n)#{2,6} |(?<=\n)[#>] |\*\*|```\w*|`|!?\[\[(?:[^[\]|\n]{1,200}\|)?|\]\]|\[!\w+\][+-]?|(?<=\])\(http[^\s)]*\)?/g,
    '',
  );
}
