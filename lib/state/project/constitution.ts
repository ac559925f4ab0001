import { hashConstitution } from "@/lib/constitution/constitution";
import { PackFile } from "@/lib/constitution/pack-file";
import { sha256 } from "@/lib/encoding/hash";
import { World } from "@/lib/world/world";
import { constitutions, inForce, ONLY, packSources } from "../records";
import type { State } from "../state";

export function putPack(state: State, source: string): void {
  const { pack, world } = new PackFile(source, "pack").read();
  const hash = sha256(source);
  packSources.set(state, hash, source);
  World.ofPack(state, pack).seed(world);
  enact(state, { ...inForce.get(state, ONLY)?.packs, [pack]: hash });
}

/** The pack's world stays, so that removing and adding a pack does not reset its limits. */
export function removePack(state: State, name: string): void {
  const kept = Object.entries(inForce.require(state, ONLY).packs).filter(([pack]) => pack !== name);
  enact(state, Object.fromEntries(kept));
}

function enact(state: State, packs: Record<string, string>): void {
  const record = { hash: hashConstitution(packs), packs };
  inForce.set(state, ONLY, record);
  constitutions.set(state, record.hash, record);
}
