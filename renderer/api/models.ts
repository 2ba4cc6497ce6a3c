import type { UseQueryResult } from '@tanstack/react-query';
import type { OllamaStatus } from '#kit/ollama/status.ts';
import { refresh } from './cache.ts';
import { stream } from './client.ts';
import { useHostQuery } from './host.ts';
import { type LongWork, useLongWork } from './long-work.ts';

// Nothing announces that Ollama has started, so a screen that shows its state asks again.
const RECHECK_MS = 4000;
const GIGABYTE = 1e9;

/** Whether Ollama runs, its models, the one that the chat uses, and what is in the chat's way. */
export function useModels(): UseQueryResult<OllamaStatus> {
  return useHostQuery('models.status', {}, { refetchInterval: RECHECK_MS });
}

/** Downloads the model that `start` is given. Show it with `WorkProgress`. */
export function usePull(): LongWork<string, void> {
  return useLongWork(async (model, { signal, report }) => {
    for await (const { done, total } of stream('models.pull', { model }, signal)) {
      const amount = `${(done / GIGABYTE).toFixed(1)} of ${(total / GIGABYTE).toFixed(1)} GB`;
      if (total > 0) report({ done, total, message: `Downloading ${model}: ${amount}` });
    }
    await refresh({ queryKey: ['models'] });
  });
}
