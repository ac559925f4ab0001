/** What the clients were told. Times are this process's `performance.now()`. */
export class Journal {
  /** Each is the type of an entry that must exist, and the id of its case, halt or motion. */
  readonly acknowledged: [type: string, id: string][] = [];
  readonly redemptions: { case: string; role: string; node: number; sent: number; answered: number }[] = [];
  /** From the answer to a halt until its retraction was first asked for. */
  readonly halts = new Map<string, { from: number; until: number }>();
  readonly checkpoints: string[] = [];
  /** How often each status and each refusal was heard. */
  readonly heard: Record<string, number> = {};
  /** Answers that no fault excuses. */
  readonly surprises: string[] = [];

  hear(what: string): void {
    this.heard[what] = (this.heard[what] ?? 0) + 1;
  }
}
