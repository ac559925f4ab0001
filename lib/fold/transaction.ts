import { Refusal } from "@/lib/base/errors";
import { canonical } from "@/lib/base/json";
import { Overlay, type StateReader } from "@/lib/base/state";
import { shifted } from "@/lib/base/time";
import { ENTRY_FORMAT, governanceAfter, readyBlob, type Entry, type ReadyBlob } from "@/lib/log/entry";
import { leafHash } from "@/lib/log/merkle";
import { CALL, packed } from "@/lib/schema/call";
import type { Event } from "@/lib/schema/event";
import { CORE_VERSION } from "@/lib/schema/evidence";
import { coreInForce } from "@/lib/schema/records/governance";
import { runHeads } from "@/lib/schema/records/runs";
import type { Appender } from "./appender";
import { project } from "./project";

/** The end of the chain. */
export type Tip = { size: number; hash: string | null; time: string; governance: number | null };

/** An entry ready to be stored, with its canonical text and that of each blob. */
export type Appended = { entry: Entry; hash: string; text: string; blobs: Record<string, string>; ready?: ReadyBlob };

/** What an older node wrote after a newer one had marked the ledger would never verify. */
export function requireKnownCore(state: StateReader): void {
  if (coreInForce(state) <= CORE_VERSION) return;
  throw new Refusal("unavailable", "A newer version of Countersign has opened this ledger. Upgrade this server.");
}

/** One command's view of the state, with the entries that it makes. */
export class Transaction implements Appender {
  readonly appended: Appended[] = [];
  readonly changes: Overlay;
  /** Never before the previous entry's time, whatever this machine's clock says. */
  readonly now: string;
  /** The blob of a long value that this command will append, if it was made beforehand. */
  ready?: ReadyBlob;

  constructor(
    base: StateReader,
    public tip: Tip,
    clock: string,
  ) {
    this.changes = new Overlay(base);
    this.now = clock > tip.time ? clock : tip.time;
  }

  get seq(): number {
    return this.tip.size - 1;
  }

  get(scope: string, key: string): unknown {
    return this.changes.get(scope, key);
  }

  keys(scope: string): string[] {
    return this.changes.keys(scope);
  }

  after(milliseconds: number): string {
    return shifted(this.now, milliseconds);
  }

  append(event: Event): void {
    requireKnownCore(this);
    const { run } = event as { run?: string };
    const values = blobValuesOf(event);
    const blobs: Record<string, string> = {};
    const hashes: Record<string, string> = {};
    for (const [name, value] of Object.entries(values ?? {})) {
      if (value === undefined) continue;
      const { text, hash } = value === this.ready?.value ? this.ready : readyBlob(value);
      [blobs[name], hashes[name]] = [text, hash];
    }
    const { size: seq, hash: prev, governance: govPrev } = this.tip;
    const entry = { v: ENTRY_FORMAT, seq, time: this.now, prev, govPrev, ...event } as Entry;
    if (values) entry.blobs = hashes;
    if (run !== undefined) entry.runPrev = event.type === "run.opened" ? null : (runHeads.get(this, run) ?? null);
    const text = canonical(entry);
    const hash = leafHash(text);
    project(this.changes, event, { seq, time: this.now, hash, blobs: hashes });
    this.appended.push({ entry, hash, text, blobs, ready: this.ready });
    this.tip = { size: seq + 1, hash, time: this.now, governance: governanceAfter(entry) };
  }
}

/** The values of an event's blobs, by the names that its entry gives them. */
function blobValuesOf(event: Event): Record<string, unknown> | undefined {
  if (event.type === "case.decided" && event.redeemed) return { [CALL]: packed(event.blobs) };
  return "blobs" in event ? event.blobs : undefined;
}
