export type Claim = {
  /** Calls with the same key go one at a time. */
  key: string;
  /** Nothing else may run beside it. */
  alone: boolean;
};

/** Orders calls, so that none acts on facts that another is about to change. First come, first served. */
export class Turns {
  private readonly open = new Map<Promise<unknown>, Claim>();

  async take<T>(claim: Claim, work: () => Promise<T>): Promise<T> {
    const ahead = [...this.open].filter(([, other]) => claim.alone || other.alone || other.key === claim.key);
    const turn = Promise.allSettled(ahead.map(([earlier]) => earlier)).then(work);
    this.open.set(turn, claim);
    try {
      return await turn;
    } finally {
      this.open.delete(turn);
    }
  }

  async finished(): Promise<void> {
    await Promise.allSettled(this.open.keys());
  }
}
