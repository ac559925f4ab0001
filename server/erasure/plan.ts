import type { ErasurePlan, ErasureSubject } from "@/lib/client/routes/audit";
import { blobsOf, keyOfBlob, type PlacedBlob } from "@/lib/schema/erasure";
import { MAX_ERASED_BLOBS } from "@/lib/base/limits";
import { erasures } from "@/lib/schema/records/governance";
import { entriesWithBlobs } from "../ithz/erasures";
import type { Store } from "../ithz/store";
import { findCase, findRun } from "../lookup";
import { placeBlobs } from "./erase";
import { examine, reasonsToKeep } from "./keep";
import { findQuoting } from "./quoting";
import { findSecretBlobs } from "./secrets";

const WORLD_STAYS = "Only what it changed in the shared world, which is rebuilt from that.";

/** What an erasure would take. It records nothing, and the motion is checked again when it is signed. */
export async function planErasure(store: Store, subject: ErasureSubject): Promise<ErasurePlan> {
  const asked = await sortOut(store, await blobsIn(store, subject));
  const blobs = asked.erasable.slice(0, MAX_ERASED_BLOBS);
  const known = new Set([...asked.erasable, ...asked.kept].map(keyOfBlob));
  // The search for secrets has found their copies already.
  const found = "secrets" in subject ? [] : await findQuoting(store.database, blobs);
  const others = await sortOut(
    store,
    found.filter((blob) => !known.has(keyOfBlob(blob))),
  );
  return {
    blobs,
    quoting: others.erasable.slice(0, MAX_ERASED_BLOBS - blobs.length),
    kept: [...asked.kept, ...others.kept],
    more: asked.erasable.length + others.erasable.length > MAX_ERASED_BLOBS,
  };
}

async function blobsIn(store: Store, subject: ErasureSubject): Promise<PlacedBlob[]> {
  if ("secrets" in subject) return findSecretBlobs(store.database);
  if ("blobs" in subject) return placeBlobs(store.database, subject.blobs);
  await store.read((state) => ("case" in subject ? findCase(state, subject.case) : findRun(state, subject.run)));
  const blobs: PlacedBlob[] = [];
  for await (const entry of entriesWithBlobs(store.database, subject)) blobs.push(...blobsOf(entry));
  return blobs;
}

/** What is already erased is in neither list. */
async function sortOut(
  store: Store,
  blobs: PlacedBlob[],
): Promise<{ erasable: PlacedBlob[]; kept: ErasurePlan["kept"] }> {
  const left = await store.read((state) => blobs.filter((blob) => !erasures.get(state, keyOfBlob(blob))));
  const examined = await examine(store.database, left);
  const reasons = await store.read((state) => reasonsToKeep(state, examined));
  return {
    erasable: left.filter((_, index) => reasons[index] === undefined),
    kept: left.flatMap((blob, index) => {
      const because = reasons[index] ?? (examined[index]?.kept ? WORLD_STAYS : undefined);
      return because === undefined ? [] : [{ ...blob, because }];
    }),
  };
}
