import { z } from "zod";
import { names } from "@/lib/base/text";
import { COURT, statusSchema, type CapabilityState, type Status } from "./decision";
import { ERASED } from "./erasure";
import type { CaseRecord } from "./records/cases";

// How a case stands, who brought that about, and the words for it. Everything that shows a case reads this.

/** A status, or one of two ends that statuses do not tell apart: a clearance taken back, and a hold ended early. */
export const stateNameSchema = z.enum([...statusSchema.options, "revoked", "closed"]);
export type StateName = z.infer<typeof stateNameSchema>;

/** The ledger gives these as the reason when a case ran out of time. Every other `expired` was ended before its time. */
export const OUT_OF_TIME = {
  undecided: "Nobody decided in time.",
  unheard: "The court completed no hearing in time, so nobody could approve it.",
  uncollected: "It was approved, but the agent did not collect it in time.",
};

type Person = { id: string; name: string };

export const caseStateSchema = z.object({
  name: stateNameSchema,
  /** Who approved, waived, rejected, halted, revoked or closed it. Nobody, where the gate or the clock did. */
  by: z.array(z.object({ id: z.string(), name: z.string() })),
  /** Who let it through, or who or what did not: for a list, and in sentences. */
  decision: z.string(),
  decisionInFull: z.string(),
  /** What then happened at the tool. */
  outcome: z.string(),
  outcomeInFull: z.string(),
});
type CaseState = z.infer<typeof caseStateSchema>;

/** As much of a case as a bundle's entries give too. */
export type Course = {
  status: Status;
  capability: CapabilityState | null;
  /** Signatures or waivers lifted its hold. */
  wasCleared: boolean;
  closed: { reason: string; by: unknown } | null;
};

export const courseOf = ({ status, capability, waivers, answer, closed }: CaseRecord): Course => ({
  status,
  capability: capability?.state ?? null,
  wasCleared: waivers.length > 0 || answer?.as === "approved",
  closed,
});

export function stateNameOf({ status, capability, wasCleared, closed }: Course): StateName {
  if (capability === "revoked" || (status === "rejected" && wasCleared)) return "revoked";
  if (status !== "expired" || !closed) return status;
  const ranOut = closed.by === null && [...Object.values(OUT_OF_TIME), ERASED].includes(closed.reason);
  return ranOut ? "expired" : wasCleared ? "revoked" : "closed";
}

export const stateNameIn = (record: CaseRecord): StateName => stateNameOf(courseOf(record));

const OUTCOMES: Record<CapabilityState, [brief: string, inFull: string]> = {
  issued: ["Not yet run", "Not run yet. The agent holds a capability that is good once."],
  redeemed: ["Started, no receipt yet", "The capability is spent. The tool has not reported back yet."],
  completed: ["Ran", "The tool ran and reported success."],
  failed: ["Ran and failed", "The tool was called and reported a failure."],
  unknown: ["Started, no receipt came", "The capability was spent and no receipt came. Check whether the tool ran."],
  expired: ["Expired unused", "Not run. The capability lapsed before it was used."],
  revoked: ["Did not run", "Not run. The capability was revoked before it was used."],
};

export function outcomeIn({ status, capability }: Course): [brief: string, inFull: string] {
  if (capability) return OUTCOMES[capability];
  if (status === "held") return ["Waiting", "Not run. No capability exists yet."];
  if (status === "allowed") return ["Not yet collected", "Not run yet. The agent has not collected its capability."];
  return ["Did not run", "Not run. No capability was issued."];
}

/** The people in a case. `signers` are those whose signatures count, and `signed` is how many of its `approvals` they give. */
type Parties = {
  signers: Person[];
  signed: number;
  waivedBy: { kind: "signed" | "hmac"; by: Person[] }[];
  closedBy: Person | null;
};

/**
 * @example
 * stateOf(record, parties); // { name: "revoked", by: [ann], decision: "Revoked by Ann; signed by Bob", … }
 */
export function stateOf(record: CaseRecord, parties: Parties): CaseState {
  const { signers, waivedBy, closedBy } = parties;
  const name = stateNameIn(record);
  const clearers = waivedBy.length > 0 ? waivedBy.flatMap(({ by }) => by) : signers;
  const [decision, decisionInFull] = decisionIn(name, record, parties);
  const [outcome, outcomeInFull] = outcomeIn(courseOf(record));
  const by = name === "allowed" ? clearers : closedBy ? [closedBy] : [];
  return {
    name,
    by: [...new Map(by.map((person) => [person.id, person])).values()],
    decision,
    decisionInFull,
    outcome: record.capability?.state === "revoked" ? `Revoked by ${closedBy?.name ?? "the gate"}` : outcome,
    outcomeInFull,
  };
}

function decisionIn(name: StateName, record: CaseRecord, parties: Parties): [brief: string, inFull: string] {
  const { approvals, enforced, deserved, court, closed, rules } = record;
  const { signers, signed, waivedBy, closedBy } = parties;
  const who = closedBy?.name ?? "the gate";
  const grounds = [
    ...waivedBy.map(
      ({ kind, by }) => `${kind === "signed" ? "Waiver signed" : "HMAC waiver imported"} by ${names(by)}`,
    ),
    ...(signers.length > 0 ? [`signed by ${names(signers)}`] : []),
  ];
  const brief = (how: string): string => [how, ...grounds].join("; ");
  switch (name) {
    case "held":
      return [
        brief(`${signed} of ${approvals} signatures`),
        court && !court.hearing?.sound
          ? "It waits for the court, and then for people."
          : "It waits for people. Nothing runs until they have signed.",
      ];
    case "allowed":
      if (waivedBy.length > 0) return [grounds.join("; "), "It was held, and a waiver cleared it."];
      if (signers.length > 0) return [`Approved by ${names(signers)}`, `Approved by ${names(signers)}.`];
      if (enforced || deserved === "allowed")
        return ["Needed no approval", "The rules allowed it, so nobody was asked."];
      return [
        `Not enforced: would be ${deserved}`,
        `Its role is only observed, so it was let through. Enforced, it would have been ${deserved}.`,
      ];
    case "revoked": {
      const was = waivedBy.length > 0 ? "Cleared by a waiver" : courseOf(record).wasCleared ? "Approved" : "Allowed";
      const when = record.capability ? "it was used" : "the agent collected it";
      return [brief(`Revoked by ${who}`), `${was}, then revoked by ${who} before ${when}.`];
    }
    case "closed":
      return [brief(`Closed by ${who}`), `Closed by ${who}, since it could no longer run. Nobody rejected it.`];
    case "denied": {
      const byCourt = rules.includes(COURT) || (closed !== null && court !== null && record.corrects === undefined);
      const how = byCourt ? "The court vetoed it." : "The rules denied it.";
      return [brief("Denied by the gate"), `${how} No signature can allow it.`];
    }
    case "rejected":
      return record.correctedAs
        ? [brief(`Changed by ${who}`), `Changed by ${who}. It will not run as the agent proposed it.`]
        : [brief(`Rejected by ${who}`), `Rejected by ${who}. It will not be put to people again in this run.`];
    case "expired": {
      const how = closed?.reason === ERASED ? "It lapsed." : "Time ran out.";
      return [brief("Expired"), `${how} Nobody refused it, and the agent may propose it again.`];
    }
    case "halted":
      return [brief(`Halted by ${who}`), "A halt stopped it. No signature can allow it."];
  }
}
