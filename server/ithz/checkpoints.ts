import { desc, lt } from "drizzle-orm";
import type { CheckpointView } from "@/lib/client/views";
import { signCheckpoint } from "@/lib/ledger/checkpoint";
import { checkpoints } from "../database/schema";
import type { Identity } from "../identity";
import type { Store } from "./store";

/** Signs the tree's head. A checkpoint is kept, in the database and outside it, before anyone is given it. */
export class Checkpoints {
  private last?: CheckpointView;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly identity: Identity,
    private readonly clock: () => string,
  ) {}

  /** Covers every entry that was acknowledged before the call. */
  async latest(): Promise<CheckpointView> {
    await this.store.refresh();
    const signing = this.turn.then(() => this.sign());
    this.turn = signing.catch(() => undefined);
    return signing;
  }

  /** Newest first. */
  list(below: number | undefined, limit: number): Promise<CheckpointView[]> {
    const where = below === undefined ? undefined : lt(checkpoints.size, below);
    return this.store.database.db.select().from(checkpoints).where(where).orderBy(desc(checkpoints.size)).limit(limit);
  }

  private async sign(): Promise<CheckpointView> {
    const { tree } = this.store;
    if (this.last?.size === tree.size) return this.last;
    const { ledger: origin, publicKey } = this.identity;
    const note = signCheckpoint({ origin, ...tree }, publicKey, (message) => this.identity.sign(message));
    const checkpoint = { ...tree, time: this.clock(), note };
    await this.identity.rememberCheckpoint(note);
    await this.store.database.db.insert(checkpoints).values(checkpoint).onConflictDoNothing();
    return (this.last = checkpoint);
  }
}
