import { parseJson } from '#kit/common/coerce.ts';
import { clip } from '#kit/common/wording.ts';
import type { CheckedCall } from '#kit/server/chat/check-call.ts';
import type { CallArguments } from '#kit/server/chat/guide.ts';
import { matchItems } from '#kit/server/chat/matching.ts';
import { callTool } from '../gateway.ts';
import { aboutMe } from './about-me.ts';
import { picturesOf } from './attachments/messages.ts';
import { clausesOf, gistOf } from './clauses.ts';
import { CHAT_ACTOR, type RunningTurn } from './context.ts';
import { type Ask, callsOf, type Conversation, inEnglish, isChange, newestAsk, recentAsks } from './conversation.ts';
import { coverageOf } from './coverage.ts';
import { idsIn } from './prompt/results.ts';
import type { ChatTool } from './toolbox.ts';

const MOST_SHOWN_IDS = 100;
const LONGEST_BACKGROUND = 200_000;
const REFERS_BACK = /\b(?:same|again|too|as well|another|those|these|them|then)\b/i;
const REFERS_TO_ROUTINE = /\b(?:usual|normal|regular|standard)\b/i;

/** The newest ids that a server's results have shown the model. */
export function shownIds({ turns }: Conversation, server: string): number[] {
  const results = turns
    .flatMap(callsOf)
    .filter((call) => call.server === server && call.state === 'done' && !call.undone);
  return [...new Set(results.toReversed().flatMap(({ output }) => idsIn(parseJson(output))))].slice(0, MOST_SHOWN_IDS);
}

/** Has the tool's server hold a call against the newest ask, of which `words` is the part that the call answers. */
export function checkCall(
  running: RunningTurn,
  tool: ChatTool,
  args: CallArguments,
  words: string,
): Promise<CheckedCall> {
  const { gateway, conversation, recorder } = running;
  const ask = newestAsk(recorder.turn);
  const request = inEnglish(ask);
  // The day of a clause that still awaits its own call is not this call's.
  const { leftOver } = coverageOf(ask, [...callsOf(ask), { tool: tool.name, args }], running.toolbox);
  const later =
    words === ''
      ? []
      : leftOver.filter((clause) => clausesOf(request).slice(1).includes(clause) && !words.includes(clause));
  const facts = REFERS_TO_ROUTINE.test(request) ? aboutMe(running.toolbox) : [];
  const evidence = {
    request: later.reduce((rest, clause) => rest.replace(clause, ''), gistOf(request)),
    words,
    background: clip([...facts, backgroundOf(conversation)].join('\n'), LONGEST_BACKGROUND),
    has_picture: conversation.turns.slice(-2).flatMap(picturesOf).length > 0,
    is_foreign: recorder.turn.isUntranslated,
    shown_ids: [...shownIds(conversation, tool.server), ...idsNamedInOriginal(ask)].map(String),
  };
  return callTool(
    gateway,
    tool.server,
    'check_call',
    { tool: tool.name, arguments: args, ...evidence },
    { actor: CHAT_ACTOR },
  );
}

/** An item whose title is in the user's own language is not named by the translation, but may well be meant. */
function idsNamedInOriginal({ request, english, mentions }: Ask): number[] {
  const items = mentions.flatMap(({ id, label }) => (id === undefined ? [] : { id, label }));
  return english === undefined ? [] : matchItems(request, items).map(({ id }) => id);
}

/**
 * The ask as typed, attached text, and this turn's results. The ask before counts, with its results, if it stored
 * nothing or if this one refers back to it.
 */
function backgroundOf(conversation: Conversation): string {
  const { turns } = conversation;
  const [ask, previous] = recentAsks(conversation);
  if (!ask) return '';
  const refersBack = REFERS_BACK.test(inEnglish(ask));
  const continued = previous && (refersBack || !callsOf(previous).some(isChange)) ? [previous] : [];
  const calls = [...turns.slice(-1), ...(refersBack ? continued : [])].flatMap(callsOf);
  return [
    ...(gistOf(inEnglish(ask)) === ask.request ? [] : [ask.request]),
    ...turns.flatMap(({ excerpts = [] }) => excerpts.map(({ text }) => text)),
    ...continued.flatMap(({ request, english = '', parts }) => [
      request,
      english,
      ...parts.flatMap((part) => (part.type === 'reply' ? part.text : [])),
    ]),
    ...calls.flatMap(({ writes, guest, state, output }) => ((!writes || guest) && state === 'done' ? output : [])),
  ].join('\n');
}
