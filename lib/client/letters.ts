/**
 * What the gate has yet to hear of a run, in order. Nothing is dropped, and no call is cleared until it is empty:
 * a gate that has missed a result would trust what that result put in the model's mouth.
 */
export class Letters {
  private readonly waiting: (() => Promise<unknown>)[] = [];
  private delivery?: Promise<void>;

  push(send: () => Promise<unknown>): void {
    this.waiting.push(send);
  }

  /** Throws at the first that cannot be sent, and keeps it. */
  async flush(): Promise<void> {
    // Letters that come later are not waited for, so a busy run cannot starve a call.
    const last = this.waiting.at(-1);
    while (last && this.waiting.includes(last)) await (this.delivery ??= this.deliverFirst());
  }

  private async deliverFirst(): Promise<void> {
    try {
      await this.waiting[0]?.();
      this.waiting.shift();
    } finally {
      this.delivery = undefined;
    }
  }
}
