import { isRecord } from '#kit/common/coerce.ts';
import { rank } from '#kit/common/text/rank.ts';
import { clip } from '#kit/common/wording.ts';
import { keyTerms, tellingTerms } from '#kit/server/chat/matching.ts';
import { gistOf } from '../clauses.ts';
import type { Chat } from '../context.ts';
import { callsOf, type Conversation, type Turn } from '../conversation.ts';
import type { GuestChatTool } from './tools.ts';

const MOST_GUESSED = 3;
const MOST_OF_NAMED_SERVER = 6;
const LONGEST_PURPOSE = 160;
const LONGEST_HINT = 70;
const LEAST_HITS = 2;

const OWN_WORDS = keyTerms('remind remember log quiz todo note knowledge research');
const NAMELESS = new Set(keyTerms('mcp server tool api com org net io app local'));
const FILE_PATH = /(?:^|[\s"'“])~?\/\S*\.\w{1,5}\b/;
const FOLDER = /(?:^|[\s"'“])~?\/\w|\bfolders?\b/i;
/** A server may be called "time" or "memory", so its name counts only where it is used as one. */
const AS_A_NAME =
  /\b(?:in|on|with|from|via|using|use|ask) (?=(?:my |the )?([\w.-]+(?: \w+)?))|([\w.-]{1,60})(?: server\b|: )/gi;

type Entry = readonly [name: string, tool: GuestChatTool];

/**
 * The other servers' tools to show beside a request. None stands in the system message, so that they cost an everyday
 * request nothing. One is shown if the request names its server, follows a call to that server, or fits it by its words.
 */
export function offerGuestTools(chat: Chat, { turns }: Conversation, request: string): NonNullable<Turn['guestTools']> {
  if (chat.guestTools.size === 0) return [];
  const query = inToolWords(gistOf(request));
  const own = ownVocabulary(chat);
  const isOwnBusiness = keyTerms(query).some((term) => own.subjects.has(term));
  const isTheirs = (term: string): boolean => !own.names.has(term) && !/^\d/.test(term);
  const [said, telling] = [keyTerms(query).filter(isTheirs), tellingTerms(query).filter(isTheirs)];
  const lastUsed = new Set(
    turns
      .slice(-2)
      .flatMap(callsOf)
      .map(({ guest }) => guest),
  );

  const all = [...chat.guestTools];
  const named = all.filter(([, { guest }]) => namesServer(request, guest));
  const guessed = isOwnBusiness
    ? []
    : all.filter(([name, tool]) => lastUsed.has(tool.guest) || fits(name, tool, said, telling));
  const chosen =
    named.length > 0
      ? [...new Set([...bestFirst(query, named), ...named])].slice(0, MOST_OF_NAMED_SERVER)
      : bestFirst(query, guessed).slice(0, MOST_GUESSED);
  return chosen.map(([name, tool]) => ({ name, line: lineFor(name, tool) }));
}

/** People give a path or say "folder", where tools speak of files and directories. */
function inToolWords(request: string): string {
  if (FILE_PATH.test(request)) return `${request} file contents`;
  return FOLDER.test(request) ? `${request} directory` : request;
}

function namesServer(request: string, guest: string): boolean {
  const wanted = keyTerms(guest.replaceAll(/[\W_]+/g, ' ')).filter((term) => !NAMELESS.has(term));
  const asNames = [...gistOf(request).matchAll(AS_A_NAME)];
  return (
    wanted.length > 0 &&
    asNames.some(([, after, before]) => wanted.every((term) => keyTerms(after ?? before ?? '').includes(term)))
  );
}

/** The words that mark a request as one for Perch's own tools, and those in the names of these tools. */
function ownVocabulary({ toolbox }: Chat): Record<'subjects' | 'names', ReadonlySet<string>> {
  const nouns = [...toolbox.values()].flatMap(({ guide }) => guide.kinds.map(({ noun }) => noun));
  return {
    subjects: new Set([...OWN_WORDS, ...keyTerms(nouns.join(' '))]),
    names: new Set(keyTerms([...toolbox.keys()].join(' ').replaceAll('_', ' '))),
  };
}

/** A word counts once for the name and once for the description. One hit is enough only in a very short request. */
function fits(
  name: string,
  { description }: GuestChatTool,
  said: readonly string[],
  telling: readonly string[],
): boolean {
  const named = keyTerms(spaced(name));
  const described = [...named, ...keyTerms(purposeOf(description))];
  const hits =
    said.filter((term) => named.includes(term)).length + telling.filter((term) => described.includes(term)).length;
  return hits >= (telling.length > 1 ? LEAST_HITS : 1);
}

function bestFirst(query: string, entries: readonly Entry[]): Entry[] {
  return rank(
    query,
    entries,
    ([name, { description }]) => `${spaced(name)} ${spaced(name)} ${purposeOf(description)}`,
  ).map(({ item }) => item);
}

function spaced(name: string): string {
  return name.replaceAll(/_|(?<=[a-z])(?=[A-Z])/g, ' ');
}

function purposeOf(description: string): string {
  return clip(
    description
      .replaceAll(/\s+/g, ' ')
      .split(/(?<=\.) /, 1)
      .join(),
    LONGEST_PURPOSE,
  );
}

/** No example shows the model how to fill these arguments, so the required ones keep the start of their descriptions. */
function lineFor(name: string, { guest, description, inputSchema: { properties, required } }: GuestChatTool): string {
  const args = Object.entries(properties).map(([argument, schema]) => {
    const hint = required.includes(argument) && isRecord(schema) && schema.description;
    return typeof hint === 'string' ? `${argument}: ${clip(hint.replaceAll(/\s+/g, ' '), LONGEST_HINT)}` : argument;
  });
  return `${name}(${args.join(', ')}): ${purposeOf(description)} [${guest}]`;
}
