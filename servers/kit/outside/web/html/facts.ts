import { lettersOf } from '#kit/common/text/fold.ts';
import { collapse } from './measure.ts';
import { type Document, type Element, isHeading } from './tree.ts';

const LONGEST_TITLE = 500;
/** The paths at which forums, trackers and question sites show one thread, by its number. */
const THREAD_ADDRESS =
  /\/(?:questions?|issues?|pull|merge_requests|discussions?|tickets?|bugs?|threads?|topic|t)\/(?:[^/]+[/.])?\d+(?:[/-]|$)|\/(?:viewtopic|showthread|show_bug|bugreport)\.\w+$|\/comments\/\w+\/./;

/** What a page says about itself. */
export interface PageFacts {
  readonly title: string;
  /** The heading that repeats the title. */
  readonly headline: Element | undefined;
  readonly base: string | undefined;
  /** Where a `meta` refresh sends the reader. One that waits over ten seconds only ends a session. */
  readonly forwardsTo: string | undefined;
  readonly isArticle: boolean;
  readonly isDiscussion: boolean;
  readonly hasScripts: boolean;
  /** It has an empty place for an app to start in, or asks readers without JavaScript to turn it on. */
  readonly expectsScripts: boolean;
  readonly asksForPassword: boolean;
}

export function readFacts({ root, unseen }: Document, url: URL): PageFacts {
  const first = (tag: string): Element | undefined => unseen.find((element) => element.tag === tag);
  const meta = (name: string): string =>
    unseen.find(({ attributes }) => (attributes.property ?? attributes.name) === name)?.attributes.content ?? '';
  const headings = root.findAll((element) => isHeading(element) && element.tag <= 'h2').slice(0, 50);
  const opening = headings[0]?.tag === 'h1' ? headings[0].text : '';
  const titles = [first('title')?.text, meta('og:title'), opening]
    .map((title) => collapse(title ?? '').slice(0, LONGEST_TITLE))
    .filter((title) => title !== '');
  const types = [
    ...unseen.filter(({ attributes }) => attributes.type === 'application/ld+json').map(({ text }) => text),
    ...root.findAll(({ attributes }) => 'itemtype' in attributes).map(({ attributes }) => `${attributes.itemtype}"`),
  ].join(' ');
  const refresh = unseen.find(
    ({ attributes, parent }) => attributes['http-equiv']?.toLowerCase() === 'refresh' && parent?.tag !== 'noscript',
  );
  return {
    title: titles[0] ?? '',
    headline: findHeadline(headings, titles.slice(0, 2).join(' ')),
    base: first('base')?.attributes.href,
    forwardsTo: /^\s*(?:10|\d)(?:\.\d*)?[\s;,]+url\s*=\s*['"]?([^'"]+)/i.exec(refresh?.attributes.content ?? '')?.[1],
    isArticle: meta('og:type') === 'article' || /(?:Article|BlogPosting)"/.test(types),
    isDiscussion: /["/](?:QAPage|DiscussionForumPosting)"/.test(types) || THREAD_ADDRESS.test(url.pathname),
    hasScripts: first('script') !== undefined,
    expectsScripts: root.findAll(waitsForScript).length > 0,
    asksForPassword: unseen.some(({ attributes }) => attributes.type?.toLowerCase() === 'password'),
  };
}

function waitsForScript(element: Element): boolean {
  if (element.tag === 'noscript') return /javascript/i.test(element.text);
  const isMount = element.tag === 'app-root' || /^(?:root|app|__next|__nuxt)$/.test(element.attributes.id ?? '');
  return isMount && element.elements.length === 0;
}

/** The longest heading found in the title, since the site's name is in there too. */
function findHeadline(headings: readonly Element[], title: string): Element | undefined {
  const wanted = lettersOf(title);
  return headings
    .map((heading) => ({ heading, letters: lettersOf(heading.text) }))
    .filter(({ letters }) => letters !== '' && wanted.includes(letters))
    .toSorted((a, b) => b.letters.length - a.letters.length)[0]?.heading;
}
