import type { Entry } from "../entry";
import { Frontier } from "../merkle";
import type { Terms } from "./heading";
import { Fault } from "./report";

/** Follows the chain, each run's chain and the tree. It keeps one hash a run, and nothing of a case. */
export class Links {
  private readonly frontier = new Frontier();
  private readonly runHeads = new Map<string, string>();
  private head: string | null = null;
  private time = -Infinity;

  constructor(private readonly terms: Terms) {
    this.compareRoots();
  }

  get size(): number {
    return this.frontier.size;
  }

  add(entry: Entry, hash: string): void {
    const { seq, run } = entry;
    if (seq !== this.size) throw new Fault("chain", `Entry ${this.size} should come next, but this is entry ${seq}.`);
    if (seq === 0) this.checkOpening(entry);
    else if (entry.prev !== this.head) {
      throw new Fault("chain", `Entry ${seq} does not link to entry ${seq - 1}, so one of the two was altered.`);
    }
    if (entry.runPrev !== (run === undefined ? undefined : (this.runHeads.get(run) ?? null))) {
      throw new Fault("chain", `Entry ${seq} does not link to the previous entry of its run.`);
    }
    const time = Date.parse(entry.time);
    if (time < this.time) throw new Fault("chain", `Entry ${seq} is dated before entry ${seq - 1}.`);

    this.head = hash;
    this.time = time;
    if (run !== undefined) this.runHeads.set(run, hash);
    this.frontier.append(hash);
    this.compareRoots();
  }

  private checkOpening({ type, prev, ledger }: Entry): void {
    if (type !== "ledger.opened" || prev !== null) throw new Fault("chain", "Entry 0 does not open a ledger.");
    if (ledger !== this.terms.checkpoint.origin) {
      throw new Fault("chain", "Entry 0 names another ledger than the checkpoint does.");
    }
  }

  private compareRoots(): void {
    const { checkpoint, since } = this.terms;
    if (this.size === checkpoint.size && this.frontier.root() !== checkpoint.root) {
      throw new Fault("checkpoint", `The ${this.size} entries do not give the root that the checkpoint signs.`);
    }
    if (this.size === since?.size && this.frontier.root() !== since.root) {
      throw new Fault(
        "since",
        `History was rewritten: the first ${this.size} entries are not those that the earlier checkpoint signs.`,
      );
    }
  }
}
