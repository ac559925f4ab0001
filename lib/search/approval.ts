import type { FoundCase } from "@/lib/client/views/cases";
import { names } from "@/lib/people/names";

/** Who let a case through, or who or what did not. */
export function approvalOf({ status, signatures, approvals, waivedBy, enforced, deserved, closed }: FoundCase): string {
  const signed = signatures.length > 0 ? [`signed by ${names(signatures)}`] : [];
  const waived = waivedBy.map(({ kind, by }) =>
    kind === "signed" ? `Waiver signed by ${names(by)}` : `HMAC waiver imported by ${names(by)}`,
  );
  const ended = (how: string): string => [how, ...waived, ...signed].join("; ");
  switch (status) {
    case "allowed":
      if (waived.length > 0) return [...waived, ...signed].join("; ");
      if (signatures.length > 0) return `Approved by ${names(signatures)}`;
      return enforced || deserved === "allowed" ? "Needed no approval" : `Not enforced: would be ${deserved}`;
    case "held":
      return ended(`${signatures.length} of ${approvals} signatures`);
    case "rejected":
      return ended(closed?.by ? `Rejected by ${closed.by.name}` : "Rejected");
    case "expired":
      return ended("Expired");
    case "denied":
      return ended("Denied by the gate");
    case "halted":
      return ended(closed?.by ? `Halted by ${closed.by.name}` : "Halted by the gate");
  }
}

/** What then happened to the action. */
export function outcomeOf({ status, capabilityState, closed }: FoundCase): string {
  switch (capabilityState) {
    case null:
      return status === "held" ? "Waiting" : status === "allowed" ? "Not yet collected" : "Did not run";
    case "issued":
      return "Not yet run";
    case "redeemed":
      return "Started, no receipt yet";
    case "completed":
      return "Ran";
    case "failed":
      return "Ran and failed";
    case "unknown":
      return "Started, no receipt came";
    case "expired":
      return "Expired unused";
    case "revoked":
      return closed?.by ? `Revoked by ${closed.by.name}` : "Revoked";
  }
}
