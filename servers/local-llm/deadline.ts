/* Clients give up on a call after 60 seconds, so reading and the model's prose share less than that. */

const READING_MS = 45_000;
const ANSWERING_MS = 52_000;
const COMMENTING_MS = 15_000;

function timeLeft(start: Date, allowed: number): number {
  return Math.max(start.getTime() + allowed - Date.now(), 0);
}

/** The milliseconds that a call which began at `start` may still spend on reading. */
export function timeToRead(start: Date): number {
  return timeLeft(start, READING_MS);
}

/** The milliseconds that it may wait for a model's prose. */
export function timeToComment(start: Date): number {
  return Math.min(timeLeft(start, ANSWERING_MS), COMMENTING_MS);
}
