import { inForce, packSources, type ConstitutionRecord } from "@/lib/state/records/constitution";
import type { StateReader } from "@/lib/state/state";
import { ONLY } from "@/lib/state/only";
import { Constitution } from "./constitution";
import { loadPack } from "./pack";

const KEPT = 16;
const compiled = new Map<string, Constitution>();

export function constitutionOf(state: StateReader, record: ConstitutionRecord): Constitution {
  const known = compiled.get(record.hash);
  if (known) return known;
  const sources = Object.entries(record.packs).map(([name, hash]) => ({
    name,
    hash,
    text: packSources.require(state, hash),
  }));
  // An amendment changes one pack, so the others are compiled already.
  const packsOf = new Map(
    [...compiled.values()].flatMap(({ packs }) => [...packs.values()].map((pack) => [pack.hash, pack] as const)),
  );
  const constitution = new Constitution(
    sources.map(({ name, hash, text }) => packsOf.get(hash) ?? loadPack(text, name)),
  );
  if (compiled.size >= KEPT) compiled.clear();
  compiled.set(record.hash, constitution);
  return constitution;
}

export function constitutionInForce(state: StateReader): Constitution {
  return constitutionOf(state, inForce.require(state, ONLY));
}
