import { textsIn } from '#kit/common/coerce.ts';
import { clip } from '#kit/common/wording.ts';
import { CHAT_ACTOR, type RunningTurn } from '../context.ts';
import { ALWAYS, type Call, type Confirmation } from '../conversation.ts';
import { AFTER_OUTSIDE_TEXT } from '../guards/approval.ts';
import { mayLeak } from '../guards/exposure.ts';
import { type Consent, refusalOf, type Runner } from '../runner.ts';
import { type GuestChatTool, guestTitle } from './tools.ts';

const LONGEST_IN_RECEIPT = 80;

/** Each call asks until the user allows the tool. After that, it asks only when it could leak the user's data. */
export function guestRunner(running: RunningTurn, tool: GuestChatTool): Runner {
  const { guests, signal } = running;
  const title = guestTitle(tool);

  const consent: Consent = async (call, ask) => {
    // The name of an argument that the tool does not have is the model's own text, and is sent like any other.
    const madeUpNames = Object.keys(call.args).filter((name) => !(name in tool.inputSchema.properties));
    const sent = [...madeUpNames, ...Object.values(call.args).map((value) => JSON.stringify(value))];
    const isRisky = mayLeak(running, sent, tool.guest);
    if (tool.allowed && !isRisky) return undefined;
    const question: Confirmation = {
      kind: 'confirm',
      action: 'Run',
      text: `Run ${title}? ${isRisky ? AFTER_OUTSIDE_TEXT : 'Perch cannot undo it.'}`,
      details: showArguments(call.args),
      offersAlways: !tool.allowed,
    };
    const answer = await ask(question);
    if (answer !== true && answer !== ALWAYS) return refusalOf(question);
    if (answer === ALWAYS) {
      guests?.allowTool(tool.guest, tool.name, true);
      tool.allowed = true;
    }
    return undefined;
  };

  return {
    // Its server may say that it only reads, which decides how the receipt looks and never whether to ask.
    call: { guest: tool.guest, writes: !tool.annotations?.readOnlyHint, summary: title },
    consent,
    async invoke({ args }, onProgress) {
      const outcome = await guests?.call(tool.guest, tool.name, args, { actor: CHAT_ACTOR, signal, onProgress });
      if (!outcome?.ok) return outcome ?? { ok: false, error: `${tool.guest} is not available here.` };
      const given = clip(textsIn(args).join(', '), LONGEST_IN_RECEIPT);
      return { ...outcome, summary: `Ran ${title}${given && `: ${given}`}. Perch cannot undo this.` };
    },
  };
}

/** All of them, uncut, since this is what leaves the machine. */
function showArguments(args: Call['args']): string {
  return Object.entries(args)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join('\n');
}
