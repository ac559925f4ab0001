import { isOldEnough } from "@/lib/authority/retention";
import { ONLY, type StateReader } from "@/lib/base/state";
import { HOUR_MS } from "@/lib/base/time";
import type { Transaction } from "@/lib/fold/transaction";
import { blobsOf, isErasable, keyOfBlob, type PlacedBlob } from "@/lib/schema/erasure";
import { erasures, standingHalts } from "@/lib/schema/records/governance";
import { legalHolds, retention } from "@/lib/schema/records/retention";
import { runHeads, runs } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { entriesWithBlobs } from "../ithz/erasures";
import { lastEntriesIn, type LastEntry } from "../ithz/last-entries";
import { dueBefore, reasonsToWait, STRETCH } from "./due";
import { erasureEvent } from "./erase";
import { examine, reasonsToKeep, type Examined } from "./keep";

/** Of each, in one step. Calls wait for a commit, so it is kept short. */
export const BLOBS_AT_ONCE = 200;
const RUNS_AT_ONCE = 200;

/** `left` are the blobs of a run that an earlier step began. */
type Queued = { due: LastEntry; left?: PlacedBlob[] };
type Piece = { due: LastEntry; blobs: Examined[]; left: PlacedBlob[] };

/**
 * Carries out the retention policy, a little at each step. It walks the ledger once, and so meets each run at its last
 * entry. All that it remembers only saves work: each commit checks everything again, so nodes need not agree on turns.
 */
export class Retention {
  private position = 0;
  private queue: Queued[] = [];
  /** Runs that had to stay. They are tried again when a hold or a halt has changed, and each hour. */
  private readonly waiting = new Map<number, LastEntry>();
  private tried = { under: "", at: -Infinity };

  constructor(private readonly context: Pick<Context, "database" | "store" | "now">) {}

  /** Makes at most one commit. False means that there was nothing to look at. */
  async step(): Promise<boolean> {
    const { store, now } = this.context;
    const policy = await store.read((state) => retention.get(state, ONLY));
    if (!policy || (policy.pausedUntil ?? "") > now()) return false;
    if (this.queue.length === 0 && !(await this.refill(policy.days))) return false;

    const next = this.queue.splice(0, RUNS_AT_ONCE);
    // Each waits unless this step gets it done, so that one which fails holds up no other.
    for (const { due } of next) this.waiting.set(due.seq, due);
    const reasons = await store.read((state) =>
      reasonsToWait(
        state,
        next.map(({ due }) => due),
        now(),
      ),
    );
    const pieces = await this.cut(next.filter((_, index) => reasons[index] === undefined));
    if (pieces.length === 0) return true;
    const done = await store.write((tx) => eraseDue(tx, pieces));
    for (const { due, left } of done) {
      if (left.length > 0) this.queue.unshift({ due, left });
      else this.waiting.delete(due.seq);
    }
    return true;
  }

  private async refill(days: number): Promise<boolean> {
    const { database, store, now } = this.context;
    if (this.waiting.size > 0) {
      const under = await store.read(circumstancesOf);
      if (under !== this.tried.under || Date.parse(now()) - this.tried.at >= HOUR_MS) {
        this.tried = { under, at: Date.parse(now()) };
        this.queue = Array.from(this.waiting.values(), (due) => ({ due }));
        return true;
      }
    }
    const end = Math.min((await dueBefore(database, days, now())).position, this.position + STRETCH);
    if (end <= this.position) return false;
    const found = await lastEntriesIn(database, { start: this.position, end }, ["signed", "world"]);
    this.queue = found.map((due) => ({ due }));
    this.position = end;
    return true;
  }

  /** As much as one commit takes. The rest goes back to the front of the queue. */
  private async cut(all: Queued[]): Promise<Piece[]> {
    const pieces: Piece[] = [];
    let room = BLOBS_AT_ONCE;
    for (const [index, { due, left: begun }] of all.entries()) {
      if (room <= 0) {
        this.queue.unshift(...all.slice(index));
        break;
      }
      const left = begun ?? (await this.blobsLeftOf(due));
      const blobs = await examine(this.context.database, left.slice(0, room));
      pieces.push({ due, blobs, left: left.slice(room) });
      room -= Math.max(blobs.length, 1);
    }
    return pieces;
  }

  private async blobsLeftOf({ run, seq }: LastEntry): Promise<PlacedBlob[]> {
    const { database, store } = this.context;
    const blobs: PlacedBlob[] = [];
    for await (const entry of entriesWithBlobs(database, run === undefined ? { seqs: [seq] } : { run }))
      if (entry.seq <= seq) blobs.push(...blobsOf(entry).filter(isErasable));
    // Halts come last, so that one which stands leaves its run waiting with all else done.
    blobs.sort((a, b) => Number(a.halt !== undefined) - Number(b.halt !== undefined));
    return store.read((state) => blobs.filter((blob) => !erasures.get(state, keyOfBlob(blob))));
  }
}

function circumstancesOf(state: StateReader): string {
  const halts = standingHalts.all(state).flatMap((some) => some.map(({ id }) => id));
  return [retention.get(state, ONLY)?.motion, ...legalHolds.keys(state), ...halts].join();
}

/** Returns the pieces that need no other try, each with what is left of its run. */
function eraseDue(tx: Transaction, pieces: Piece[]): Required<Queued>[] {
  const policy = retention.get(tx, ONLY);
  if (!policy) return [];
  const { motion, days } = policy;
  const reasons = reasonsToWait(
    tx,
    pieces.map(({ due }) => due),
    tx.now,
  );
  return pieces.flatMap(({ due, blobs, left }, index) => {
    const { run, time, hash } = due;
    // A run that has gone on is met again at its new last entry.
    if (run !== undefined && runHeads.get(tx, run) !== hash && !runs.require(tx, run).erased)
      return [{ due, left: [] }];
    if (reasons[index] !== undefined || !isOldEnough(time, days, tx.now)) return [];
    const kept = reasonsToKeep(tx, blobs);
    const going = blobs.filter((blob, n) => kept[n] === undefined && !erasures.get(tx, keyOfBlob(blob)));
    // A halt can be in any bundle, so its erasure is governance. The rest stays in its run, and out of other bundles.
    const ofHalts = going.filter(({ halt }) => halt !== undefined);
    const others = going.filter(({ halt }) => halt === undefined);
    if (ofHalts.length > 0) tx.append({ ...erasureEvent(tx, motion, ofHalts), days });
    if (others.length > 0) tx.append({ ...erasureEvent(tx, motion, others), days, run });
    return blobs.some(({ halt }, n) => halt !== undefined && kept[n] !== undefined) ? [] : [{ due, left }];
  });
}
