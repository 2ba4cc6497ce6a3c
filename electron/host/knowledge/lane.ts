/** Runs one job, never twice at once. Requests that come while it waits or runs become one more run. */
export class Lane {
  #timer?: NodeJS.Timeout;
  #isRunning = false;
  #isRequested = false;
  #isClosed = false;

  /** The job must not reject. */
  constructor(
    private readonly settleMs: number,
    private readonly job: () => Promise<void>,
  ) {}

  request(): void {
    this.#isRequested = true;
    if (this.#timer || this.#isRunning || this.#isClosed) return;
    this.#timer = setTimeout(() => void this.#run(), this.settleMs);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  async #run(): Promise<void> {
    this.#timer = undefined;
    this.#isRequested = false;
    this.#isRunning = true;
    await this.job();
    this.#isRunning = false;
    if (this.#isRequested) this.request();
  }
}
