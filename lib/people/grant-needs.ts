import { grants, type Binding } from "@/lib/constitution/constitution";
import { constitutionInForce } from "@/lib/constitution/in-force";
import { suggest } from "@/lib/constitution/suggest";
import { Refusal } from "@/lib/errors";
import { GRANT_MS } from "@/lib/limits";
import { ESCALATION } from "@/lib/sentinel/escalation";
import type { StateReader } from "@/lib/state/state";
import type { MotionOf } from "./statement";

/** Refuses a waiver or a permit that could never apply, since its signer would believe that it did. */
export function bindingFor(
  state: StateReader,
  { role: name, tool, expiresAt }: MotionOf<"waive" | "permit">,
  now: string,
): Binding {
  const constitution = constitutionInForce(state);
  const role = constitution.roles.get(name);
  if (!role) throw new Refusal("not_found", `There is no role "${name}". ${suggest(name, constitution.roles.keys())}`);
  if (!grants(role, tool)) {
    throw new Refusal("not_found", `The role ${name} has no tool "${tool}". ${suggest(tool, role.tools)}`);
  }
  const left = Date.parse(expiresAt) - Date.parse(now);
  if (left <= 0 || left > GRANT_MS) throw new Refusal("bad_request", "It must expire within the next 90 days.");
  return constitution.bind(role, tool);
}

/** A waiver takes as many people as the holds that it lifts. */
export function waiverNeeds(
  state: StateReader,
  statement: MotionOf<"waive">,
  now: string,
): { needed: number; passkeys: boolean } {
  const { tool, rules, packs } = bindingFor(state, statement, now);
  const approvals = new Map<string, number>([
    ...["C-3", ...Object.keys(ESCALATION)].map((rule) => [rule, 1] as const),
    ["C-5", tool?.risk === "critical" ? 2 : 1],
  ]);
  for (const rule of rules.filter(({ then }) => then === "hold" || then === "note")) {
    approvals.set(rule.id, Math.max(approvals.get(rule.id) ?? 1, rule.approvals ?? 1));
  }
  const needed = statement.rules.map((rule) => {
    const people = approvals.get(rule);
    if (people !== undefined) return people;
    const never = "A waiver lifts holds, and never a denial or a halt.";
    throw new Refusal(
      "bad_request",
      `No rule "${rule}" holds ${statement.tool}. ${never} ${suggest(rule, approvals.keys())}`,
    );
  });
  const passkeys = packs.some(({ source }) => source.passkeys);
  return { needed: Math.max(...needed), passkeys };
}
