const MOST_STEPS = 3;

/** Round, evenly spaced values that reach from `low` to `high`, no closer than `finest`. Always at least two. */
export function ticksFor(low: number, high: number, finest: number): number[] {
  const rough = Math.max((high - low) / MOST_STEPS, finest);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(Math.ceil(high / step) - first, 1);
  return Array.from({ length: steps + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}
