import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readIfPresent, replaceFile } from '../disk.ts';
import { UserError } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { loadUndici } from './fetch.ts';

/** A caller gives up after a minute, so a longer queue would only make requests that nobody awaits. */
const LONGEST_QUEUE_MS = 30_000;

export interface Caller {
  readonly settings: Settings;
  readonly signal: AbortSignal;
}

/** Sends requests to one service one at a time and well apart. Its limit is per Mac, so all of Perch's processes share the turns. */
export class Pacer {
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(
    private readonly service: string,
    private readonly gapMs: number,
  ) {}

  async run<Result>({ settings, signal }: Caller, request: () => Promise<Result>): Promise<Result> {
    if (this.#waiting * this.gapMs > LONGEST_QUEUE_MS) {
      throw new UserError(`Too many requests are waiting for ${this.service}. Try again in a minute.`);
    }
    this.#waiting++;
    const turn = this.#last.then(async () => {
      // Loaded first, or this request would leave late and the next one too soon after it.
      await loadUndici();
      signal.throwIfAborted();
      await sleep(this.#book(settings), undefined, { signal });
      return request();
    });
    this.#last = turn.catch(() => {}).finally(() => this.#waiting--);
    return turn;
  }

  /** Takes the next free turn, and gives the time until it. */
  #book(settings: Settings): number {
    const file = path.join(settings.home, 'pacing', this.service);
    const now = Date.now();
    const booked = Number(readIfPresent(file)?.toString()) - now;
    // A turn further off than any queue reaches means that the clock was set back.
    const wait = booked > 0 && booked <= LONGEST_QUEUE_MS ? booked : 0;
    replaceFile(file, String(now + wait + this.gapMs));
    return wait;
  }
}
