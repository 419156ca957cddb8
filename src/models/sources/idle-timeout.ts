/**
 * Gives up on a group of downloads once none of them has received anything for a while. They share
 * one timer because a browser queues the requests to a host, and a request that waits its turn
 * behind a large file is not stuck.
 */
export class IdleTimeout {
  private readonly controller = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private pending = 0;

  constructor(private readonly milliseconds: number) {}

  /** It stays aborted after a timeout, since each later download would wait just as long. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** Keeps the timer running until the download has settled. */
  async watch<Result>(download: () => Promise<Result>): Promise<Result> {
    this.pending++;
    this.restart();
    try {
      return await download();
    } finally {
      this.pending--;
      this.restart();
    }
  }

  /** Call this whenever something arrives. */
  restart(): void {
    clearTimeout(this.timer);
    if (this.pending > 0) this.timer = setTimeout(() => this.controller.abort(), this.milliseconds);
  }
}
