import { withoutRunState } from "@/lib/fold/stand-in";
import { messageOf, Refusal } from "@/lib/base/errors";
import type { TreeHead } from "@/lib/log/checkpoint";
import type { Entry } from "@/lib/log/entry";
import { Frontier, leafHash } from "@/lib/log/merkle";
import { project } from "@/lib/fold/project";
import { Overlay } from "@/lib/base/state";
import type { Database } from "../database/database";
import { writeProjections } from "./commit";
import { readEvents, type EntryRow, type StoredEvent } from "./events";
import { RecordCache } from "./record-cache";
import { readTip } from "./tree";

const BATCH_ENTRIES = 50;
const CACHED_RECORDS = 20_000;
/** The cache is dropped this often too, since a few records can be large. */
const CACHED_ENTRIES = 1000;

const damaged = (what: string): Refusal => new Refusal("conflict", `${what} Nothing is rebuilt from a damaged ledger.`);

type Step = StoredEvent & { hash: string };

/** Checks the ledger entry by entry and folds it into the projections' tables, holding one batch at a time. */
export class Refold {
  size = 0;
  /** How many entries had an erased blob. */
  erased = 0;
  private hash: string | null = null;
  private readonly frontier = new Frontier(0, []);
  private readonly erasedRuns = new Set<string>();
  private cache: RecordCache;

  constructor(
    private readonly database: Database,
    private readonly seen: TreeHead,
  ) {
    this.cache = new RecordCache(database);
  }

  async catchUp(): Promise<void> {
    const { size } = await readTip(this.database);
    let batch: Step[] = [];
    for await (const stored of readEvents(this.database, this.size, size, (row) => this.link(row))) {
      const { entry, erased } = stored;
      if (erased) this.erased++;
      if (erased && entry.run !== undefined) this.erasedRuns.add(entry.run);
      const event = this.erasedRuns.has(entry.run ?? "") ? withoutRunState(stored.event) : stored.event;
      if (batch.push({ ...stored, event, hash: this.hash ?? "" }) < BATCH_ENTRIES) continue;
      await this.fold(batch);
      batch = [];
    }
    await this.fold(batch);
    if (this.size < this.seen.size)
      throw damaged(`The ledger has ${this.size} entries, and the last checkpoint covers ${this.seen.size}.`);
  }

  private link({ seq, run, caseId, nodes, body }: EntryRow): void {
    if (seq !== this.size) throw damaged(`Entry ${this.size} is missing.`);
    const hash = leafHash(body);
    if (this.frontier.append(hash).join("") !== nodes.toString("hex"))
      throw damaged(`Entry ${seq} does not match its stored hashes.`);
    const entry = JSON.parse(body) as Entry;
    if (entry.seq !== seq || entry.prev !== this.hash)
      throw damaged(`Entry ${seq} does not link to the one before it.`);
    if ((entry.run ?? null) !== run || (entry.case ?? null) !== caseId)
      throw damaged(`Entry ${seq} is filed under another run or case than it names.`);
    this.hash = hash;
    if (++this.size === this.seen.size && this.frontier.root() !== this.seen.root)
      throw damaged(`The first ${this.size} entries are not those of the last checkpoint.`);
  }

  private async fold(batch: Step[]): Promise<void> {
    const changes = new Overlay(this.cache);
    for (let next = 0; next < batch.length;) {
      // Past a miss the later steps are only rehearsed, so that one query fetches for many of them.
      let rehearsal: Overlay | undefined;
      for (const { entry, event, hash } of batch.slice(next)) {
        const { seq, time, blobs = {} } = entry;
        const step = new Overlay(rehearsal ?? changes);
        const attempt = this.cache.attempt(() => project(step, event, { seq, time, hash, blobs }));
        if (!attempt) rehearsal ??= new Overlay(changes);
        else if (!rehearsal && "error" in attempt)
          throw damaged(`Entry ${seq} does not apply: ${messageOf(attempt.error)}`);
        step.writeTo(rehearsal ?? changes);
        if (!rehearsal) next++;
      }
      await this.cache.fetch();
    }
    await writeProjections(this.database, changes);
    const isStale = this.cache.size > CACHED_RECORDS || this.size % CACHED_ENTRIES < BATCH_ENTRIES;
    if (isStale) this.cache = new RecordCache(this.database);
    else changes.writeTo(this.cache);
  }
}
