import { whyVoid } from "@/lib/authority/void";
import { termsOfWaiver } from "@/lib/authority/waiver";
import { RESTORE_PAUSE_MS } from "@/lib/base/limits";
import { ONLY, type StateReader } from "@/lib/base/state";
import type { Transaction } from "@/lib/fold/transaction";
import { voidCase } from "@/lib/gate/halts";
import { cases, openCases, type CaseRecord } from "@/lib/schema/records/cases";
import { waivers } from "@/lib/schema/records/governance";
import { invitations } from "@/lib/schema/records/people";
import { retention } from "@/lib/schema/records/retention";

// The server may have run on after a backup, and nothing in the backup can tell.

type Named = { id: string; says: string };

export type ClosedOut = {
  ended: Named[];
  /** How many were withdrawn. */
  invitations: number;
  retentionPausedUntil: string | null;
  /** These two go on. */
  held: Named[];
  waivers: (Named & { used: number; uses: number })[];
};

const named = ({ id, says }: Named): Named => ({ id, says });

/** A hold needs no new signature either where a void one would count again once its signer is back. */
function needsNoSignature(state: StateReader, record: CaseRecord): boolean {
  const { status, signatures, approvals } = record;
  return (
    status === "allowed" || (signatures.length >= approvals && signatures.some((one) => whyVoid(state, record, one)))
  );
}

/**
 * Ends what was good for one use at `time`, since it may have had that use, and leaves people time to place forgotten
 * legal holds again. It appends nothing where nothing is at stake.
 */
export function closeOut(tx: Transaction, time: string): ClosedOut {
  const open = cases.requireAll(tx, openCases.keys(tx));
  const ended = open.filter((record) => needsNoSignature(tx, record));
  const reason =
    `The server was restored from a backup of ${time}, and this action may have run since then. ` +
    "Check whether it did before proposing it again.";
  for (const record of ended) voidCase(tx, record, { status: "expired", reason });

  const codes = invitations.all(tx).filter(({ expiresAt }) => expiresAt > tx.now);
  for (const { id } of codes) tx.append({ type: "invitation.withdrawn", invitation: id });

  const until = retention.get(tx, ONLY) ? tx.after(RESTORE_PAUSE_MS) : null;
  if (until !== null) tx.append({ type: "retention.paused", until });

  return {
    ended: ended.map(named),
    invitations: codes.length,
    retentionPausedUntil: until,
    held: open.filter(({ id, due }) => openCases.get(tx, id) && due !== null && due > tx.now).map(named),
    waivers: waivers
      .all(tx)
      .filter(({ revoked, used, uses, expiresAt }) => !revoked && used < uses && expiresAt > tx.now)
      .map((waiver) => ({ id: waiver.id, says: termsOfWaiver(tx, waiver).says, used: waiver.used, uses: waiver.uses })),
  };
}
