import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { request } from '#api/client.ts';
import { callTool } from '#api/tools.ts';
import type { ToolResult } from '#servers/registry.ts';

/** Longer than this on one card, and the user was away. */
const LONGEST_ANSWER_SECONDS = 60;

export type SittingState = ToolResult<'flashcards', 'get_sitting'>;
export type StudyCard = NonNullable<SittingState['card']>;

/** Something done in this sitting, which Undo can take back. */
export interface Step {
  readonly cardId: number;
  readonly changeKey?: string;
  readonly grade?: { readonly quality: number; readonly seconds: number };
}

export interface Sitting {
  readonly query: UseQueryResult<SittingState>;
  readonly steps: readonly Step[];
  readonly grade: (card: StudyCard, quality: number, seconds: number) => void;
  readonly suspend: (card: StudyCard) => void;
  readonly undo: () => void;
}

export function useSitting(deckId: number | undefined): Sitting {
  const [steps, setSteps] = useState<readonly Step[]>([]);
  const onScreen = useRef<number>(undefined);
  const isBusy = useRef(false);
  const query = useQuery({
    queryKey: ['sitting', deckId],
    meta: { servers: ['flashcards'] },
    gcTime: 0,
    async queryFn({ signal }) {
      const { result } = await callTool('flashcards', 'get_sitting', { deck_id: deckId, keep: onScreen.current });
      if (!signal.aborted) onScreen.current = result.card?.id;
      return result;
    },
  });

  const { mutate } = useMutation({
    /** `act` gives the card to show afterwards, or nothing for the next in the queue. */
    async mutationFn(act: () => Promise<number | undefined>) {
      try {
        onScreen.current = await act();
        await query.refetch();
      } finally {
        isBusy.current = false;
      }
    },
  });

  // A key pressed twice must not grade twice.
  function oneAtATime(act: () => Promise<number | undefined>): void {
    if (isBusy.current) return;
    isBusy.current = true;
    mutate(act);
  }

  function record(step: Step): undefined {
    setSteps((earlier) => [...earlier, step]);
  }

  return {
    query,
    steps,
    grade: ({ id }, quality, taken) =>
      oneAtATime(async () => {
        const seconds = Math.min(taken, LONGEST_ANSWER_SECONDS);
        const { changeKey } = await callTool('flashcards', 'record_review', {
          card_id: id,
          quality,
          seconds_spent: seconds,
        });
        return record({ cardId: id, changeKey, grade: { quality, seconds } });
      }),
    suspend: ({ id }) =>
      oneAtATime(async () => {
        const { changeKey } = await callTool('flashcards', 'mark_card', { card_id: id, mark: 'suspended', on: true });
        return record({ cardId: id, changeKey });
      }),
    undo: () =>
      oneAtATime(async () => {
        const last = steps.at(-1);
        if (last?.changeKey === undefined) return onScreen.current;
        await request('activity.undo', { key: last.changeKey });
        setSteps(steps.slice(0, -1));
        return last.cardId;
      }),
  };
}
