import { own } from "@/lib/base/json";
import { visible } from "@/lib/base/text";
import type { Entry } from "@/lib/log/entry";
import type { Event } from "@/lib/schema/event";

export const TITLES: Record<Event["type"], string> = {
  "ledger.opened": "Ledger opened",
  "core.upgraded": "Core upgraded",
  "server-key.rotated": "Server key rotated",
  "pack.shipped": "Pack shipped",
  "key.enrolled": "Key enrolled",
  "person.vouched": "Provider vouched for a person",
  "person.lapsed": "Sign-on lapsed",
  "motion.signed": "Motion signed",
  "motion.ended": "Motion withdrawn or declined",
  "motion.carried": "Motion carried",
  "blobs.erased": "Blobs erased",
  "retention.paused": "Retention paused after a restore",
  "projections.rebuilt": "Projections rebuilt",
  "invitation.withdrawn": "Invitation withdrawn",
  "agent.lent": "Key lent to the demo",
  "waiver.imported": "HMAC waiver imported",
  "waiver.revoked": "Waiver revoked",
  "permit.revoked": "Permit revoked",
  "tool.offered": "Tool definition seen",
  "tool.pinned": "Tool definition pinned",
  "run.cancelled": "Call cancelled",
  "run.flagged": "Read content flagged",
  "agent.revoked": "Agent key revoked",
  "halt.issued": "Halt issued",
  "run.opened": "Run opened",
  "run.instructed": "Instruction given",
  "run.observed": "Content read",
  "case.decided": "Case decided",
  "hearing.requested": "Second opinion asked for",
  "hearing.opened": "Hearing opened",
  "hearing.adjourned": "Hearing adjourned",
  "hearing.closed": "Hearing closed",
  "case.signed": "Case signed",
  "case.explained": "Account given by the agent's side",
  "case.joined": "Correction taken up",
  "case.noted": "Note signed",
  "case.escalated": "Hold escalated",
  "case.reminded": "Reminder of a hold",
  "case.cleared": "Case cleared",
  "case.closed": "Case closed",
  "capability.issued": "Capability issued",
  "capability.redeemed": "Capability redeemed",
  "capability.completed": "Call completed",
  "capability.failed": "Call failed",
  "capability.unknown": "No receipt came",
  "capability.expired": "Capability expired",
  "capability.revoked": "Capability revoked",
  "files.changed": "Files changed",
  "loss.dismissed": "Loss dismissed",
};

export function describeEntry({ type, status, act, cause, redeemed }: Entry): string {
  const title = own(TITLES, type) ?? type;
  const detail = typeof act === "string" ? act.replaceAll("-", " ") : typeof cause === "string" ? cause : status;
  return visible(detail ? `${title}: ${detail}${redeemed ? " and redeemed" : ""}` : title);
}
