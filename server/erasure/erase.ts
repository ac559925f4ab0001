import { Refusal } from "@/lib/base/errors";
import type { StateReader } from "@/lib/base/state";
import { blobsOf, holderSchema, isReplayedFrom, keyOfBlob, type PlacedBlob } from "@/lib/schema/erasure";
import type { EventOf } from "@/lib/schema/event";
import { erasures } from "@/lib/schema/records/governance";
import type { MotionOf } from "@/lib/schema/statement";
import type { Database } from "../database/database";
import { entriesWithBlobs } from "../ithz/erasures";
import { agentBehind, reasonsToKeep, type Examined } from "./keep";

type Named = { seq: number; name: string; hash?: string };

const titleOf = ({ seq, name }: Named): string => `blob "${name}" of entry ${seq}`;

/** Finds each blob in its entry's header. */
export async function placeBlobs(database: Database, named: readonly Named[]): Promise<PlacedBlob[]> {
  const found = new Map<string, PlacedBlob>();
  for await (const entry of entriesWithBlobs(database, { seqs: named.map(({ seq }) => seq) }))
    for (const blob of blobsOf(entry)) found.set(keyOfBlob(blob), blob);
  const seen = new Set<string>();
  return named.map((one) => {
    const key = keyOfBlob(one);
    const blob = found.get(key);
    if (!blob) throw new Refusal("not_found", `There is no ${titleOf(one)}.`);
    if ((one.hash ?? blob.hash) !== blob.hash) throw new Refusal("conflict", `The ${titleOf(one)} has another hash.`);
    if (seen.has(key)) throw new Refusal("bad_request", `The ${titleOf(one)} is named twice.`);
    seen.add(key);
    return blob;
  });
}

/** The motion as a sentence. */
export function requireUnerased(state: StateReader, { blobs }: MotionOf<"erase">): void {
  const [gone] = blobs.filter((blob) => erasures.get(state, keyOfBlob(blob)));
  if (gone) throw new Refusal("conflict", `The ${titleOf(gone)} has already been erased.`);
}

export function describeErasure({ blobs, reason }: MotionOf<"erase">): string {
  const replays = new Set(blobs.filter(isReplayedFrom).map(({ seq }) => seq)).size;
  const what =
    blobs.length === 1 ? "1 blob for good, ending its run" : `${blobs.length} blobs for good, ending their runs`;
  const cost = replays === 0 ? "" : ` and the replay of ${replays} ${replays === 1 ? "case" : "cases"}`;
  return `Erase ${what}${cost}: ${reason}`;
}

export function requireErasable(state: StateReader, blobs: readonly Examined[]): void {
  const reasons = reasonsToKeep(state, blobs);
  blobs.forEach((blob, index) => {
    const because = reasons[index];
    if (because !== undefined) throw new Refusal("conflict", `The ${titleOf(blob)} cannot be erased. ${because}`);
  });
}

/** The commit that stores this entry removes the rows. */
export function erasureEvent(state: StateReader, motion: string, blobs: readonly Examined[]): EventOf<"blobs.erased"> {
  const holders = blobs.map((blob) => holderSchema.parse({ ...blob, agent: agentBehind(state, blob) }));
  const kept = blobs.flatMap(({ seq, kept }) => (kept ? [[seq, kept] as const] : []));
  return {
    type: "blobs.erased",
    blobs: kept.length > 0 ? { world: Object.fromEntries(kept) } : undefined,
    motion,
    erased: blobs.map(({ seq, name, hash }) => ({ seq, name, hash })),
    holders: [...new Map(holders.map((holder) => [holder.seq, holder])).values()],
  };
}
