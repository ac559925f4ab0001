import { sameJson } from "@/lib/encoding/json";
import type { Constitution } from "./constitution";
import { packSchema, type PackSource } from "./pack-schema";
import { matchesAny } from "./pattern";

export type Change = { loosens: boolean; says: string };

const tightens = (says: string): Change => ({ loosens: false, says });
const loosens = (says: string): Change => ({ loosens: true, says });

/**
 * What replacing a pack would change. Only what is sure to tighten counts as tightening:
 * whether one CEL expression is stricter than another cannot be told in general.
 */
export function compare(from: Constitution, to: Constitution, name: string): Change[] {
  const [before, after] = [from, to].map(
    (constitution) => constitution.packs.get(name)?.source ?? packSchema.parse({ pack: name }),
  ) as [PackSource, PackSource];
  const byId = <T extends { id: string }>(list: T[]): Record<string, T> =>
    Object.fromEntries(list.map((item) => [item.id, item]));
  const describedOtherwise = (tool: string): Change[] => [loosens(`Changes how the tool ${tool} is described.`)];
  return [
    ...compareUses(before, after),
    ...compareSettings(before, after),
    ...compareMaps(before.tools, after.tools, {
      added: (tool) => [loosens(`Describes the tool ${tool}.`)],
      removed: (tool) => [loosens(`No longer describes the tool ${tool}.`)],
      changed: describedOtherwise,
    }),
    ...compareMaps(byId(before.rules), byId(after.rules), restrictions("rule")),
    ...compareMaps(byId(before.invariants), byId(after.invariants), restrictions("invariant")),
    ...compareMaps(before.roles, after.roles, {
      added: (role, { tools }) => [loosens(`Adds the role ${role}, with ${tools.join(", ") || "no tools"}.`)],
      removed: (role) => [tightens(`Removes the role ${role}.`)],
      changed: (role, was, now) => [
        ...now.tools
          .filter((tool) => !matchesAny(was.tools, tool))
          .map((tool) => loosens(`Grants ${tool} to ${role}.`)),
        ...was.tools
          .filter((tool) => !matchesAny(now.tools, tool))
          .map((tool) => tightens(`Takes ${tool} from ${role}.`)),
      ],
    }),
  ];
}

type Describe<T> = {
  added: (name: string, now: T) => Change[];
  removed: (name: string) => Change[];
  changed: (name: string, was: T, now: T) => Change[];
};

function compareMaps<T>(before: Record<string, T>, after: Record<string, T>, describe: Describe<T>): Change[] {
  const [was, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((name) => {
    const [old, fresh] = [was.get(name), now.get(name)];
    if (fresh === undefined) return describe.removed(name);
    if (old === undefined) return describe.added(name, fresh);
    return sameJson(old, fresh) ? [] : describe.changed(name, old, fresh);
  });
}

function restrictions<T extends { because: string }>(noun: string): Describe<T> {
  return {
    added: (id, { because }) => [tightens(`Adds the ${noun} ${id}: ${because}`)],
    removed: (id) => [loosens(`Removes the ${noun} ${id}.`)],
    changed: (id) => [loosens(`Changes the ${noun} ${id}.`)],
  };
}

function compareUses(before: PackSource, after: PackSource): Change[] {
  const only = (a: PackSource, b: PackSource): string[] => a.uses.filter((name) => !b.uses.includes(name));
  // Using a pack gives its descriptions to this pack's roles. With no roles, it only lets rules bind more tools.
  const widen = Object.keys(after.roles).length > 0 ? loosens : tightens;
  return [
    ...only(after, before).map((name) => widen(`Uses the pack ${name}.`)),
    ...only(before, after).map((name) => loosens(`No longer uses the pack ${name}.`)),
  ];
}

function compareSettings(before: PackSource, after: PackSource): Change[] {
  const settings = {
    world: "Changes the starting world. Names that are already live keep their values.",
    run: "Changes the state that runs start with.",
    holdMinutes: "Changes how long holds stay open.",
  };
  const keys = Object.keys(settings) as (keyof typeof settings)[];
  return keys.filter((key) => !sameJson(before[key], after[key])).map((key) => loosens(settings[key]));
}
