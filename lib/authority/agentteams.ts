import { equalBytes } from "@noble/curves/utils.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { z } from "zod";
import { toHex, utf8 } from "@/lib/base/bytes";
import type { StateReader } from "@/lib/base/state";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Risk } from "@/lib/schema/action";
import { isRouted } from "@/lib/schema/routing";
import { waiverRowSchema, type WaiverRow } from "@/lib/schema/statement";
import { isWaivable, type WaiverTerms } from "./waiver-scope";

// The adapter for agentteams' HMAC waivers. Nothing else knows what one means.

export const WAIVER_COLUMNS = waiverRowSchema.keyof().options;
const SIGNED = WAIVER_COLUMNS.slice(1, -1);
const FILLED = ["waiver_id", "action_reviewed", "approver", "ticket_id", "reason_code"] as const;
const COUNT = /^\d{1,9}$/;
const instant = z.iso.datetime({ offset: true });

/** `uses` is how many are left. There is no clock here: the caller compares `expiresAt` with its own. */
export function checkWaiverRow(row: WaiverRow, key: string): { problem: string } | { expiresAt: string; uses: number } {
  const field = (name: keyof WaiverRow): string => row[name].trim();
  if (key === "") return { problem: "No signing key is set." };

  const empty = FILLED.find((name) => field(name) === "");
  if (empty) return { problem: `${empty} is empty.` };
  // With a bar inside a field, one signature would fit several rows.
  const barred = SIGNED.find((name) => field(name).includes("|"));
  if (barred) return { problem: `${barred} holds "|", which separates the signed fields.` };
  if (field("conditions_verified").toLowerCase() !== "verified") {
    return { problem: 'conditions_verified is not "verified".' };
  }
  const expiry = field("expires_at").replace(" ", "T");
  if (!instant.safeParse(expiry).success) {
    return { problem: "expires_at is not a time with a zone, such as 2030-01-31T17:00:00Z." };
  }
  const uncounted = (["max_uses", "uses"] as const).find((name) => !COUNT.test(field(name)));
  if (uncounted) return { problem: `${uncounted} is not a whole number.` };

  const expected = toHex(hmac(sha256, utf8(key), utf8(SIGNED.map(field).join("|"))));
  if (!equalBytes(utf8(expected), utf8(field("signature").toLowerCase()))) {
    return { problem: "The signature does not match: the row was changed, or signed with another key." };
  }
  const uses = Number(field("max_uses")) - Number(field("uses"));
  return uses > 0 ? { expiresAt: new Date(expiry).toISOString(), uses } : { problem: "All its uses are spent." };
}

/** An action is named alone or with a suffix, in any letter case. The suffix does not narrow it. */
function namesAction(reviewed: string, action: string): boolean {
  const [given, wanted] = [reviewed.trim().toLowerCase(), action.trim().toLowerCase()];
  return wanted !== "" && given.startsWith(wanted) && /^(?:$|[-_.:].)/.test(given.slice(wanted.length));
}

export function waiverNames(row: WaiverRow, tool: string): boolean {
  return namesAction(row.action_reviewed, tool);
}

/** Stands for a row that was erased. It names no tool, so cases on it are judged by their headers. */
export const NO_ROW = Object.fromEntries(WAIVER_COLUMNS.map((name) => [name, ""])) as WaiverRow;

/** Only a holder of the key can tell that a row is genuine. A verifier has none, and takes rows on trust. */
export type SharedKey = string | { trusted: true };

const isLowRisk = (risk: Risk): boolean => risk === "low" || risk === "medium";

/** A shared key is nobody's signature, so a row stands in for one person at most, and attests to nothing. */
export function termsOfRow(
  state: StateReader,
  { row, by }: { row: WaiverRow; by: string },
  key?: SharedKey,
): WaiverTerms {
  const isGenuine = (): boolean => typeof key === "object" || !("problem" in checkWaiverRow(row, key ?? ""));
  return {
    says: `Let ${row.action_reviewed} past holds of low or medium risk that need one person, on any target, in any run`,
    reason: `${row.reason_code} (${row.ticket_id}; the row names ${row.approver})`,
    case: null,
    caveat:
      "Anyone who holds the shared key could have made it. It counts only while a pack accepts such waivers and the key is set.",
    by: [by],
    signatures: [],
    isLegible: row !== NO_ROW,
    countsFor: (role) => constitutionInForce(state).roles.get(role)?.pack.source.agentteamsWaivers ?? false,
    lifts: ({ tool, risk, passkeys }, { rule, approvals = 1, condition, ...routing }) =>
      isLowRisk(risk) &&
      !isRouted(routing) &&
      // A subagent's role can find a risk that the case's own role does not.
      rule !== "C-5" &&
      isWaivable(rule) &&
      approvals === 1 &&
      condition === undefined &&
      !passkeys &&
      waiverNames(row, tool) &&
      isGenuine(),
    weightIn: ({ risk }) => (isLowRisk(risk) ? 1 : 0),
  };
}
