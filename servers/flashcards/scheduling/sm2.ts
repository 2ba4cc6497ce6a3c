/** The lowest quality that counts as remembering. */
export const PASS = 3;

/** Ease is kept in thousandths, because floating point can add a day when an interval is rounded up. */
export const EASE_UNIT = 1000;
export const STARTING_EASE = 2500;
export const LOWEST_EASE = 1300;
export const LONGEST_INTERVAL = 36_500;

export interface Sm2State {
  readonly interval_days: number;
  readonly ease: number;
  /** Passes in a row. */
  readonly repetitions: number;
}

/** One step of SuperMemo 2. The ease changes by 0.1 − m × (0.08 + m × 0.02), where m is 5 − quality. */
export function sm2(card: Sm2State, quality: number): Sm2State {
  if (quality < PASS) return { interval_days: 1, ease: card.ease, repetitions: 0 };
  const miss = 5 - quality;
  const ease = Math.max(LOWEST_EASE, card.ease + 100 - miss * (80 + miss * 20));
  const interval = [1, 6][card.repetitions] ?? Math.ceil((Math.max(card.interval_days, 1) * ease) / EASE_UNIT);
  return { interval_days: Math.min(interval, LONGEST_INTERVAL), ease, repetitions: card.repetitions + 1 };
}
