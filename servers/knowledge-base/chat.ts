import { words as wordsOf } from '#kit/common/text/words.ts';
import type { ChatGuide, Item } from '#kit/server/chat/guide.ts';
import { keyTerms, tellingTerms } from '#kit/server/chat/matching.ts';
import { ABOUT_ME, readFacts, tagForFact } from './about-me.ts';
import { readEntry } from './entries.ts';
import { matchLoosely } from './search/keywords.ts';
import { parseQuery } from './search/query.ts';

const KEEPS_A_FACT =
  /(?:\b(?:note to self|(?<!never |n['’]t )remember(?! to\b)|for (?:future )?reference|keep in mind|note that|fyi)\b|^(?:note|idea)\b(?! (?:to|for|on|in)\b)[^:]{0,20}:)(?!.*\b(?:need to|tomorrow)\b)/i;
/** A plain statement is about no entry. Shown one, a small model would write the statement over it. */
const MEANS_AN_ENTRY =
  /\?|\b(?:what|whats|where|when|which|who|how|find|show|read|notes?|snippet|entry|tag|update|change|edit|fix|correct|rename|append|add to|now|actually|delete|remove|forget)\b/i;
const MOST_CANDIDATES = 5;
const TEXT_COMPARED = 2000;

/** Among thousands of notes, one shared word means nothing. An entry must have half of the request, or its title be there or be called “my …”. */
function isAbout({ label, text }: Item, words: string): boolean {
  const [said, title, held] = [keyTerms(words), keyTerms(label), keyTerms(`${label} ${text}`)];
  const shared = said.filter((term) => held.includes(term));
  const owned = tellingTerms(words.match(/(?<=\bmy )\w+/gi)?.join(' ') ?? '');
  return (
    owned.some((term) => title.includes(term)) ||
    shared.length * 2 >= said.length ||
    title.filter((term) => said.includes(term)).length * 3 >= title.length * 2
  );
}

export const guide: ChatGuide = {
  examples: [
    ['remember my locker code is 7731', [{ save_snippet: { content: 'My locker code is 7731.' } }]],
    ['Tom’s shoe size is 44, tag it gifts', [{ save_snippet: { content: 'Tom’s shoe size is 44.', tags: ['gifts'] } }]],
    ['the hall paint is Dove Grey', [{ save_snippet: { content: 'The hall paint is Dove Grey.' } }]],
    ['note that I’m left-handed', [{ save_snippet: { content: 'I am left-handed.', tags: [ABOUT_ME] } }]],
    ['what was the locker code?', [{ search_kb: { query: 'locker code' } }], 'snippet 65 “Locker”'],
    [
      'add that the locker is upstairs',
      [{ update_snippet: { snippet_id: 65, append: 'It is upstairs.' } }],
      'snippet 65 “Locker”',
    ],
    ['¿dónde guardé el pasaporte?', [{ search_kb: { query: 'pasaporte' } }]],
  ],
  items: {
    snippet: {
      arguments: ['snippet_id'],
      by: 'id',
      // By keywords alone: a search by meaning would load a second model for every message.
      find: (words, store) =>
        store.read(({ db }) => {
          const query = parseQuery(wordsOf(words).join(' ').toLowerCase());
          if (query.loose.length === 0 || !MEANS_AN_ENTRY.test(words)) return [];
          return matchLoosely(db, query, { depth: MOST_CANDIDATES })
            .best.slice(0, MOST_CANDIDATES)
            .map(({ id }) => readEntry(db, id))
            .map(({ id, title, content, tags }) => ({
              id,
              label: title,
              text: content.slice(0, TEXT_COMPARED),
              lists: { tags },
            }))
            .filter((item) => isAbout(item, words));
        }),
      lookUp: (question) => ({ search_kb: { query: question, limit: 3 } }),
    },
  },
  folders: (store) => store.read(({ db }) => db.values<string>('SELECT path FROM folders')),
  cue: (clause, { isQuestion }) => (!isQuestion && KEEPS_A_FACT.test(clause) ? 'save_snippet' : undefined),
  onlyFor: { rename_tag: /renam|merge|change|replace|everywhere|instead/i },
  appending: { replaces: 'content', adds: 'append' },
  quoted: ['tag'],
  aboutMe: (store) =>
    store.read(({ db }) =>
      readFacts(db).flatMap(({ entry, isKnown }) => (isKnown ? entry.content.replaceAll(/\s+/g, ' ').trim() : [])),
    ),
  readers: { tags: (words) => Promise.resolve(tagForFact(words)) },
  seldom: ['content_chars', 'source_url', 'source_path', 'source_type', 'recursive', 'page'],
};
