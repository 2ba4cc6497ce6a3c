import { unescape } from 'node:querystring';
import { textsIn } from '#kit/common/coerce.ts';
import { lettersOf } from '#kit/common/text/fold.ts';
import { type Call, callsOf, type Conversation } from '../conversation.ts';
import type { Toolbox } from '../toolbox.ts';

const FULL_URL = /https?:\/\/[^\s"<>`\\]+/gi;
const ANY_WORD = /[^\s"'<>`([“‘]{4,2000}/g;
const JSON_ESCAPE = /\\(?:u([\da-fA-F]{4})|[bfnrt])/g;

/**
 * Whether the user typed this address, or a result from outside held it. Stored data does not count, since a model
 * may have written it in another conversation. Nor does an address that the model wrote and a page echoed.
 */
export function isKnownUrl({ turns }: Conversation, toolbox: Toolbox, url: string): boolean {
  const wanted = urlKey(url);
  const spellings = (content: unknown, pattern: RegExp): string[] =>
    textsIn(content)
      .flatMap((text) => text.match(pattern)?.flatMap(readings) ?? [])
      .filter((found) => urlKey(found) === wanted);
  if (turns.some(({ request }) => [FULL_URL, ANY_WORD].some((pattern) => spellings(request, pattern).length > 0)))
    return true;

  const calls = turns.flatMap(callsOf);
  return calls.some((call, index) => {
    if (call.state !== 'done' || !toolbox.get(call.tool)?.annotations.openWorldHint) return false;
    if (call.opened?.some((address) => urlKey(address) === wanted)) return true;
    const earlier = calls.slice(0, index + 1);
    return spellings(JSON.parse(call.output), FULL_URL).some(
      (found) =>
        !earlier.some((each) => spells(each, found) || (each.writes && spellings(each.args, ANY_WORD).length > 0)),
    );
  });
}

/** Whether a call's arguments hold an address, which a tool may have clipped, lower-cased or unescaped since. */
function spells(call: Call, found: string): boolean {
  // A page may link to the folder above it. Only the fragment of an address that was opened is the model's own.
  const own = textsIn(call.args).map((text) =>
    call.opened?.includes(text.trim()) ? text.replace(/^[^#]*/, '') : text,
  );
  // A write may add the scheme, whereas a search for "python.org" does find https://python.org.
  const address = unescapedLetters(call.writes ? found.replace(/^\w+:/, '') : found);
  return own.some((text) => unescapedLetters(text).includes(address));
}

function unescapedLetters(text: string): string {
  const unescaped = text.replaceAll(JSON_ESCAPE, (_escape, code?: string) =>
    code === undefined ? '' : String.fromCharCode(Number.parseInt(code, 16)),
  );
  return lettersOf(unescape(unescaped).normalize('NFKD'));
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
  return [found, unpunctuated, unpunctuated.replace(/\)$/, ''), found.split(/[)\]]/)[0] ?? ''];
}
