import { defineAsyncTool, type ServerDefinition, type Tool } from '../tool/define.ts';
import { field } from '../tool/field.ts';
import { unknownTool } from '../tool/introspection.ts';
import type { CheckedCall } from './check-call.ts';
import type { ChatGuide, GuideDetails } from './guide.ts';
import type { Cue, Mention } from './mentions.ts';

const NO_GUIDE: ChatGuide = { examples: [], items: {} };

const request = field.content('What the user said');
const isForeign = field.boolean('The request is not in English').default(false);
const mentionInput = {
  request,
  is_foreign: isForeign,
  original: field.content('What the user typed, if the request is a translation').default(''),
  questions: field.list('Its clauses that ask about the user’s data', { commas: false }).optional(),
  statements: field.list('Its clauses that order or report something', { commas: false }).optional(),
};
const checkInput = {
  request,
  is_foreign: isForeign,
  tool: field.text('The tool’s name'),
  arguments: field.record('The arguments that a model gave'),
  words: field.content('The part of the request that the call answers').default(''),
  background: field.content('Other text from which a value may come').default(''),
  has_picture: field.boolean('A value may come from a picture that the model saw').default(false),
  shown_ids: field.list('The ids that results have shown').optional(),
};

export type ChatTools = readonly [
  Tool<'describe_guide', Record<string, never>, GuideDetails>,
  Tool<'find_mentions', typeof mentionInput, { mentions: Mention[]; cues: Cue[]; unfitTools: string[] }>,
  Tool<'check_call', typeof checkInput, CheckedCall>,
];

/** The app-only tools that put a server's guide to work. Their code is loaded when a chat first needs it. */
export function chatTools(server: ServerDefinition): ChatTools {
  const loadGuide = async (): Promise<ChatGuide> => (await server.chat?.())?.guide ?? NO_GUIDE;
  const reading = { effect: 'read', appOnly: true } as const;
  return [
    defineAsyncTool({
      ...reading,
      name: 'describe_guide',
      description: 'Give the examples for a model, and say which arguments name which items.',
      input: {},
      async run(_args, context): Promise<GuideDetails> {
        const { examples, items, seldom = [], folders, aboutMe } = await loadGuide();
        const kinds = Object.entries(items).map(([noun, { arguments: names, by, neededBy = [] }]) => ({
          noun,
          arguments: names,
          by,
          neededBy,
        }));
        return {
          examples,
          kinds,
          seldom,
          folders: (await folders?.(context.store)) ?? [],
          aboutMe: (await aboutMe?.(context.store)) ?? [],
        };
      },
      summary: () => 'Described the guide',
    }),
    defineAsyncTool({
      ...reading,
      name: 'find_mentions',
      description: 'Find the user’s items that a request names, and the tools that its clauses all but name.',
      input: mentionInput,
      async run(args, context) {
        const { findCues, findMentions, findUnfitTools } = await import('./mentions.ts');
        const guide = await loadGuide();
        const mentions = await findMentions(guide, args, context);
        const unfitTools = args.is_foreign ? [] : findUnfitTools(guide, args.request);
        return { mentions, cues: findCues(guide, args, mentions), unfitTools };
      },
      summary: () => 'Looked for the items in a request',
    }),
    defineAsyncTool({
      ...reading,
      name: 'check_call',
      description: 'Hold a model’s call against what the user said, and give the arguments that it should have.',
      input: checkInput,
      async run({ tool: name, arguments: args, shown_ids: ids = [], has_picture, is_foreign, ...evidence }, context) {
        const tool = server.tools.find((known) => known.name === name);
        if (!tool) throw unknownTool(name, server.tools);
        const [{ checkCall }, guide] = await Promise.all([import('./check-call.ts'), loadGuide()]);
        return checkCall({
          ...evidence,
          hasPicture: has_picture,
          isForeign: is_foreign,
          shownIds: ids.map(Number),
          tool,
          shape: tool.input,
          args,
          guide,
          context,
        });
      },
      summary: () => 'Checked a call',
    }),
  ];
}
