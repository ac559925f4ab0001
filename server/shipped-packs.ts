import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@/lib/base/hash";
import { ONLY, type StateReader } from "@/lib/base/state";
import { amendments, inForce } from "@/lib/schema/records/governance";

/** The hash of each pack as a release shipped it. A test holds this to test/releases. */
export const RELEASED: Record<string, readonly string[]> = {
  airline: [
    "b8325ee898b6565a78cf157783a16ec5c642809b83a7ed99267ae300bcf0cc38",
    "9c34fc217b5a82bed0f8771478dc21a8190caaef7aa431347f347e1f7e15accc",
  ],
  auto: ["86de8bdabefd73593afa477533e3defaf8cb5e1cb529e8e5c21e44b02d213ed1"],
  banking: [
    "773e34aa9ba995dd5215879567dfd431d2b60eaaeeb6dddefd90428fe3e2d909",
    "4ef100b97191e29263e294bd858d8fbfd6261e110606d0818085487bec221680",
  ],
  coding: [
    "8bfb8f95966abf496893dad5245316a9a381f2ff7f61d21eb607d82509a29bdb",
    "afaeaa58e5b4af8a385fab871b69e2973e94f3aeea44aecac30f37b2fb0a32fe",
  ],
  filesystem: [
    "486a2be40e544c2a19b7b71fb290b84002ea9e8e0c4e6f879ee29577c4f04ef9",
    "9d9274e608a1cc8c2fa3533e1a31069e0be1676a480db3495135e069d11e5671",
  ],
  slack: [
    "e2fc1dd112f3fee00b3d1ac032de1862dc1bfd0f8fcd5522d7c91ce833f6d78a",
    "09d3c1b793d463b0243e3c5c08944672e51ce849cbc152e0802017055a593ab9",
  ],
  travel: [
    "8511b735c7e3a4421586cc7354e446bcb942c15d6d223e55e6e0cb84af6ceddc",
    "117c6c43733bb2ef77832079c7d76965f8f1d1c5edc6d839d86bd7f4f1af967d",
  ],
  workspace: [
    "2dc70c824bdf6b6469f3dc925448bb809200a83c27b3234cf05f6b82d0624f83",
    "5f4e22b926b8748aaddb3c9a97eed734cb583b1987b9e5d2a7640fe2f8f250e9",
  ],
};

/** In force from the first start. */
export const FIRST_PACKS = ["filesystem", "coding", "auto"];

/** The file of each pack that ships, by name. Those that are not in force from the start are among the examples. */
export function shippedPackFiles(root: string): ReadonlyMap<string, string> {
  const folderOf = (name: string): string => (FIRST_PACKS.includes(name) ? "packs" : "examples/packs");
  return new Map(Object.keys(RELEASED).map((name) => [name, join(root, folderOf(name), `${name}.yaml`)]));
}

/** The sources of the packs that this version ships, by name. */
export type ShippedPacks = ReadonlyMap<string, string>;

export async function readShippedPacks(root: string): Promise<ShippedPacks> {
  const sources = new Map<string, string>();
  for (const [name, file] of shippedPackFiles(root)) sources.set(name, await readFile(file, "utf8"));
  return sources;
}

/** The amendments that would bring each unedited pack of an earlier release up to this one's, or add one that is new. */
export function newerPacks(
  state: StateReader,
  shipped: ShippedPacks,
): { pack: string; base: string | null; source: string }[] {
  const { packs } = inForce.require(state, ONLY);
  // One that was in force and is not now was removed on purpose.
  const isNew = (pack: string): boolean =>
    FIRST_PACKS.includes(pack) && !amendments.all(state).some((amendment) => amendment.pack === pack);
  return [...shipped].flatMap(([pack, source]) => {
    const base = packs[pack] ?? null;
    const isOffered = base === null ? isNew(pack) : RELEASED[pack]?.includes(base) && base !== sha256(source);
    return isOffered ? [{ pack, base, source }] : [];
  });
}
