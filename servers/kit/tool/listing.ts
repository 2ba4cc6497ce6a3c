import { type ObjectSchema, objectSchema } from './arguments.ts';
import type { Effect, Tool } from './define.ts';

/** A tool as `tools/list` shows it. */
export interface ToolListing {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly inputSchema: ObjectSchema;
  readonly annotations: {
    readonly title: string;
    readonly readOnlyHint: boolean;
    readonly destructiveHint: boolean;
    readonly idempotentHint: boolean;
    readonly openWorldHint: boolean;
  };
}

/** A listing with what the chat needs to decide whether to ask before a call. */
export interface ToolDetails extends ToolListing {
  readonly effect: Effect;
  readonly pathArguments: readonly string[];
}

export function listTool({ name, description, input, effect, idempotent, openWorld }: Tool): ToolListing {
  const words = name
    .replaceAll('_', ' ')
    .replace(/\bkb\b/, 'knowledge base')
    .replace(/\b(url|llm|3d)\b/, (word) => word.toUpperCase());
  const title = words.charAt(0).toUpperCase() + words.slice(1);
  return {
    name,
    title,
    description,
    inputSchema: objectSchema(input),
    annotations: {
      title,
      readOnlyHint: effect === 'read',
      destructiveHint: effect === 'update' || effect === 'delete',
      idempotentHint: idempotent ?? (effect === 'read' || effect === 'delete'),
      openWorldHint: openWorld ?? false,
    },
  };
}

export function detailTool(tool: Tool): ToolDetails {
  const pathArguments = Object.entries(tool.input).flatMap(([name, { traits }]) => (traits.isPath ? [name] : []));
  return { ...listTool(tool), effect: tool.effect, pathArguments };
}
