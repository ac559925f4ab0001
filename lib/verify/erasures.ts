import { z } from "zod";
import { hashSchema } from "@/lib/base/schemas";
import { hashBlob, type Entry } from "@/lib/log/entry";
import { CALL } from "@/lib/schema/call";
import { worldChangeSchema } from "@/lib/schema/change";
import { holderSchema, isErasable, type Holder } from "@/lib/schema/erasure";
import { Fault, shaped, type Verified } from "./report";

const erasedSchema = z.array(z.object({ seq: z.int(), name: z.string(), hash: hashSchema }));
const holdersSchema = z.array(holderSchema).optional();
const keptSchema = z.record(
  z.string(),
  z.strictObject({ salt: z.string(), value: z.array(worldChangeSchema.extend({ in: z.literal("world") })) }),
);

/** An entry with blobs that are given as erased, and the hashes of those that no erasure has named yet. */
type Claim = { line: number; type: string; holder: Holder; shared: unknown; unnamed: Map<string, string | undefined> };

/** Requires each blob that a bundle gives as erased to be named by a later erasure, which describes its entry truly. */
export class Erasures {
  count = 0;
  private readonly claims = new Map<number, Claim>();
  /** The `shared` of each call that the latest entry erases, by its `seq`. */
  private readonly owed = new Map<number, unknown>();

  claim(entry: Entry, name: string, line: number): void {
    const { seq, type, blobs } = entry;
    if (name === "signed" || name === "world" || type === "pack.shipped") {
      throw new Fault("blobs", `The blob "${name}" of entry ${seq} is given as erased, which it can never be.`);
    }
    const claim: Claim = this.claims.get(seq) ?? {
      line,
      type,
      holder: holderSchema.parse(shaped(holderSchema, entry, "format", "The entry")),
      shared: entry.shared,
      unnamed: new Map(),
    };
    this.claims.set(seq, claim);
    claim.unnamed.set(name, blobs?.[name]);
    this.count++;
  }

  note(entry: Entry): void {
    if (entry.type !== "blobs.erased") return;
    this.owed.clear();
    for (const holder of shaped(holdersSchema, entry.holders, "format", "The list of entries") ?? []) {
      const claim = this.claims.get(holder.seq);
      if (claim && !describes(holder, claim.holder))
        throw new Fault("blobs", `The erasure does not describe entry ${holder.seq} as it is.`);
    }
    for (const { seq, name, hash } of shaped(erasedSchema, entry.erased, "format", "The list of erased blobs")) {
      const claim = this.claims.get(seq);
      if (claim?.unnamed.get(name) !== hash) continue;
      if (entry.days !== undefined && !isErasable({ type: claim.type, name }))
        throw new Fault("blobs", `No retention policy covers the blob "${name}" of entry ${seq}.`);
      if (name === CALL) this.owed.set(seq, claim.shared);
      claim.unnamed.delete(name);
      if (claim.unnamed.size === 0) this.claims.delete(seq);
    }
  }

  /** Once an erasure's blobs are read: it keeps just what its calls changed in a shared world. */
  checkKept({ entry, blobs }: Verified): void {
    // Only the whole ledger's bundle has the blob.
    if (entry.type !== "blobs.erased" || (entry.blobs?.world !== undefined && blobs.world === undefined)) return;
    const erased = shaped(erasedSchema, entry.erased, "format", "The list of erased blobs");
    const calls = new Set(erased.filter(({ name }) => name === CALL).map(({ seq }) => String(seq)));
    const kept = blobs.world === undefined ? {} : shaped(keptSchema, blobs.world, "format", "What the erasure keeps");
    const stray = Object.keys(kept).find((seq) => !calls.has(seq));
    if (stray !== undefined)
      throw new Fault("blobs", `The erasure keeps changes of entry ${stray}, and erases no call there.`);
    for (const [seq, shared] of this.owed)
      if (shared !== (kept[seq] && hashBlob(kept[seq])))
        throw new Fault("blobs", `The erasure does not keep what entry ${seq} changed in a shared world.`);
  }

  finish(): void {
    const [first] = this.claims;
    if (!first) return;
    const [seq, { line, unnamed }] = first;
    const [name = ""] = unnamed.keys();
    const message = `The blob "${name}" of entry ${seq} is given as erased, but no erasure names it.`;
    throw new Fault("blobs", message, { line, seq });
  }
}

/** Version 0.1.0 gave neither time nor agent key, and most entries name no agent key themselves. */
function describes(said: Holder, real: Holder): boolean {
  const agree = (one?: string, other?: string): boolean => one === undefined || other === undefined || one === other;
  const isSame = said.run === real.run && said.case === real.case && said.halt === real.halt;
  return isSame && agree(said.time, real.time) && agree(said.agent, real.agent);
}
