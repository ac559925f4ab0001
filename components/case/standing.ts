import { names } from "@/lib/base/text";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { COURT } from "@/lib/schema/decision";

/** What was decided, and by whom. A lapse of time is never worded as a person's refusal. */
export function describeDecision(summary: CaseSummaryView): string {
  const { status, signatures, approvals, closed, enforced, deserved, waivers } = summary;
  switch (status) {
    case "held":
      if (summary.court && summary.court.state !== "heard") return "It waits for the court, and then for people.";
      return "It waits for people. Nothing runs until they have signed.";
    case "allowed":
      if (!enforced && deserved !== "allowed")
        return `Its role is only observed, so it was let through. Enforced, it would have been ${deserved}.`;
      if (waivers.length > 0) return "It was held, and a waiver cleared it.";
      return signatures.length > 0 ? `Approved by ${names(signatures)}.` : "The rules allowed it, so nobody was asked.";
    case "denied":
      if (closed || summary.rules.includes(COURT)) return "The court vetoed it. No signature can allow it.";
      return "The rules denied it. No signature can allow it.";
    case "rejected": {
      const name = closed?.by?.name ?? "a person";
      if (summary.correctedAs) return `Changed by ${name}. It will not run as the agent proposed it.`;
      if (waivers.length > 0) return `Cleared by a waiver, then revoked by ${name} before the agent collected it.`;
      // With all its signatures it was no longer held, so this was a revocation.
      if (signatures.length >= approvals) return `Approved, then revoked by ${name} before the agent collected it.`;
      return `Rejected by ${name}. It will not be put to people again in this run.`;
    }
    case "expired":
      return "Time ran out. Nobody refused it, and the agent may propose it again.";
    case "halted":
      return "A halt stopped it. No signature can allow it.";
  }
}

/** What happened at the tool, which is a separate matter from what was decided. */
export function describeOutcome({ status, capabilityState }: CaseSummaryView): string {
  switch (capabilityState) {
    case null:
      if (status === "allowed") return "Not run yet. The agent has not collected its capability.";
      return status === "held" ? "Not run. No capability exists yet." : "Not run. No capability was issued.";
    case "issued":
      return "Not run yet. The agent holds a capability that is good once.";
    case "redeemed":
      return "The capability is spent. The tool has not reported back yet.";
    case "completed":
      return "The tool ran and reported success.";
    case "failed":
      return "The tool was called and reported a failure.";
    case "unknown":
      return "The capability was spent and no receipt came. Check whether the tool ran.";
    case "expired":
      return "Not run. The capability lapsed before it was used.";
    case "revoked":
      return "Not run. The capability was revoked before it was used.";
  }
}
