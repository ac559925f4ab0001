import { waiverNames, type WaiverRow } from "@/lib/agentteams/waivers";
import { constitutionInForce } from "@/lib/constitution/in-force";
import { keyIdOf } from "@/lib/people/key";
import type { Signed } from "@/lib/people/signature";
import type { MotionOf } from "@/lib/people/statement";
import { keys, motions } from "@/lib/state/records/people";
import type { WaiverRecord } from "@/lib/state/records/waivers";
import type { StateReader } from "@/lib/state/state";
import type { Risk } from "./action";
import { isWaivable, lifts, type HeldCase, type Holding } from "./waiver";

/** Whether an HMAC row is genuine, which only a holder of the shared key can tell. */
export type RowCheck = (row: WaiverRow) => boolean;

export type WaiverTerms = { statement: MotionOf<"waive">; signatures: Signed[] } | { row: WaiverRow };

export function termsOfWaiver(state: StateReader, waiver: WaiverRecord): WaiverTerms {
  if (waiver.kind === "hmac") return { row: waiver.row };
  const { statement, signatures } = motions.require(state, waiver.motion);
  if (statement.type !== "waive") throw new Error(`The motion of ${waiver.id} is no waiver.`);
  return { statement, signatures: signatures.map(({ signature }) => ({ statement, signature })) };
}

/** A shared key is nobody's signature, so an HMAC waiver stands in for one person at most, and attests to nothing. */
export function liftsHold(
  terms: WaiverTerms,
  signers: number,
  isGenuine: RowCheck,
  held: HeldCase & { risk: Risk },
  hold: Holding["holds"][number],
): boolean {
  if ("statement" in terms) return lifts(terms.statement, signers, held, hold);
  const isLight =
    isWaivable(hold.rule) && (hold.approvals ?? 1) === 1 && hold.condition === undefined && !held.passkeys;
  if (!isLight || held.risk === "high" || held.risk === "critical") return false;
  return waiverNames(terms.row, held.tool) && isGenuine(terms.row);
}

/** Those of the waivers that together lift every hold of the case now, or nothing if some hold would stand. */
export function coverOf(
  state: StateReader,
  now: string,
  isGenuine: RowCheck,
  held: HeldCase & { risk: Risk },
  offered: WaiverRecord[],
): string[] | undefined {
  const takesHmac = constitutionInForce(state).roles.get(held.role)?.pack.source.agentteamsWaivers ?? false;
  const lifted = offered
    .filter(({ kind, revoked, expiresAt }) => !revoked && expiresAt > now && (kind === "signed" || takesHmac))
    .map((waiver) => {
      const terms = termsOfWaiver(state, waiver);
      const signers = "signatures" in terms ? standingSigners(state, terms.signatures, held.passkeys) : 0;
      return { id: waiver.id, holds: held.holds.filter((hold) => liftsHold(terms, signers, isGenuine, held, hold)) };
    })
    // The widest first, so that no use is spent on a waiver that another makes needless.
    .sort((a, b) => b.holds.length - a.holds.length);
  const chosen = held.holds.map((hold) => lifted.find(({ holds }) => holds.includes(hold))?.id);
  return chosen.every((id) => id !== undefined) ? [...new Set(chosen)] : undefined;
}

export function standingSigners(state: StateReader, signatures: Signed[], passkeysOnly: boolean): number {
  const usable = signatures.filter(({ signature }) => !passkeysOnly || signature.kind === "passkey");
  const records = usable.map(({ signature }) => keys.get(state, keyIdOf(signature)));
  return new Set(records.flatMap((key) => (key && !key.revoked ? [key.person] : []))).size;
}
