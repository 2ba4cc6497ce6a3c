import { UserError } from '#kit/common/errors.ts';
import type { Field, Shape } from '../tool/arguments.ts';
import type { CallContext, Tool } from '../tool/define.ts';
import type { ChatGuide } from './guide.ts';

/** A model's call, or one item of its batch, while it is being checked. Each check changes `args` in place. */
export interface Draft {
  readonly request: string;
  /** The request is in another language, so the want of an English word in it shows nothing. */
  readonly isForeign: boolean;
  /** The part of the request that this call answers. Only this may supply what the model left out. */
  readonly words: string;
  /** Other text from which a value may rightly come: a request that this one continues, or a result. */
  readonly background: string;
  /** The model saw a picture, from which it may have read any value. */
  readonly hasPicture: boolean;
  /** The ids that this server's results have shown in the conversation. */
  readonly shownIds: readonly number[];
  readonly tool: Tool;
  readonly shape: Shape;
  readonly args: Record<string, unknown>;
  readonly guide: ChatGuide;
  readonly context: CallContext;
}

const ASKS_FOR_INVENTION =
  /\b(?:estimat|guess|approximat|work out the|suggest|come up with|make up|checklist|itinerary|spread|break \w+(?: \w+)? (?:down|into)|plan(?! to\b)(?:\b|ning)|with (?:[\w,]+ ){0,4}(?:due dates|deadlines|priorities)|sch[aä]tz|planifi)/i;

/** Whether the model may supply amounts and days of its own: for an estimate or a plan, or from a picture. */
export function mayInvent({ request, hasPicture }: Draft): boolean {
  return hasPicture || ASKS_FOR_INVENTION.test(request);
}

/** What a field makes of a value, or nothing if it refuses it. */
export async function tryReading(field: Field<unknown, unknown>, raw: unknown, context: CallContext): Promise<unknown> {
  try {
    return await field.read(raw, context);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Whether the call may gain a value that the model left out. A change to an item gains one only if it has no other. */
export function mayFill({ tool, args, guide }: Draft): boolean {
  const targets = Object.values(guide.items).flatMap((kind) => kind.arguments.slice(0, 1));
  return tool.effect !== 'update' || Object.keys(args).every((name) => targets.includes(name));
}
