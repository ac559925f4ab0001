import type { Binding } from "@/lib/constitution/constitution";
import { matchesAny } from "@/lib/constitution/pattern";
import { upheldIn, type Hearing, type Objection } from "@/lib/court/hearing";
import type { Decision, Finding } from "./decision";
import { weigh } from "./weigh";

// The core's two words on the court: which cases it hears, and what a hearing comes to.

/** The rule id of the court's findings. No waiver lifts it. */
export const COURT = "court";

/** Null unless the case is held, and is of high or critical risk or held by a rule that a pack sends to court. */
export function demandFor(
  binding: Binding | undefined,
  { status, findings }: Pick<Decision, "status" | "findings">,
): Decision["court"] {
  if (status !== "held" || !binding) return null;
  const courts = binding.packs.map(({ source }) => source.court);
  const isSent = ({ rule, effect }: Finding): boolean =>
    effect === "hold" && courts.some(({ hears }) => matchesAny(hears, rule));
  const risk = binding.tool?.risk;
  if (risk !== "high" && risk !== "critical" && !findings.some(isSent)) return null;
  return {
    providers: Math.max(...courts.map(({ providers }) => providers)),
    fallback: courts.every(({ fallback }) => fallback),
    justifiedBy: binding.tool?.justifiedBy ?? null,
  };
}

/** Where two roles bind a call, either can send it to court, and the stricter demand wins. */
export function bothDemands(own: Decision["court"], other: Decision["court"]): Decision["court"] {
  if (!own || !other) return own ?? other;
  return {
    providers: Math.max(own.providers, other.providers),
    fallback: own.fallback && other.fallback,
    justifiedBy: own.justifiedBy ?? other.justifiedBy,
  };
}

/**
 * A decision once the court has spoken. The court only adds findings, so it can only tighten: an upheld veto denies,
 * and an upheld critical objection holds the case for a person even where a waiver would have cleared it.
 */
export function conclude(decision: Decision, hearing: Hearing): Decision {
  const findings = courtFindings(hearing);
  return findings.length === 0 ? decision : { ...decision, ...weigh([...decision.findings, ...findings]) };
}

export function courtFindings(hearing: Hearing): Finding[] {
  return upheldIn(hearing).flatMap(findingFor);
}

function findingFor({ veto, severity, claim, alternative }: Objection): Finding[] {
  if (!veto && severity !== "critical") return [];
  const message = `The court upheld ${veto ? "a veto" : "a critical objection"}: ${claim}${alternative && ` Instead: ${alternative}`}`;
  return [{ rule: COURT, effect: veto ? "deny" : "hold", message }];
}
