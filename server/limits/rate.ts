/** Allows `burst` at once, and `perSecond` from then on. Times are in milliseconds. */
export class Rate {
  /** When all that was spent will have come back. */
  private restoredAt = -Infinity;
  private readonly interval: number;

  constructor(
    perSecond: number,
    private readonly burst: number,
  ) {
    this.interval = 1000 / perSecond;
  }

  /** Whole seconds until one more is allowed, or 0. */
  wait(now: number): number {
    return Math.max(0, Math.ceil((this.restoredAt - now - (this.burst - 1) * this.interval) / 1000));
  }

  spend(now: number): void {
    this.restoredAt = Math.max(this.restoredAt, now) + this.interval;
  }
}
