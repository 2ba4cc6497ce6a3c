import { type CsvRecord, readHeadings, readRecords, readTable } from '#kit/csv.ts';
import { UserError } from '#kit/errors.ts';
import { limits } from '#kit/tool/field.ts';
import { formatCount, nameKey, quote } from '#kit/wording.ts';
import { encodeTags } from '../cards.ts';
import { cardsFrom, newGuid } from '../notes.ts';
import type { IncomingMedia } from './incoming-media.ts';
import { type Incoming, unseen } from './incoming.ts';

const COLUMNS = {
  front: ['question', 'questions', 'term', 'prompt', 'word', 'side a', 'side 1', 'text', 'q'],
  back: ['answer', 'answers', 'definition', 'meaning', 'translation', 'side b', 'side 2', 'back extra', 'a'],
  deck: ['deck name'],
  tags: ['tag', 'labels'],
  notes: ['note', 'extra', 'comment', 'comments', 'example'],
} as const;

const LANGUAGES = 'ar cs da de el en es fa fi fr he hi hu id it ja ko la nl no pl pt ro ru sv th tr uk vi zh'.split(
  ' ',
);

interface CardLine {
  readonly line: number;
  readonly cells: Readonly<Record<keyof typeof COLUMNS, string>>;
}

export function hasCardHeadings(text: string): boolean {
  const { front, back } = readHeadings(text, COLUMNS);
  return front !== undefined && back !== undefined;
}

/** "Text,Tags": a front beside a column that cannot be its back. */
function hasClozeHeadings(text: string): boolean {
  const { front, tags, deck } = readHeadings(text, COLUMNS);
  if (front === undefined || (tags ?? deck) === undefined) return false;
  return [tags, deck].includes(readRecords(text)[0]?.cells[1]?.trim());
}

/** Reads a CSV or TSV file by its headings or, if it has none, as front, back and notes. */
export async function readCardTable(
  text: string,
  deck: string,
  media: IncomingMedia,
  incoming: Incoming,
): Promise<void> {
  const table = hasCardHeadings(text) || hasClozeHeadings(text) ? readTable(text, COLUMNS) : undefined;
  for (const misfit of table?.leftOut ?? []) incoming.leftOut.push(misfit);
  await incoming.readEach<CardLine>(
    table?.rows ?? byPosition(readRecords(text), incoming),
    ({ cells }) => {
      if (cells.front === '') throw new UserError('It has no front.');
      if (Object.values(cells).some((cell) => cell.length > limits.content))
        throw new UserError(`A cell is longer than the limit of ${formatCount(limits.content)} characters.`);
      const shared = {
        guid: newGuid(),
        anonymous: true,
        deck: cells.deck || deck,
        tags: encodeTags(splitTags(cells.tags)),
        notes: cells.notes || null,
        ...unseen(incoming.context.today),
      };
      return cardsFrom({ front: media.relink(cells.front), back: media.relink(cells.back) }).map((card) => ({
        ...shared,
        ...card,
      }));
    },
    ({ line, cells }) => `Line ${line}: ${quote(cells.front || cells.back)}`,
  );
}

function splitTags(cell: string): string[] {
  return cell
    .split(/[,;]/.test(cell) ? /[,;]/ : /\s/)
    .map((tag) => tag.trim())
    .filter(Boolean);
}

function byPosition(records: readonly CsvRecord[], incoming: Incoming): CardLine[] {
  const width = commonestWidth(records);
  return records.flatMap(({ line, cells: raw }, index) => {
    const cells = raw.map((cell) => cell.replaceAll(/\r\n?/g, '\n').trim());
    const [front = '', back = '', ...rest] = cells;
    const reason =
      (index === 0 && isHeading(front) && isHeading(back) && 'It was taken for a header.') ||
      (cells.slice(width).some(Boolean) &&
        `It has ${cells.length} cells, and most rows have ${width}. Put quotation marks around text that holds the separator.`);
    if (!reason) return [{ line, cells: { front, back, notes: rest.filter(Boolean).join('\n'), deck: '', tags: '' } }];
    incoming.leftOut.push({ item: `Line ${line}: ${quote(cells.join(', '))}`, reason });
    return [];
  });
}

function commonestWidth(records: readonly CsvRecord[]): number {
  const rows = new Map<number, number>();
  for (const { cells } of records) rows.set(cells.length, (rows.get(cells.length) ?? 0) + 1);
  return Math.max([...rows].toSorted((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0, 2);
}

/** Word lists are often headed by their languages: "Spanish,English". */
function isHeading(cell: string): boolean {
  const languages = new Intl.DisplayNames('en', { type: 'language' });
  const known = [...Object.entries(COLUMNS).flat(2), ...LANGUAGES.map((code) => languages.of(code) ?? code)];
  return known.some((name) => nameKey(name) === nameKey(cell));
}
