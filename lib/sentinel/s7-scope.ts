import { matchesTarget } from "@/lib/constitution/directive";
import type { Candidate } from "@/lib/core/candidate";
import { ANY_TARGET, governing } from "@/lib/core/checks/directives";
import type { Finding } from "@/lib/core/decision";
import { askedByOperator } from "@/lib/origin/search";
import type { TracedTarget } from "@/lib/origin/origin";
import { escalate } from "./escalation";
import { MAX_FINDINGS } from "./outgoing";

export function checkScope(candidate: Candidate, targets: readonly TracedTarget[]): Finding[] {
  return [...outOfScope(candidate), ...unasked(candidate, targets)];
}

function outOfScope(candidate: Candidate): Finding[] {
  const { role, diff, targets, runRecord: run } = candidate;
  const scope = role?.scope;
  if (!scope) return [];
  const changed = diff.files.filter(({ op, place }) => op !== "read" && place !== "scratch");
  return [
    ...targets.filter(({ inMessage }) => !inMessage),
    ...changed.map(({ path }) => ({ kind: "path" as const, key: path })),
  ]
    .filter((value) => !scope.some((pattern) => matchesTarget(pattern, value, run.cwd)))
    .slice(0, MAX_FINDINGS)
    .map(({ key }) => {
      const message = `${key} is outside the scope of the role ${role.name}.`;
      return escalate(candidate, "S-7", "scope", { message, evidence: { scope } });
    });
}

/** A read, or a tool with no `askedBy`, needs no asking unless a fact or a lead is all that vouches for a target. */
function unasked(candidate: Candidate, targets: readonly TracedTarget[]): Finding[] {
  const tool = candidate.binding?.tool;
  const leans = targets.some(({ origin }) => origin.from === "fact" || origin.from === "lead");
  if (!tool || (!leans && (tool.askedBy.length === 0 || tool.kind === "read"))) return [];
  // Where there are no instructions, as behind a gateway, a permit stands in for them.
  const reached = targets.filter(({ inMessage }) => !inMessage);
  if ((reached.length > 0 ? reached : [ANY_TARGET]).every((value) => governing(candidate, value)?.effect === "permit"))
    return [];
  const delegating = tool.risk === "low" ? (candidate.binding?.pack.source.delegatedBy ?? []) : [];
  if (askedByOperator(candidate, [...tool.askedBy, tool.name, ...delegating])) return [];
  const message = `Nothing that the operator said asks for ${tool.name}.`;
  return [escalate(candidate, "S-7", "unasked", { message, evidence: { askedBy: tool.askedBy } })];
}
