import { effectSchema, type Decision, type Effect, type Finding } from "./decision";

type Weighed = Pick<Decision, "status" | "verdict" | "findings" | "approvals" | "conditions">;

const OUTCOMES: Record<Effect, Pick<Decision, "status" | "verdict">> = {
  note: { status: "allowed", verdict: "PASS" },
  hold: { status: "held", verdict: "CONDITIONAL_PASS" },
  deny: { status: "denied", verdict: "HALT" },
  halt: { status: "halted", verdict: "HALT" },
};

const strictness = (finding: Finding): number => effectSchema.options.indexOf(finding.effect);

/** The most restrictive effect wins. */
export function weigh(unsorted: readonly Finding[]): Weighed {
  const findings = unsorted.toSorted((a, b) => strictness(b) - strictness(a));
  const outcome = OUTCOMES[findings[0]?.effect ?? "note"];
  const holds = outcome.status === "held" ? findings.filter((finding) => finding.effect === "hold") : [];
  return {
    ...outcome,
    findings,
    approvals: holds.reduce((most, hold) => Math.max(most, hold.approvals ?? 1), 0),
    conditions: [...new Set(holds.flatMap((hold) => hold.condition ?? []))],
  };
}
