import { checkWaiverRow, waiverNames, type WaiverRow } from "@/lib/agentteams/waivers";
import { constitutionInForce } from "@/lib/constitution/in-force";
import type { Risk } from "@/lib/core/action";
import { isWaivable, lifts, type HeldCase, type Holding } from "@/lib/core/waiver";
import type { Transaction } from "@/lib/ledger/transaction";
import { COLLECT_MS } from "@/lib/limits";
import { keyIdOf } from "@/lib/people/key";
import type { Signed } from "@/lib/people/signature";
import type { MotionOf } from "@/lib/people/statement";
import {
  cases,
  keys,
  liveWaivers,
  motions,
  ONLY,
  runs,
  waivers,
  type CaseRecord,
  type WaiverRecord,
} from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";
import type { Settings } from "../settings";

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
  { waiverKey }: Settings,
  held: HeldCase & { risk: Risk },
  hold: Holding["holds"][number],
): boolean {
  if ("statement" in terms) return lifts(terms.statement, signers, held, hold);
  const isLight =
    isWaivable(hold.rule) && (hold.approvals ?? 1) === 1 && hold.condition === undefined && !held.passkeys;
  if (waiverKey === undefined || !isLight || held.risk === "high" || held.risk === "critical") return false;
  return waiverNames(terms.row, held.tool) && !("problem" in checkWaiverRow(terms.row, waiverKey));
}

/** Those of the waivers that together lift every hold of the case now, or nothing if some hold would stand. */
export function coverFrom(
  tx: Transaction,
  settings: Settings,
  record: CaseRecord,
  offered: WaiverRecord[],
): string[] | undefined {
  if (!record.holding) return undefined;
  const held = { ...record, ...record.holding, cwd: runs.require(tx, record.run).cwd };
  const takesHmac = constitutionInForce(tx).roles.get(record.role)?.pack.source.agentteamsWaivers ?? false;
  const lifted = offered
    .filter(({ kind, revoked, expiresAt }) => !revoked && expiresAt > tx.now && (kind === "signed" || takesHmac))
    .map((waiver) => {
      const terms = termsOfWaiver(tx, waiver);
      const signers = "signatures" in terms ? standingSigners(tx, terms.signatures, held.passkeys) : 0;
      return { id: waiver.id, holds: held.holds.filter((hold) => liftsHold(terms, signers, settings, held, hold)) };
    })
    // The widest first, so that no use is spent on a waiver that another makes needless.
    .sort((a, b) => b.holds.length - a.holds.length);
  const chosen = held.holds.map((hold) => lifted.find(({ holds }) => holds.includes(hold))?.id);
  return chosen.every((id) => id !== undefined) ? [...new Set(chosen)] : undefined;
}

function standingSigners(state: StateReader, signatures: Signed[], passkeysOnly: boolean): number {
  const usable = signatures.filter(({ signature }) => !passkeysOnly || signature.kind === "passkey");
  const records = usable.map(({ signature }) => keys.get(state, keyIdOf(signature)));
  return new Set(records.flatMap((key) => (key && !key.revoked ? [key.person] : []))).size;
}

/** Clears a held case if waivers cover it and the court lets it go. The entry that clears it is what counts their uses. */
export function waive(tx: Transaction, settings: Settings, record: CaseRecord): CaseRecord {
  if (record.status !== "held") return record;
  if (record.court && (!record.court.hearing?.sound || record.court.insists)) return record;
  const ids = [record.role, ONLY].flatMap((role) => liveWaivers.get(tx, role) ?? []).map(({ id }) => id);
  const offered = waivers.requireAll(tx, ids).filter(({ used, uses }) => used < uses);
  const cover = offered.length > 0 ? coverFrom(tx, settings, record, offered) : undefined;
  if (!cover) return record;
  const on = { run: record.run, case: record.id };
  tx.append({ ...on, type: "case.cleared", status: "allowed", expiresAt: tx.after(COLLECT_MS), waivers: cover });
  return cases.require(tx, record.id);
}
