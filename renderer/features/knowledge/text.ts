/** A text without the opening heading that its title repeats. */
export function withoutTitle(content: string, title: string): string {
  const heading = `# ${title}\n`;
  const text = content.trimStart();
  return text.startsWith(heading) ? text.slice(heading.length) : content;
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
