import { type Handler, Parser } from 'htmlparser2';
import { UserError } from '#kit/errors.ts';
import { mediaLink, mediaType } from '../media.ts';

/** The kept name of a file that a card refers to, or nothing to leave it out. */
export type MediaResolver = (source: string) => string | undefined;

export interface Side {
  /** Only the tags and attributes that this file writes. Nothing in it runs, or loads from elsewhere. */
  readonly html: string;
  /** The same as plain text, with pictures, sounds and maths as Markdown writes them. */
  readonly text: string;
}

const DEEPEST_NESTING = 500;

const words = (list: string): string[] => list.split(' ');
const DROPPED = new Set(words('script style title template iframe object svg noscript textarea select button rp'));
const BLOCKS = new Set(words('div ul ol li table tr pre blockquote details summary'));
const KEPT = new Set([...BLOCKS, ...words('b i u s sub sup small code mark ruby rt td th a span')]);
const RENAMED = new Map([
  ...words('p center section article header footer figure figcaption dl dt dd h1 h2 h3 h4 h5 h6').map(
    (tag) => [tag, 'div'] as const,
  ),
  ...Object.entries({ strong: 'b', em: 'i', strike: 's', del: 's', ins: 'u', font: 'span', tt: 'code', kbd: 'code' }),
]);
const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const STYLES = [
  /(?:^|;)\s*(color) ?: ?(#[\da-f]{3,8}|[a-z]{3,20}|rgba?\([\d\s,.%]{5,40}\))\s*(?:;|$)/i,
  /(font-weight) ?: ?(bold|[6-9]00)/i,
  /(font-style) ?: ?(italic)/i,
  /(text-decoration) ?: ?(underline|line-through)/i,
];
const HIDDEN = /display ?: ?none|visibility ?: ?hidden/i;

type Attributes = Readonly<Record<string, string>>;

export function escapeHtml(text: string): string {
  return text.replaceAll(/[&<>"]/g, (character) => ESCAPES[character] ?? '');
}

/** Cleans untrusted HTML and reads its text, in one pass. With `foldedText`, the text includes hints and hidden parts. */
export function readHtml(html: string, resolveMedia: MediaResolver, { foldedText = true } = {}): Side {
  const reader = new SideReader(resolveMedia, foldedText);
  new Parser(reader).end(html);
  return {
    html: reader.html.trim(),
    text: reader.text
      .replaceAll(/ ?\n ?/g, '\n')
      .replaceAll(/\n{3,}/g, '\n\n')
      .replaceAll('\u00A0', ' ')
      .trim(),
  };
}

interface OpenElement {
  readonly tag?: string;
  readonly closing: string;
  readonly closingText: string;
  readonly dropped: boolean;
  readonly silent: boolean;
  readonly verbatim: boolean;
}

const ROOT: OpenElement = { closing: '', closingText: '', dropped: false, silent: false, verbatim: false };

class SideReader implements Partial<Handler> {
  html = '';
  text = '';
  readonly #open: OpenElement[] = [];
  #lastCharacter = '\n';

  constructor(
    private readonly resolveMedia: MediaResolver,
    private readonly foldedText: boolean,
  ) {}

  onopentag(name: string, attributes: Attributes): void {
    const parent = this.#current;
    if (this.#open.length >= DEEPEST_NESTING) throw new UserError(`Its HTML nests more than ${DEEPEST_NESTING} deep.`);
    const element = {
      ...parent,
      tag: undefined,
      closing: '',
      closingText: '',
      dropped: parent.dropped || DROPPED.has(name),
    };
    this.#open.push(element.dropped ? element : this.#begin(RENAMED.get(name) ?? name, attributes, element));
  }

  onclosetag(): void {
    const { tag = '', closing, closingText } = this.#current;
    this.html += closing;
    this.#say(closingText);
    this.#open.pop();
    if (BLOCKS.has(tag)) this.#endLine();
  }

  ontext(raw: string): void {
    const { dropped, verbatim } = this.#current;
    if (dropped) return;
    const text = verbatim ? raw : raw.replaceAll(/[ \t\r\n]+/g, ' ');
    const fresh = !verbatim && text.startsWith(' ') && /[ \n]/.test(this.#lastCharacter) ? text.slice(1) : text;
    this.html += escapeHtml(this.#current.silent ? text : fresh);
    this.#say(fresh);
  }

  get #current(): OpenElement {
    return this.#open.at(-1) ?? ROOT;
  }

  #begin(tag: string, attributes: Attributes, element: OpenElement): OpenElement {
    if (tag === 'br' || tag === 'hr') {
      this.html += `<${tag}>`;
      this.#say('\n');
    } else if (/^(img|audio|video|source)$/.test(tag)) {
      this.#addMedia(attributes.src ?? '');
    } else if (tag === 'anki-mathjax') {
      const fence = attributes.block ? '$$' : '$';
      this.html += `<anki-mathjax${attributes.block ? ' block="true"' : ''}>`;
      this.#say(fence);
      return { ...element, closing: '</anki-mathjax>', closingText: fence };
    }
    const kept = keptAttributes(tag, attributes);
    // Scripts would have revealed it, so it is folded away and not lost.
    const hidden = 'hidden' in attributes || HIDDEN.test(attributes.style ?? '');
    if (!hidden && (!KEPT.has(tag) || (kept === '' && (tag === 'span' || tag === 'a')))) return element;
    if (hidden || BLOCKS.has(tag)) this.#endLine();
    this.html += hidden ? '<details><summary>More</summary>' : `<${tag}${kept}>`;
    this.#say({ li: '- ', rt: '(' }[tag] ?? '');
    return {
      tag: hidden ? 'details' : tag,
      closing: hidden ? '</details>' : `</${tag}>`,
      closingText: { rt: ')', td: ' ', th: ' ' }[tag] ?? '',
      dropped: false,
      silent: element.silent || tag === 'summary' || (!this.foldedText && (hidden || tag === 'details')),
      verbatim: element.verbatim || tag === 'pre',
    };
  }

  #addMedia(source: string): void {
    const name = source === '' ? undefined : this.resolveMedia(source);
    if (name === undefined) return;
    const src = `src="${escapeHtml(name)}"`;
    this.html += mediaType(name)?.startsWith('image') ? `<img ${src}>` : `<audio ${src}></audio>`;
    this.#say(mediaLink(name));
  }

  #say(text: string): void {
    if (text === '' || this.#current.silent) return;
    this.text += text;
    this.#lastCharacter = text.slice(-1);
  }

  #endLine(): void {
    if (this.#lastCharacter !== '\n') this.#say('\n');
  }
}

function keptAttributes(tag: string, attributes: Attributes): string {
  const declared = `${attributes.style ?? ''}${attributes.color ? `;color:${attributes.color}` : ''}`;
  const kept = {
    style:
      declared && STYLES.flatMap((pattern) => pattern.exec(declared)?.slice(1).join(':').toLowerCase() ?? []).join(';'),
    href: tag === 'a' && /^https?:\/\//i.test(attributes.href ?? '') && attributes.href,
    colspan: /^\d\d?$/.test(attributes.colspan ?? '') && attributes.colspan,
    rowspan: /^\d\d?$/.test(attributes.rowspan ?? '') && attributes.rowspan,
  };
  return Object.entries(kept)
    .map(([name, value]) => (value ? ` ${name}="${escapeHtml(value)}"` : ''))
    .join('');
}
