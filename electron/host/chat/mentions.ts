import { homedir } from 'node:os';
import path from 'node:path';
import { expandPath, isInside, resolveLinks } from '#kit/disk.ts';
import { isRecord } from '#kit/tool/coerce.ts';
import { callsOf, type Conversation } from './conversation.ts';

const FULL_URL = /https?:\/\/[^\s"<>`\\]+/gi;
const ANY_WORD = /[^\s"'<>`([“‘]{4,2000}/g;
const PATH_START = /^$|[\s"'`([“‘:,]$/;
const PATH_END = /^\/?(?:$|[\s"'`)\]”’,;:!?]|\.(?:\s|$))/;

/**
 * Whether the user typed this address, or a result held it. An address that the model wrote first does not count
 * when a tool echoes it, or saving it in a note would be enough to send data out.
 */
export function isKnownUrl({ turns }: Conversation, url: string): boolean {
  const wanted = urlKey(url);
  const holds = (content: unknown, pattern: RegExp): boolean =>
    textsIn(content).some((text) => text.match(pattern)?.some((found) => readings(found).includes(wanted)));
  if (turns.some(({ request }) => holds(request, FULL_URL) || holds(request, ANY_WORD))) return true;
  const calls = turns.flatMap(callsOf);
  if (calls.some(({ state, writes, args }) => state === 'done' && !writes && urlKey(String(args.url)) === wanted))
    return true;
  for (const { args, writes, state, output } of calls) {
    if (holds(args, FULL_URL) || (writes && holds(args, ANY_WORD))) return false;
    if (state === 'done' && holds(JSON.parse(output), FULL_URL)) return true;
  }
  return false;
}

function textsIn(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return Array.isArray(content) || isRecord(content) ? Object.values(content).flatMap(textsIn) : [];
}

/** An address without what makes no difference to who receives what: the scheme, `www.`, the fragment. */
function urlKey(text: string): string {
  const full = /^https?:\/\//i.test(text.trim()) ? text : `https://${text.trim()}`;
  if (!URL.canParse(full)) return text;
  const { username, password, host, pathname, search } = new URL(full);
  return `${username}:${password}@${host.replace(/^www\./, '')}${pathname.replace(/\/$/, '')}${search}`;
}

/** Punctuation after an address may belong to it, to the sentence, or to a Markdown link. */
function readings(found: string): string[] {
  const unpunctuated = found.replace(/[.,;:!?'’”*]{1,5}$/, '');
  return [found, unpunctuated, unpunctuated.replace(/\)$/, ''), found.split(/[)\]]/)[0] ?? ''].map(urlKey);
}

/** Whether a path is, or lies inside, one that the user typed or one of `added`. A link that leads out does not. */
export function isKnownPath({ turns }: Conversation, given: string, added: readonly string[]): boolean {
  const file = expandPath(given);
  const isNamed = (spelling: string): boolean => turns.some(({ request }) => namesPath(request, spelling));
  if (/\w[./]|[./]\w/.test(given) && isNamed(given.replace(/\/$/, ''))) return true;
  const named = ancestry(file).filter((folder) => isNamed(folder) || isNamed(folder.replace(homedir(), '~')));
  try {
    return [...named, ...added].some((folder) => isInside(resolveLinks(folder), resolveLinks(file)));
  } catch {
    return false;
  }
}

/** A path and the folders above it. A lone `/` or `~` in a sentence is seldom a path, so those are left out. */
function ancestry(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file || file === homedir() ? [] : [file, ...ancestry(parent)];
}

function namesPath(request: string, spelling: string): boolean {
  const pieces = request.split(spelling);
  return pieces
    .slice(1)
    .some((after, index) => PATH_START.test(pieces[index]?.slice(-1) ?? '') && PATH_END.test(after));
}
