import { Constitution } from "@/lib/policy/constitution";
import { loadPack, type Pack } from "@/lib/policy/pack";
import { suggest } from "@/lib/base/suggest";
import { PackFile } from "@/lib/policy/pack-file";
import { matchesPattern } from "@/lib/base/pattern";
import type { PackSource } from "@/lib/policy/pack-schema";
import type { JsonObject } from "@/lib/base/json";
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

type ReadPack = PackText & { source: PackSource };

/** A pack, then all on the shelf that it needs: those that it names, and those whose roles it or `roles` name. */
export function withUsed(first: PackText, shelf: Shelf, roles: readonly string[] = []): PackText[] {
  const wanted = new Set(roles);
  const taken = new Map<string, ReadPack>();
  const read = (name: string): ReadPack => {
    const [text = "", file] = [shelf[name], `${name}.yaml`];
    return { text, file, source: new PackFile(text, file).read() };
  };
  const hasRole = (role: string, { source }: ReadPack): boolean =>
    Object.keys(source.roles).some((name) => matchesPattern(role, name));
  function take(pack: ReadPack): void {
    const { pack: name, uses, usedBy, rules, tests } = pack.source;
    taken.set(name, pack);
    for (const used of [...uses, ...usedBy]) if (!taken.has(used) && Object.hasOwn(shelf, used)) take(read(used));
    for (const role of [...rules, ...tests].flatMap((one) => one.role ?? [])) wanted.add(role);
  }

  take({ ...first, source: new PackFile(first.text, first.file).read() });
  for (const role of wanted) {
    if ([...taken.values()].some((pack) => hasRole(role, pack))) continue;
    const home = Object.keys(shelf).find((name) => !taken.has(name) && hasRole(role, read(name)));
    if (home !== undefined) take(read(home));
  }
  return [...taken.values()].map(({ text, file }) => ({ text, file }));
}
