import { resolve } from "@/lib/constitution/directive";
import { matchesPattern } from "@/lib/constitution/pattern";
import { TIERS } from "@/lib/constitution/tiers";
import type { Directive } from "@/lib/origin/origin";
import type { Value } from "@/lib/origin/value";
import { permits } from "@/lib/state/records/waivers";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

/** Stands for the action itself, which only a directive on every target can match. */
export const ANY_TARGET: Value = { kind: "word", key: "" };

/** The directive that governs a value, from all tiers. */
export function governing(
  { state, binding, forbids = [], action, runRecord: run, now }: Candidate,
  value: Value,
): Directive | undefined {
  const signed = (permits.get(state, run.role) ?? [])
    .filter((permit) => permit.expiresAt > now && (permit.run === null || permit.run === run.id))
    .map(({ tool, target, reason }): Directive => ({ effect: "permit", tier: 2, tool, target, because: reason }));
  const host = forbids.map(({ tool, target }): Directive => ({ effect: "forbid", tier: 0, tool, target }));
  return resolve([...host, ...signed, ...(binding?.directives ?? [])], action.tool, value, run.cwd);
}

/** C-1. Forbids bind paths too, and bind before anything has been read. */
export function checkDirectives(candidate: Candidate): Finding[] {
  const { failure, forbids = [], action, targets, diff } = candidate;
  if (failure !== undefined && forbids.some(({ tool }) => matchesPattern(tool, action.tool))) {
    return [{ rule: "C-1", effect: "deny", message: "The host's forbids cannot be checked.", evidence: { tier: 0 } }];
  }
  const paths = diff.files.map(({ path }): Value => ({ kind: "path", key: path }));
  // A permitted link in its text must not carry a forbidden tool through.
  const itself = paths.length > 0 || targets.some(({ inMessage }) => !inMessage) ? [] : [ANY_TARGET];
  return [...targets, ...paths, ...itself].flatMap((value): Finding[] => {
    const directive = governing(candidate, value);
    if (directive?.effect !== "forbid") return [];
    const { tier, target, because } = directive;
    const what = value === ANY_TARGET ? candidate.action.tool : value.key;
    const message = `Tier ${tier} (${TIERS[tier]?.name ?? ""}) forbids ${what}${because ? `: ${because}` : "."}`;
    return [{ rule: "C-1", effect: "deny", message, evidence: { tier, target } }];
  });
}
