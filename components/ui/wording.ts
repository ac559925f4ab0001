import { count } from "@/lib/base/text";
import type { PersonKind } from "@/lib/schema/person";

export const KIND_TITLES: Record<PersonKind, string> = {
  member: "Member",
  approver: "Approver",
  auditor: "Auditor",
  security: "Security officer",
  owner: "Owner",
};

/** Rounds down, so that the time left is never overstated. */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / (24 * 3600))} days`;
}

/** "2026-07-01 09:30:00 UTC": the zone of searches, reports and the command line, so that all can be compared. */
export function utc(time: string): string {
  return `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

export function signaturesNeeded(approvals: number, signed: number): string {
  return `Needs ${count(approvals - signed, signed > 0 ? "more signature" : "signature")}`;
}
