import { tokens } from '#kit/common/text/fold.ts';
import type { KindDetails } from '#kit/server/chat/guide.ts';
import type { ObjectSchema, PropertySchema } from '#kit/server/tool/arguments.ts';
import type { RunningTurn } from '../context.ts';
import { ANSWER, type Ask, callsOf, inEnglish, isChange, newestAsk, recentAsks, UNDO } from '../conversation.ts';
import { shownIds } from '../evidence.ts';
import { owesRead } from '../guards/false-claims.ts';
import { plainSchema } from '../guests/grammar.ts';
import { fitsQuiz } from '../quiz.ts';
import { asksForWeb, isOnlyQuestion, mayMeanUndo } from '../request.ts';
import { argumentNames, type ChatTool } from '../toolbox.ts';
import { changesToUndo } from '../undo.ts';
import { isInCatalogue } from './system.ts';

/** Ollama sizes the grammar's buffer from the schema's length, and a grammar that outgrows it crashes the runner. */
const PADDING_FACTOR = 3;
const SPEAKS_OF_NOTES = /\b(?:notes?|noted|saved?|wr[io]te|knowledge)\b/i;
const NO_ARGUMENTS = { type: 'object', properties: {} };

/** The JSON schema of the model's next decision: a list of the calls that can be right at this point, and no others. */
export function decisionFormat(running: RunningTurn): object {
  const { toolbox, conversation, recorder } = running;
  const mustRead = owesRead(conversation);
  const choices = [...toolbox.values()].flatMap((tool): [string, object][] => {
    const schema = isAllowed(running, tool, mustRead) && argumentsSchema(running, tool);
    return schema ? [[tool.name, schema]] : [];
  });
  const offered = new Set(conversation.turns.flatMap(({ guestTools = [] }) => guestTools.map(({ name }) => name)));
  for (const [name, { inputSchema }] of running.guestTools)
    if (offered.has(name)) choices.push([name, plainSchema(inputSchema)]);
  const mayUndo = recorder.turn.isUntranslated || mayMeanUndo(inEnglish(recorder.turn));
  if (mayUndo && callsOf(recorder.turn).length === 0 && changesToUndo(conversation).length > 0)
    choices.push([UNDO, NO_ARGUMENTS]);
  if (choices.length === 0 || !mustRead) choices.push([ANSWER, NO_ARGUMENTS]);

  const anyOf = choices.map(([name, schema]) => ({ type: 'object', properties: { [name]: schema }, required: [name] }));
  const description = ' '.repeat(PADDING_FACTOR * JSON.stringify(anyOf).length);
  return { type: 'array', minItems: 1, items: { anyOf }, description };
}

function isAllowed(running: RunningTurn, tool: ChatTool, mustRead: boolean): boolean {
  const { conversation, recorder } = running;
  const ask = newestAsk(recorder.turn);
  const request = inEnglish(ask);
  const isExtra = !isInCatalogue(running, tool);
  if (isExtra && !conversation.turns.some((turn) => turn.extraTools?.includes(tool.name))) return false;
  // The answer to a question such as “rename it to what?” has its ground in the ask before.
  const previous = recentAsks(conversation)
    .slice(1, 2)
    .filter((each) => !callsOf(each).some(isChange) || callsOf(each).some((call) => call.tool === tool.name));
  const isUnfit = [ask, ...previous].every(({ unfitTools }) => unfitTools.includes(tool.name));
  if (isUnfit || (ask.isAmendment && tool.effect === 'create') || !fitsQuiz(conversation, tool.name)) return false;
  if (tool.annotations.openWorldHint) return asksForWeb(request) || !mustRead;
  if (mustRead && !isExtra && !mayReadFirst(running, ask, tool)) return false;
  return tool.effect === 'read' || !isOnlyQuestion(request);
}

/** Left to choose, a small model filters a list down to nothing, or looks for tasks among the notes. */
function mayReadFirst({ toolbox }: RunningTurn, ask: Ask, tool: ChatTool): boolean {
  if (ask.cues.length > 0) return ask.cues.some((cue) => cue.tool === tool.name);
  const said = tokens(inEnglish(ask));
  const speaksOf = ({ guide }: ChatTool): boolean => guide.kinds.some(({ noun }) => said.includes(`${noun}s`));
  return speaksOf(tool) || SPEAKS_OF_NOTES.test(inEnglish(ask)) || ![...toolbox.values()].some(speaksOf);
}

/** Nothing if the tool needs an item and none has been named or shown. */
function argumentsSchema(running: RunningTurn, tool: ChatTool): object | undefined {
  const required = new Set(tool.inputSchema.required);
  const properties: Record<string, object> = {};
  for (const name of argumentNames(tool)) {
    const schema = tool.inputSchema.properties[name];
    const kind = tool.guide.kinds.find((each) => each.arguments.includes(name));
    if (kind?.neededBy.includes(tool.name)) required.add(name);
    // A new item may go into a project or deck that the same decision creates.
    const isOpen =
      kind?.by === 'label' && (!required.has(name) || (tool.effect === 'create' && !kind.neededBy.includes(tool.name)));
    const values = kind && !isOpen ? knownValues(running, tool, kind) : undefined;
    if (values?.length === 0 && required.has(name)) return undefined;
    if (!schema || values?.length === 0) continue;
    const oneOf = values && { enum: values };
    properties[name] =
      oneOf && schema.type === 'array' ? { type: 'array', items: oneOf } : (oneOf ?? valueSchema(schema));
  }
  return { type: 'object', properties, required: [...required] };
}

/** The ids or names that an argument may take. Nothing means any. */
function knownValues(
  { conversation, recorder }: RunningTurn,
  { server }: ChatTool,
  { noun, by }: KindDetails,
): unknown[] | undefined {
  const request = inEnglish(newestAsk(recorder.turn));
  const mentions = recentAsks(conversation)
    .flatMap((ask) => ask.mentions)
    .filter(({ kind }) => kind === noun);
  if (by === 'label') {
    const hasUsedServer = conversation.turns.flatMap(callsOf).some((call) => call.server === server);
    if (hasUsedServer || tokens(request).some((word) => word.startsWith(noun))) return undefined;
    return [...new Set(mentions.map(({ label }) => label))];
  }
  const typed = [...request.matchAll(new RegExp(String.raw`(?:#|\b(?:${noun}|id) )(\d{1,9})\b`, 'gi'))];
  const ids = [...typed.map(([, id]) => Number(id)), ...mentions.flatMap(({ id }) => id ?? [])];
  return [...new Set([...ids, ...shownIds(conversation, server)])];
}

/** Only what a grammar needs. A number becomes text, so that the model copies "160 lb" and the server converts it. */
function valueSchema(schema: PropertySchema | ObjectSchema): object {
  if ('properties' in schema) {
    const properties = Object.entries(schema.properties).map(([name, each]) => [name, valueSchema(each)] as const);
    return { type: 'object', properties: Object.fromEntries(properties), required: schema.required };
  }
  if (schema.enum) return { enum: schema.enum };
  if (schema.items) return { type: 'array', items: valueSchema(schema.items) };
  return { type: schema.type === 'number' || schema.type === 'integer' ? 'string' : schema.type };
}
