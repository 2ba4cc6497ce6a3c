import { isRecord, parseJson } from '#kit/common/coerce.ts';
import { keyTerms } from '#kit/server/chat/matching.ts';
import { clausesOf, subjectOf } from './clauses.ts';
import { type Ask, type Call, callsOf, type Findings, inEnglish, isChange, type Wording } from './conversation.ts';
import { isQuestion } from './request.ts';
import { argumentNames, argumentTermsOf, type ChatTool, type Toolbox } from './toolbox.ts';

const CORRECTING = keyTerms(
  'hm hmm um er ah lol nah mean meant rather better instead like wrong typo btw way nonsense',
);
const CORRECTS =
  /^\W*(?:(?:hm+|um|er|ah|oh|lol|and)\W+)*(?:no|nah|nope|sorry|oops|wait|actually|about|around|roughly|rather|better|i meant?|make|it|its|that)\b|\b(?:not|typo|instead|actually|it was|it were|there were)\b/i;
const ADDS_TO_IT =
  /\b(?:add|put|include)\b(?!.*task).*\b(?:in there|(?:to|in) (?:it|that|the same)(?: note)?\b(?! \w+ing))/i;
const ASKS_FOR_ANOTHER = /\b(?:too|also|as well|again|another|same|more(?! like))\b/i;
const GIVES_DETAIL = /\d|\w+day\b|\b(?:tomorrow|week|month|urgent|priority)\b/i;

/**
 * "No, Wednesday" puts right what was just stored, where a small model would store a second one. So such an ask may
 * create nothing, and the tool that changes the item is its cue.
 */
export function readAmendment(
  wording: Wording,
  { cues }: Findings,
  previous: Ask | undefined,
  toolbox: Toolbox,
): Partial<Findings> {
  const request = inEnglish(wording);
  const last = previous && callsOf(previous).findLast(isChange);
  const editor = last && !last.undone && editorOf(last, toolbox);
  if (!editor || clausesOf(request).some(isQuestion)) return {};

  const known = [...CORRECTING, ...keyTerms(inEnglish(previous)), ...argumentTermsOf(editor)];
  const isAboutIt = subjectOf(request).every((term) => known.includes(term));
  const isCorrection = isAboutIt && CORRECTS.test(request) && !ASKS_FOR_ANOTHER.test(request);
  if (!isCorrection && !ADDS_TO_IT.test(request)) return {};
  const isEdit = !isCorrection || GIVES_DETAIL.test(request);
  return {
    cues: isEdit
      ? [{ clause: request, tool: editor.name }]
      : cues.filter(({ tool }) => toolbox.get(tool)?.effect !== 'create'),
    isAmendment: true,
  };
}

/** Of the tools that change the one item in a call's result, the one that can change the most. */
function editorOf({ tool, output }: Call, toolbox: Toolbox): ChatTool | undefined {
  const result = parseJson(output);
  const kind = toolbox.get(tool)?.guide.kinds.find(({ noun, by }) => by === 'id' && isRecord(result) && noun in result);
  return [...toolbox.values()]
    .filter(
      ({ effect, inputSchema }) => effect === 'update' && inputSchema.required?.includes(kind?.arguments[0] ?? ''),
    )
    .toSorted((a, b) => argumentNames(b).length - argumentNames(a).length)[0];
}
