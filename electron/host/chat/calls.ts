import { isRecord } from '#kit/common/coerce.ts';
import { UserError } from '#kit/common/errors.ts';
import { formatCount, unknownName } from '#kit/common/wording.ts';
import { changeKey } from '../activity.ts';
import type { RunningTurn } from './context.ts';
import { type Call, callsOf, isChange, newestAsk } from './conversation.ts';
import { coverageOf, wordsFor } from './coverage.ts';
import { checkCall } from './evidence.ts';
import { guestRunner } from './guests/call.ts';
import { GRADING_TOOL } from './quiz.ts';
import { ownRunner, type Runner } from './runner.ts';
import type { RequestedCall } from './written-calls.ts';

/** The keys under which a write's result has a sentence for the user, such as that a due date is in the past. */
const REMARKS = ['warning', 'reminder'];

/**
 * Carries out one reply's calls, or tells the model why not. Either way the turn gains calls that have results.
 * If a call fits several items, it is not made, and their names are given so that the user can be asked.
 */
export async function runCalls(
  running: RunningTurn,
  requested: readonly RequestedCall[],
): Promise<readonly string[] | undefined> {
  const { recorder, toolbox, guestTools, signal } = running;
  const earlier = callsOf(recorder.turn);
  const ask = newestAsk(recorder.turn);
  const made = [...callsOf(ask).filter(isChange), ...requested.map(({ tool, args = {} }) => ({ tool, args }))];
  const words = coverageOf(ask, made, toolbox).words.slice(-requested.length);
  let undecided: readonly string[] | undefined;
  for (const [index, call] of requested.entries()) {
    signal.throwIfAborted();
    const tool = toolbox.get(call.tool);
    const guestTool = guestTools.get(call.tool);
    const runner = tool ? ownRunner(running, tool) : guestTool && guestRunner(running, guestTool);
    const fail = (error: string): Call => recorder.add({ ...begin(call, runner), ...failure(error) });
    if (!runner) {
      fail(unknownName('tool', call.tool, [...toolbox.keys(), ...guestTools.keys()]).message);
    } else if (!call.args) {
      fail('The arguments were not a JSON object of named values.');
    } else if (!tool) {
      await runCall(running, runner, call, earlier);
    } else {
      try {
        const { args, first, rivals } = await checkCall(
          running,
          tool,
          call.args,
          wordsFor(ask, call.tool, words[index] ?? '', made),
        );
        const maker = first && toolbox.get(first.tool);
        undecided ??= rivals;
        if (rivals)
          recorder.add({
            ...begin(call, runner),
            state: 'internal',
            output: `Not done, since these all fit: ${rivals.join('; ')}`,
          });
        if (maker && call.form === 'planned')
          await runCall(running, ownRunner(running, maker), { ...first, form: call.form }, earlier);
        if (!rivals) await runCall(running, runner, { ...call, args }, earlier);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        fail(error.message);
      }
    }
  }
  return undecided;
}

/** Makes a call that Perch itself has decided on, which therefore needs no holding against the request. */
export async function runUnchecked(running: RunningTurn, name: string, args: Call['args']): Promise<Call> {
  const tool = running.toolbox.get(name);
  if (!tool) throw unknownName('tool', name, [...running.toolbox.keys()]);
  running.recorder.add({ type: 'reply', text: '', thinking: '' });
  return runCall(running, ownRunner(running, tool), { tool: name, args, form: 'planned' }, []);
}

function begin({ id, tool: name, args = {}, form }: RequestedCall, runner: Runner | undefined): Call {
  return {
    type: 'call',
    id,
    isNative: form === 'native' || undefined,
    tool: name,
    args,
    writes: false,
    summary: name,
    ...runner?.call,
    state: 'running',
    output: '',
  };
}

async function runCall(
  running: RunningTurn,
  runner: Runner,
  requested: RequestedCall,
  earlier: readonly Call[],
): Promise<Call> {
  const { recorder } = running;
  const call = begin(requested, runner);
  const twin = earlierTwin(runner.mayBeTwo ? earlier : callsOf(recorder.turn), call);
  if (twin)
    return recorder.add({ ...call, state: 'internal', output: 'You already made this call, so it was not run again.' });
  recorder.add(call);
  try {
    const refusal = await runner.consent(call, (question) => {
      recorder.update(call, { state: 'asking', question });
      return running.ask(question);
    });
    if (refusal) recorder.update(call, { state: 'declined', question: undefined, ...refusal });
    else await invoke(running, runner, call);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    recorder.update(call, failure(error.message));
  }
  return call;
}

function failure(error: string): Pick<Call, 'state' | 'summary' | 'output'> {
  return { state: 'failed', summary: error, output: `Error: ${error}` };
}

/** The same call, if making it again could give nothing new: it wrote, was refused, or nothing has changed since. */
function earlierTwin(calls: readonly Call[], call: Call): Call | undefined {
  const key = fingerprint(call);
  const lastWrite = calls.findLastIndex(isChange);
  return calls.find(
    (each, index) => (index > lastWrite || each.state === 'declined' || isChange(each)) && fingerprint(each) === key,
  );
}

/** Equal for arguments that a server reads alike: in any order, with or without blanks, `5` or `"5"`. */
function fingerprint({ tool, args }: Call): string {
  // The model's own grade is never used, so a second one for a card is no new call.
  return JSON.stringify([tool, tool === GRADING_TOOL ? args.card_id : args], (_key, value: unknown) => {
    if (Array.isArray(value)) return value as unknown[];
    if (!isRecord(value)) return String(value).trim();
    const given = Object.entries(value).filter(([, each]) => each !== null && each !== '');
    return given.toSorted(([a], [b]) => a.localeCompare(b));
  });
}

async function invoke({ recorder, signal }: RunningTurn, runner: Runner, call: Call): Promise<void> {
  recorder.update(call, { state: 'running', question: undefined });
  const outcome = await runner.invoke(call, ({ done, total, message }) => {
    const amount = total === undefined ? formatCount(done) : `${formatCount(done)} of ${formatCount(total)}`;
    recorder.update(call, { summary: `${runner.call.summary}: ${message ?? amount}` });
  });
  if (!outcome.ok) return recorder.update(call, signal.aborted ? { state: 'stopped' } : failure(outcome.error));
  recorder.update(call, {
    state: 'done',
    summary: outcome.summary,
    output: JSON.stringify(outcome.result),
    changeKey: call.server && changeKey(call.server, outcome.changeId),
  });
  for (const key of call.writes ? REMARKS : []) {
    const remark: unknown = Reflect.get(outcome.result, key);
    if (typeof remark === 'string') recorder.notify('warning', remark);
  }
}
