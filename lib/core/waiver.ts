import { matchesTarget } from "@/lib/constitution/directive";
import { clip } from "@/lib/encoding/visible";
import type { Value } from "@/lib/origin/value";
import type { WaiverScope } from "@/lib/people/statement";
import { PIN_RULE } from "./checks/pin";
import { COURT } from "./conclude";
import type { Decision, Finding } from "./decision";

/** What a waiver has to cover of a held case. */
export type Holding = {
  holds: Pick<Finding, "rule" | "approvals" | "condition">[];
  /** Its targets, and the paths that it touches. */
  reaches: Value[];
  passkeys: boolean;
};

export type HeldCase = Holding & { role: string; tool: string; run: string; cwd: string | null };

export function holdingOf({ findings, targets, diff, passkeys }: Decision): Holding {
  const holds = findings.filter(({ effect }) => effect === "hold");
  const paths = diff.files.map(({ path }): Value => ({ kind: "path", key: path }));
  return {
    holds: holds.map(({ rule, approvals, condition }) => ({ rule, approvals, condition })),
    reaches: [...targets.map(({ kind, key }) => ({ kind, key })), ...paths],
    passkeys,
  };
}

/** These holds are about what a waiver's signers cannot have seen: a changed definition, or the court's objection. */
export const isWaivable = (rule: string): boolean => rule !== PIN_RULE && rule !== COURT;

/** Whether a waiver with this many signers lifts one hold of a case. Time and uses are not its concern. */
export function lifts(scope: WaiverScope, signers: number, held: HeldCase, hold: Holding["holds"][number]): boolean {
  const { targets } = scope;
  const isReached = (value: Value): boolean =>
    targets?.some(
      (target) => target === `=${value.key}` || (!target.startsWith("=") && matchesTarget(target, value, held.cwd)),
    ) ?? false;
  return (
    scope.role === held.role &&
    scope.tool === held.tool &&
    (scope.run === null || scope.run === held.run) &&
    (targets === null || (held.reaches.length > 0 && held.reaches.every(isReached))) &&
    scope.rules.includes(hold.rule) &&
    isWaivable(hold.rule) &&
    (hold.approvals ?? 1) <= signers &&
    (hold.condition === undefined || scope.attests.includes(hold.condition))
  );
}

/** The narrowest waiver that would have let this case through: its run, its targets, its holds.
 * A leading `=` makes a target literal, so that an agent cannot put a wildcard into it. */
export function scopeLike({ role, tool, run, holds, reaches }: Omit<HeldCase, "cwd">): WaiverScope {
  return {
    role,
    tool,
    run,
    rules: [...new Set(holds.map(({ rule }) => rule))],
    targets: reaches.length > 0 ? [...new Set(reaches.map(({ key }) => (/^=|\*/.test(key) ? `=${key}` : key)))] : null,
    attests: [...new Set(holds.flatMap(({ condition }) => condition ?? []))],
  };
}

export function describeWaiver(waiver: WaiverScope & { uses: number; expiresAt: string }): string {
  const { role, tool, run, rules, targets, uses, expiresAt } = waiver;
  const reach = targets === null ? "any target" : targets.map((target) => clip(target, 200)).join(", ");
  const until = `${expiresAt.slice(0, 16).replace("T", " ")} UTC`;
  return (
    `Let the role ${role} call ${tool} ${uses === 1 ? "once" : `${uses} times`} despite ${rules.join(", ")}, ` +
    `on ${reach}, in ${run === null ? "any run" : `the run ${run}`}, until ${until}`
  );
}
