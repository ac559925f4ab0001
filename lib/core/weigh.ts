import { effectSchema, strictest, type Decision, type Effect, type Finding } from "./decision";

type Weighed = Pick<Decision, "status" | "verdict" | "findings" | "approvals" | "conditions" | "enforced">;

const OUTCOMES: Record<Effect, Pick<Decision, "status" | "verdict">> = {
  note: { status: "allowed", verdict: "PASS" },
  hold: { status: "held", verdict: "CONDITIONAL_PASS" },
  deny: { status: "denied", verdict: "HALT" },
  halt: { status: "halted", verdict: "HALT" },
};

const strictness = (finding: Finding): number => effectSchema.options.indexOf(finding.effect);

/** What binds even a role that is only observed: a halt that stands, and what the host forbids. */
export const bindsObserved = ({ rule, evidence }: Finding): boolean =>
  rule === "C-2" || (rule === "C-1" && evidence?.tier === 0);

/** What findings come to when they are enforced. */
export function statusOf(findings: readonly Finding[]): Decision["status"] {
  return OUTCOMES[strictest(findings.map(({ effect }) => effect))].status;
}

/** The most restrictive effect wins. */
export function weigh(unsorted: readonly Finding[], mode: "enforce" | "observe" = "enforce"): Weighed {
  const findings = unsorted.toSorted((a, b) => strictness(b) - strictness(a));
  const { verdict, status: deserved } = OUTCOMES[findings[0]?.effect ?? "note"];
  const enforced = mode === "enforce" || findings.some(bindsObserved);
  const status = mode === "enforce" ? deserved : statusOf(findings.filter(bindsObserved));
  const holds = status === "held" ? findings.filter((finding) => finding.effect === "hold") : [];
  return {
    status,
    verdict,
    enforced,
    // An observed role brings no halt about.
    findings: mode === "enforce" ? findings : findings.map((finding) => ({ ...finding, scope: undefined })),
    approvals: holds.reduce((most, hold) => Math.max(most, hold.approvals ?? 1), 0),
    conditions: [...new Set(holds.flatMap((hold) => hold.condition ?? []))],
  };
}
