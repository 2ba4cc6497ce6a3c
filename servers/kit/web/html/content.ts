import type { PageFacts } from './facts.ts';
import { enclose, findCore, findTwins, findWrappers, widen } from './locate.ts';
import { collapse, measure } from './measure.ts';
import { assignRoles, isLandmark, type Role, type Roles } from './roles.ts';
import { isEntry, tidyArticle } from './tidy.ts';
import { type Element, tags } from './tree.ts';

/** Less prose than this is an introduction or a question, and what follows it belongs to the content. */
const SHORT_TEXT = 600;
const REFERENCE_SIGNS = tags('pre table dl');

/**
 * Finds the main content of a page and strips everything else from the tree. An article is cut close.
 * A thread keeps its replies and their authors, and a reference page its lists and links.
 */
export function mainContent(root: Element, facts: PageFacts): Element {
  measure(root);
  const roles = assignRoles(root);
  const headline = facts.headline ?? root.findAll(({ tag, size }) => tag === 'h1' && size > 20)[0];
  const wrappers = findWrappers(root, headline);
  const core = findCore(root, roles, wrappers, headline);
  const replies = root.findAll(
    (element) => (roles.get(element) === 'comments' || isAnswer(element)) && !wrappers.has(element),
  );

  if (isThread(core, replies, facts)) {
    strip(root, core, roles, ['furniture', 'hidden']);
    const kept = new Set(root.findAll(({ prose }) => prose > 0));
    const written = replies.filter((reply) => kept.has(reply));
    return [...written.slice(0, 1), ...written.slice(-1)].reduce(enclose, widen(core, 0.1));
  }
  strip(root, core, roles, ['furniture', 'hidden', 'comments', 'trimming']);
  const text = widen(core, facts.isArticle ? 0.4 : 0.2);
  const region = regionAround(text, headline, root);
  return isReference(text, region, facts) ? region : tidyArticle(text, core, headline);
}

function isThread(core: Element, replies: readonly Element[], facts: PageFacts): boolean {
  if (facts.isDiscussion) return true;
  const { lineage } = core;
  const all = new Set(replies);
  const outermost = replies.filter(({ parent }) => !parent?.lineage.some((above) => all.has(above)));
  const opening = core.prose - proseOf(outermost.filter((reply) => reply.lineage.includes(core)));
  if (opening < (facts.isArticle ? SHORT_TEXT / 4 : SHORT_TEXT * 2) && proseOf(outermost) > opening) return true;
  if (facts.isArticle) return false;
  if (replies.some((reply) => isAnswer(reply) || lineage.includes(reply))) return true;
  // Posts share one template, and each is signed.
  return lineage.some(
    (post) => post.parent && findTwins(core, post.parent).length > 0 && post.findAll(isSignature).length > 0,
  );
}

function proseOf(elements: readonly Element[]): number {
  return elements.reduce((sum, { prose }) => sum + prose, 0);
}

function isAnswer({ attributes, prose }: Element): boolean {
  return prose > 0 && /(?<!\S)answer(?!\S)/.test(attributes.class ?? '');
}

function isSignature({ tag, attributes }: Element): boolean {
  return tag === 'time' || /author|user|poster/i.test(attributes.class ?? '');
}

function strip(root: Element, core: Element, roles: Roles, unwanted: readonly Role[]): void {
  const spared = new Set(core.lineage);
  // When most of the text bears such a name ("subscriber-only"), the name does not mean what it seems to.
  const doubted = core.elements.filter((child) => roles.get(child) === 'furniture' && child.prose > child.size / 2);
  if (proseOf(doubted) > core.prose * 0.6) {
    for (const child of doubted) spared.add(child);
  }
  root.prune((element) => {
    const role = roles.get(element);
    if (role === undefined || spared.has(element) || !unwanted.includes(role)) return false;
    return role === 'hidden' || !isPartOfStatement(element);
  });
  measure(root);
}

/** A name or a date inside a sentence, a list entry or a table cannot go without changing what is said. */
function isPartOfStatement(element: Element): boolean {
  const { tag, parent } = element;
  if (tag === 'td' || tag === 'th') return parent?.elements.every(({ size }) => size < SHORT_TEXT / 2) ?? false;
  if (element.isBlock || tag === 'button' || !parent) return false;
  const around = parent.children.filter((node) => typeof node === 'string');
  return isEntry(parent) || (element.size < 60 && collapse(around.join(' ')).length > 20);
}

/** As far as the content could reach: the marked main area, or else what it shares with the headline. */
function regionAround(text: Element, headline: Element | undefined, root: Element): Element {
  const landmark = text.lineage.find(isLandmark);
  if (landmark) return landmark;
  const shared = headline ? enclose(text, headline) : text;
  return text.prose < SHORT_TEXT / 2 && shared.size < SHORT_TEXT ? root : shared;
}

function isReference(text: Element, region: Element, { isArticle }: PageFacts): boolean {
  const structured = region
    .findAll(({ tag }) => REFERENCE_SIGNS.has(tag))
    .filter((element) => element.tag === 'pre' || element.findAll(({ tag }) => tag === 'th' || tag === 'dt').length > 1)
    .reduce((size, element) => size + element.size, 0);
  if (isArticle) return structured > region.size / 4 || text.prose < SHORT_TEXT / 4;
  return structured > region.size / 20 || text.prose < SHORT_TEXT;
}
