import type { ConstitutionView } from "@/lib/client/views/constitution";
import { directivesOf } from "@/lib/policy/directive";
import { constitutionInForce } from "@/lib/policy/constitution";
import { amendments, packSources } from "@/lib/schema/records/governance";
import { routingOf } from "@/lib/schema/routing";
import { matchesAny } from "@/lib/base/pattern";
import type { StateReader } from "@/lib/base/state";
import type { Settings } from "../../settings/settings";

export function constitutionViewOf(state: StateReader, { forbids }: Settings): ConstitutionView {
  const constitution = constitutionInForce(state);
  const { hash, packs, roles } = constitution;
  const rolesUnder = (pack: string): string[] =>
    [...roles.values()]
      .filter((role) =>
        [...constitution.packsOver(role.pack).map(({ name }) => name), ...role.pack.source.uses].includes(pack),
      )
      .map(({ name }) => name);
  return {
    hash,
    revision: amendments.keys(state).length,
    forbids: forbids.map((forbid) => ({ ...forbid, effect: "forbid", tier: 0 })),
    packs: [...packs.values()].map(({ name, hash, source }) => ({
      name,
      hash,
      source: packSources.require(state, hash),
      tools: Object.keys(source.tools),
      infers: source.undescribed === "infer",
      about: source.about ?? null,
      rules: source.rules.map(({ id, tool, role, when, then, approvals, because, seenBy, ...rule }) => {
        return {
          id,
          tools: tool ?? null,
          roles: role ?? null,
          when,
          then,
          approvals: approvals ?? 1,
          because,
          binds: rolesUnder(name).filter((one) => !role || matchesAny(role, one)),
          ...routingOf(rule),
          seenBy,
        };
      }),
      invariants: source.invariants,
      court: source.court,
      raises: Object.entries(source.raise).flatMap(([rule, effect]) => (effect ? [{ rule, effect }] : [])),
      directives: directivesOf(source.directives, 3),
      sources: source.sources,
      facts: Object.entries(source.tools).flatMap(([tool, { facts }]) => facts.map((field) => ({ tool, field }))),
    })),
    roles: [...roles.values()].map(
      ({ name, pack, tools, except, scope, mode, directives, described, openTo = [], seenBy, ...role }) => ({
        name,
        pack: pack.name,
        grants: tools,
        except,
        mode,
        ...routingOf(role),
        seenBy,
        openTo,
        scope: scope ?? null,
        directives: directivesOf(directives, 4),
        described: described.map(({ name, kind }) => ({ name, kind })),
      }),
    ),
  };
}
