import { Agent, fetch as patientFetch } from 'undici';

export interface Reading {
  readonly promptTokens: number;
  /** Loading the model and reading the prompt, by Ollama's own clock. */
  readonly firstTokenMs: number;
  /** The text and the calls, on one line. */
  readonly reply: string;
}

/** Notes Ollama's figures for every chat request that this process makes, whichever loop makes it. */
export function meterChats(): Reading[] {
  const readings: Reading[] = [];
  const realFetch = fetch;
  // On a CPU, a long prompt can take more than the five minutes that fetch waits by default.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  globalThis.fetch = async (url: any, init: any) => {
    if (!String(url).endsWith('/api/chat')) return realFetch(url, init);
    const response = await patientFetch(url, { ...init, dispatcher });
    const body = await response.text();
    const chunks = response.ok
      ? body
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      : [];
    const last = chunks.at(-1);
    if (last?.done) {
      const text = chunks.map(({ message }) => message.content).join('');
      const calls = chunks.flatMap(({ message }) => message.tool_calls ?? []).map((call) => call.function);
      readings.push({
        promptTokens: last.prompt_eval_count,
        firstTokenMs: (last.load_duration + last.prompt_eval_duration) / 1e6,
        reply: JSON.stringify({ text, calls }),
      });
    }
    return new Response(body, { status: response.status, headers: [...response.headers] });
  };
  return readings;
}
