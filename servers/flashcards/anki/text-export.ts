import { stringify } from 'csv-stringify/sync';
import { Marked } from 'marked';
import { type CardRow, decodeTags } from '../cards.ts';
import { clozeNumbers, parseCloze } from '../cloze.ts';
import { mediaType } from '../media.ts';
import { escapeHtml } from './html-rules.ts';
import { TEMPLATE_MARK } from './text-import.ts';

const HEADERS = ['separator:tab', 'html:true', 'guid column:1', 'notetype column:2', 'deck column:3', 'tags column:6'];
const MATHS = /^\$\$([^$]+)\$\$|^\$([^$\s](?:[^$\n]*[^$\s])?)\$(?!\d)/;

const markdown = new Marked({
  breaks: true,
  renderer: {
    html: ({ text }) => escapeHtml(text),
    image: ({ href }) =>
      /^(audio|video)/.test(mediaType(href) ?? '') ? `[sound:${escapeHtml(href)}]` : `<img src="${escapeHtml(href)}">`,
  },
  extensions: [
    {
      name: 'maths',
      level: 'inline',
      start: (source) => source.indexOf('$'),
      tokenizer(source) {
        const [raw, block, inline] = MATHS.exec(source) ?? [];
        return raw === undefined
          ? undefined
          : { type: 'maths', raw, text: block === undefined ? `\\(${inline}\\)` : `\\[${block}\\]` };
      },
      renderer: ({ text }) => escapeHtml(String(text)),
    },
  ],
});

/** Anki's "Notes in Plain Text", in its stock note types. The format carries no schedule. */
export function toAnkiText(cards: readonly CardRow[]): string {
  const notes = new Map<string, CardRow[]>();
  for (const card of cards) notes.set(card.guid, [...(notes.get(card.guid) ?? []), card]);
  const rows = [...notes.values()].flatMap((siblings) => rowsOf(siblings.toSorted((a, b) => a.template - b.template)));
  return HEADERS.map((header) => `#${header}\n`).join('') + stringify(rows, { delimiter: '\t', quoted_match: /^#/ });
}

/** One row if Anki would make exactly these cards from it, and otherwise a row for each card. */
function rowsOf(siblings: readonly CardRow[]): string[][] {
  const [first] = siblings;
  if (first && siblings.every(({ deck, tags }) => deck === first.deck && tags === first.tags)) {
    if (first.kind === 'reversed' && siblings.length === 2)
      return [row(first, first.guid, 'Basic (and reversed card)', sidesOf(first))];
    if (first.cloze_text !== null && clozeNumbers(parseCloze(first.cloze_text)).length === siblings.length)
      return [row(first, first.guid, 'Cloze', [toHtml(first.cloze_text), toHtml(first.cloze_extra ?? '')])];
  }
  return siblings.map((card) =>
    row(card, card.template === 0 ? card.guid : card.guid + TEMPLATE_MARK + card.template, 'Basic', sidesOf(card)),
  );
}

function row(card: CardRow, guid: string, noteType: string, [front, back]: readonly [string, string]): string[] {
  const tags = decodeTags(card.tags).map((tag) => tag.replaceAll(/\s+/g, '_'));
  // A reversed note would ask its notes as part of the question.
  const notes = card.notes !== null && !noteType.includes('reversed') ? `<br><br>${toHtml(card.notes)}` : '';
  return [guid, noteType, card.deck, asField(front), asField(back + notes), tags.join(' ')];
}

function sidesOf({ front, back, front_html: frontHtml, back_html: backHtml }: CardRow): [string, string] {
  return [frontHtml === null ? toHtml(front) : unmark(frontHtml), backHtml === null ? toHtml(back) : unmark(backHtml)];
}

function toHtml(text: string): string {
  const html = markdown.parse(text, { async: false }).trim();
  return html.lastIndexOf('<p>') === 0 && html.endsWith('</p>') ? html.slice('<p>'.length, -'</p>'.length) : html;
}

/** Back from the elements of a cleaned side to Anki's notation for sounds and maths. */
function unmark(html: string): string {
  return html
    .replaceAll(/<audio src="([^"]*)"><\/audio>/g, '[sound:$1]')
    .replaceAll(/<anki-mathjax>([^<]*)<\/anki-mathjax>/g, '\\($1\\)')
    .replaceAll(/<anki-mathjax block="true">([^<]*)<\/anki-mathjax>/g, '\\[$1\\]');
}

/** On one line, and with no first character that a spreadsheet would take for a formula. */
function asField(html: string): string {
  return html.replaceAll(/^[=+\-@]|[\t\r\n]/g, (character) => `&#${character.codePointAt(0)};`);
}
