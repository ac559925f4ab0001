import { toHex } from "@/lib/encoding/bytes";
import { handoverMessage } from "@/lib/ledger/rotation";
import type { Transaction } from "@/lib/ledger/transaction";
import { ONLY } from "@/lib/state/only";
import { cases, openCases } from "@/lib/state/records/cases";
import { ledger } from "@/lib/state/records/ledger";
import { voidCase } from "../broker/void";
import type { Identity } from "../identity/identity";

/** Hands over to the key that a carried motion names. The old key may have leaked, so what it issued is void. */
export function rotateServerKey(tx: Transaction, identity: Identity, motion: string, vkey: string): void {
  const outgoing = identity.require(ledger.require(tx, ONLY).vkey);
  const handover = toHex(outgoing.sign(handoverMessage(outgoing.vkey, identity.require(vkey).vkey)));
  tx.append({ type: "server-key.rotated", vkey, handover, motion });
  for (const record of cases.requireAll(tx, openCases.keys(tx))) {
    if (record.capability) voidCase(tx, record, { status: "expired", reason: "The server's key was rotated." });
  }
}
