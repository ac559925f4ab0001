import { Constitution } from "@/lib/policy/constitution";
import { loadPack, type Pack } from "@/lib/policy/pack";
import { suggest } from "@/lib/base/suggest";
import { PackFile } from "@/lib/policy/pack-file";
import { own, type JsonObject } from "@/lib/base/json";
import { Refusal } from "@/lib/base/errors";
import { putPack } from "@/lib/fold/constitution";
import { Overlay, type StateReader } from "@/lib/base/state";
import { quotedNumbers } from "@/lib/policy/quoted-numbers";
import { World } from "@/lib/policy/world/world";

export type PackText = { text: string; file: string };

/** What every replayed run starts from. */
export type Setting = { base: StateReader; pack: Pack; role: string };

/**
 * The first pack is the one replayed; the others are those that it uses. The names in `world` replace
 * those of its starting world. Throws a `PackError` for a bad pack.
 */
export function prepareSetting(
  texts: readonly PackText[],
  options: { role?: string; world?: JsonObject } = {},
): Setting {
  const packs = texts.map(({ text, file }) => loadPack(text, file));
  const [pack] = packs;
  if (!pack) throw new Refusal("bad_request", "A replay needs a pack.");
  const { roles } = new Constitution(packs);
  const role = options.role ?? Object.keys(pack.source.roles)[0] ?? [...roles.keys()][0];
  if (role === undefined)
    throw new Refusal("bad_pack", `${pack.file.name} has no role to replay as. Add one under "roles".`);
  if (!roles.has(role)) throw new Refusal("bad_request", `There is no role "${role}". ${suggest(role, roles.keys())}`);

  const quoted = options.world && quotedNumbers(packs.map(({ source }) => source))({ world: options.world })[0];
  if (quoted) throw new Refusal("bad_request", `In the world file, ${quoted.message}`);

  const base = new Overlay();
  // A pack that only adds rules to another has no world of its own to speak of.
  const owners = pack.tools.size > 0 ? [pack.name] : pack.source.uses;
  for (const name of owners) World.ofPack(base, name).seed(options.world ?? {});
  return {
    base: startOf(
      texts.map(({ text }) => text),
      base,
    ),
    pack,
    role,
  };
}

/** The state in which these packs have just come into force. */
export function startOf(texts: readonly string[], state = new Overlay()): StateReader {
  texts.forEach((text, seq) => putPack(state, text, { seq, time: "", motion: null }));
  return state;
}

/** Packs' texts, by name. */
export type Shelf = Record<string, string>;

export const shelfOf = ({ packs }: Constitution): Shelf =>
  Object.fromEntries([...packs].map(([name, { file }]) => [name, file.text]));

/** A pack, then all on the shelf that it names, and that those name. */
export function withUsed(first: PackText, shelf: Shelf): PackText[] {
  const texts = [first];
  const names = new Set<string>();
  for (const { text, file } of texts) {
    const { pack, uses, usedBy } = new PackFile(text, file).read();
    names.add(pack);
    for (const name of [...uses, ...usedBy]) {
      const used = names.has(name) ? undefined : own(shelf, name);
      if (typeof used === "string") texts.push({ text: used, file: `${name}.yaml` });
      names.add(name);
    }
  }
  return texts;
}
