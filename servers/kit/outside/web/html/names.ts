import { lettersOf } from '#kit/common/text/fold.ts';
import { type Element, isHeading } from './tree.ts';

/** Publishing systems put a post's topics and state among its classes, where any word may turn up. */
const DESCRIPTIVE_CLASS =
  /(?<!\S)(?:tag|category|topic|has|is|no|with|without|format|type|language)-\S*|(?<!\S)[^\s:[]*[:[]\S*/g;

/** Matches names that hold any of these words, each of which may be a pattern. */
export function anyWord(words: string): RegExp {
  return new RegExp(`(?:^| )(?:${words.trim().split(/\s+/).join('|')})(?= |$)`);
}

/** The words of an element's class and id, in lower case. */
export function namesOf(element: Element): string {
  const { class: classes = '', id = '', itemprop = '' } = element.attributes;
  if (classes === '' && id === '' && itemprop === '') return '';
  return `${classes.replaceAll(DESCRIPTIVE_CLASS, '')} ${isSubject(element, id) ? '' : id} ${itemprop}`
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replaceAll(/[^a-z]+/g, ' ')
    .trim();
}

/**
 * Docs make an id from a heading or a signature, so "cookies" or "navigation" there says what the text is about,
 * not what it is.
 */
function isSubject(element: Element, id: string): boolean {
  if (id === '' || /[.(]|^[^a-z]+$/.test(id) || element.tag === 'dt' || isHeading(element)) return true;
  // Wikis put the id on a span that holds the heading's words.
  if (element.parent && isHeading(element.parent) && element.size > element.parent.size / 2) return true;
  const opening = element.elements.slice(0, 3);
  if (opening.some((child) => child.attributes.href === `#${id}` && child.size <= 1)) return true;
  const heading = opening.find(isHeading);
  if (!heading) return false;
  if (heading.elements.some(({ attributes }) => attributes.href === `#${id}`)) return true;
  const [said, named] = [heading.text, id].map((text) => lettersOf(text).replace(/^\d+/, ''));
  return said === named && !/comment|repl(?:y|ies)/i.test(id);
}
