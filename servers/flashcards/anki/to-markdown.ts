import { DomUtils, ElementType, parseDocument } from 'htmlparser2';
import { mediaLink } from '../media.ts';

type Node = ReturnType<typeof parseDocument>['children'][number];

/** Stands for the edge of a block. Several in a row make one line break. */
const EDGE = '\0';
const EMPHASIS: Readonly<Record<string, string>> = { b: '**', mark: '**', i: '*', s: '~~' };

/** A side that `readHtml` has cleaned, as Markdown for the editor. It keeps the formatting that Markdown has. */
export function toMarkdown(html: string): string {
  return write(parseDocument(html).children)
    .split(EDGE)
    .map((block) => block.replace(/^ /, ''))
    .filter((block) => block !== '')
    .join('\n')
    .replaceAll('\u00A0', ' ')
    .trim();
}

function write(nodes: readonly Node[]): string {
  return nodes.map(writeNode).join('');
}

function writeNode(node: Node): string {
  if (node.type === ElementType.Text) return node.data.replaceAll(/[\\*`$]|\b_|_\b/g, '\\$&');
  if (node.type !== ElementType.Tag) return '';
  const plain = DomUtils.textContent(node);
  const content = write(node.children);
  const emphasis = EMPHASIS[node.name];
  if (emphasis) return /^\S(.*\S)?$/.test(content) && !content.includes(EDGE) ? emphasis + content + emphasis : content;
  switch (node.name) {
    case 'br':
    case 'hr':
      return '\n';
    case 'img':
    case 'audio':
      return mediaLink(node.attribs.src ?? '');
    case 'anki-mathjax':
      return node.attribs.block ? `${EDGE}$$\n${plain}\n$$${EDGE}` : `$${plain}$`;
    case 'sub':
    case 'sup':
      return `$${node.name === 'sub' ? '_' : '^'}{\\text{${plain}}}$`;
    case 'pre':
      return `${EDGE}\`\`\`\n${plain}\n\`\`\`${EDGE}`;
    case 'code':
      return `\`${plain}\``;
    case 'a':
      return `[${content}](${node.attribs.href})`;
    case 'li':
      return `${EDGE}- ${content}${EDGE}`;
    case 'rt':
      return `(${content})`;
    case 'td':
    case 'th':
      return `${content} `;
    default:
      return /^(div|tr|blockquote|details|summary)$/.test(node.name) ? EDGE + content + EDGE : content;
  }
}
