import type { Page } from 'playwright';

const STILL_FOR_MS = 400;

/**
 * Does `act`, waits until the page has stopped changing and waits for nothing, and gives the milliseconds from the
 * first click or key to the frame that showed the last change. It knows no screen, so nothing that loads late escapes.
 */
export async function untilStill(page: Page, act?: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(() => {
    const state = { start: Number.NaN, painted: performance.now(), busyAt: performance.now(), waiting: 0 };
    const watching = new AbortController();
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, (event) => (state.start ||= event.timeStamp), { capture: true, signal: watching.signal });

    const observer = new MutationObserver(() => {
      state.waiting += 1;
      requestAnimationFrame(() =>
        setTimeout(() => {
          state.waiting -= 1;
          state.painted = state.busyAt = performance.now();
        }),
      );
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });

    const downloads = new PerformanceObserver(() => (state.busyAt = performance.now()));
    downloads.observe({ type: 'resource' });

    const plainFetch = window.fetch;
    window.fetch = (...args) => {
      state.waiting += 1;
      return plainFetch(...args).finally(() => {
        state.waiting -= 1;
        state.busyAt = performance.now();
      });
    };
    watching.signal.addEventListener('abort', () => {
      observer.disconnect();
      downloads.disconnect();
      window.fetch = plainFetch;
    });
    return { state, watching };
  });
  await act?.();
  await page.waitForFunction(
    ([{ state }, stillFor]) =>
      state.waiting === 0 &&
      performance.now() - Math.max(state.busyAt, state.start || 0) > stillFor &&
      !document.querySelector('[aria-busy=true]'),
    [watch, STILL_FOR_MS] as const,
    { polling: 100 },
  );
  return watch.evaluate(({ state, watching }) => {
    watching.abort();
    return state.painted - state.start;
  });
}
