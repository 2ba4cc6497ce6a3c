import { cite, type LaidOutText } from '#kit/common/text/layout.ts';
import { bestPassages, type Passage, spreadPassages } from '#kit/common/text/sections.ts';
import { count, quote } from '#kit/common/wording.ts';
import { keyTerms, tellingTerms } from '#kit/server/chat/matching.ts';
import { gistOf } from '../clauses.ts';
import type { Conversation } from '../conversation.ts';
import type { Attachment, Excerpt } from './attachment.ts';

/** So many characters of a message's files are read whole, or as an overview. A question gets half of that. */
const MOST_CHARACTERS = 6000;
const PASSAGE_SIZE = 1000;
/** Words that ask for something to be done with a file, and say nothing of what to look for in it. */
const ABOUT_THE_FILE = new Set(
  keyTerms(`summarise summarize summary overview gist tldr outline main key point idea explain describe tell say give short
    brief briefly please file document doc pdf paper text attachment attached flashcard flash quiz create generate
    one two three four five six ten few some sentence bullet now whole`),
);
const ASKS_FOR_WHOLE = /\b(?:summar\w+|overview|outline|gist|(?:make|create|generate)\b.{0,30}cards)\b/i;
const PAGE_NAMED = /\b(?:page|p\.|seite|página|pagina) ?(\d{1,4})\b/gi;

/**
 * The parts of the conversation's documents that the newest request needs, and that the model has not yet seen.
 * A document from an earlier message is quoted only where a passage plainly fits.
 */
export function excerptsFor({ turns }: Conversation): Excerpt[] {
  const newest = turns.at(-1);
  const documents = turns.flatMap(({ attachments = [] }) => attachments).filter(({ document }) => document);
  const fresh = documents.filter((each) => newest?.attachments?.includes(each));
  const freshLength = fresh.reduce((length, { document }) => length + (document?.text.length ?? 0), 0);
  const room = freshLength <= MOST_CHARACTERS ? MOST_CHARACTERS : MOST_CHARACTERS / fresh.length;
  const seen = turns.flatMap(({ excerpts = [] }) => excerpts);
  const request = gistOf(newest?.request ?? '');
  return documents.flatMap((attachment) => {
    const { name, document } = attachment;
    if (!document) return [];
    const isSeen = ({ start, text }: Passage): boolean =>
      seen.some((each) => each.name === name && each.start <= start && each.text.includes(text));
    const isFresh = fresh.includes(attachment);
    const isMeant = isFresh || (fresh.length === 0 && attachment === documents.at(-1) && asksForWhole(request));
    return (isMeant ? firstReading(document, request, room) : laterReading(document, request))
      .filter((passage) => isFresh || !isSeen(passage))
      .toSorted((a, b) => a.start - b.start)
      .map(({ start, text, page, heading }) => ({ name, start, text, page, heading }));
  });
}

/** As in "now summarise it", which names nothing to search for. */
function asksForWhole(request: string): boolean {
  return ASKS_FOR_WHOLE.test(request) && subjectOf(request).length === 0;
}

function firstReading(document: LaidOutText, request: string, room: number): Passage[] {
  if (document.text.length <= room) return pagesOf(document);
  const limit = Math.max(1, Math.floor(room / PASSAGE_SIZE));
  const asked = answering(document, request, Math.ceil(limit / 2));
  return asked.length > 0 ? asked : spreadPassages(document, { limit, size: PASSAGE_SIZE });
}

function laterReading(document: LaidOutText, request: string): Passage[] {
  const wanted = subjectOf(request);
  const fits = ({ text, heading = '' }: Passage): boolean => {
    const held = keyTerms(`${heading} ${text}`);
    return wanted.filter((term) => held.includes(term)).length * 2 >= wanted.length;
  };
  const found = answering(document, request, MOST_CHARACTERS / PASSAGE_SIZE / 2);
  return request.match(PAGE_NAMED) ? found : found.filter(fits);
}

/** The pages that a request names, or else the passages that best fit what it asks about. */
function answering(document: LaidOutText, request: string, limit: number): Passage[] {
  const named = [...request.matchAll(PAGE_NAMED)].map(([, page]) => Number(page));
  const pages = pagesOf(document).filter(({ page = 0 }) => named.includes(page));
  if (pages.length > 0) return pages.slice(0, limit);
  return subjectOf(request).length === 0 ? [] : bestPassages(document, request, { limit, size: PASSAGE_SIZE });
}

function subjectOf(request: string): string[] {
  return tellingTerms(request).filter((term) => !ABOUT_THE_FILE.has(term) && !/^\d{1,2}$/.test(term));
}

function pagesOf({ text, layout }: LaidOutText): Passage[] {
  const { pageStarts = [0] } = layout;
  return pageStarts
    .map((start, index) => ({
      start,
      page: cite(layout, start).page,
      text: text.slice(start, pageStarts[index + 1]).trim(),
    }))
    .filter((page) => page.text !== '');
}

/** Says what the model was shown of a document, which holds whatever its answer cites. */
export function describeReading({ name, document }: Attachment, excerpts: readonly Excerpt[]): string | undefined {
  const own = excerpts.filter((each) => each.name === name);
  if (!document || own.length === 0) return undefined;
  if (pagesOf(document).every((page) => own.some(({ text }) => text === page.text)))
    return `Read all of ${quote(name)}.`;
  const pages = [...new Set(own.flatMap(({ page }) => page ?? []))].map(String);
  const where =
    pages.length === 0
      ? ''
      : `, on ${pages.length === 1 ? 'page' : 'pages'} ${new Intl.ListFormat('en-GB').format(pages)}`;
  return `Read ${count(own.length, 'passage')} of ${quote(name)}${where}.`;
}
