import { routedOf } from "@/lib/authority/routing";
import { coverOf, termsOfWaiver } from "@/lib/authority/waiver";
import type { Transaction } from "@/lib/fold/transaction";
import { COLLECT_MS } from "@/lib/base/limits";
import { ONLY } from "@/lib/base/state";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { liveWaivers, waivers, type WaiverRecord } from "@/lib/schema/records/governance";
import type { Settings } from "../settings/settings";
import { courtAllowsWaiver } from "./twins";

export function coverFrom(
  tx: Transaction,
  settings: Settings,
  record: CaseRecord,
  offered: WaiverRecord[],
): string[] | undefined {
  if (!record.holding) return undefined;
  const held = { ...routedOf(tx, record), ...record.holding, cwd: runs.require(tx, record.run).cwd };
  return coverOf(tx, tx.now, { sharedKey: settings.waiverKey }, held, offered);
}

/** Clears a held case if waivers cover it and the court allows that. The entry that clears it counts their uses. */
export function waive(tx: Transaction, settings: Settings, record: CaseRecord): CaseRecord {
  if (record.status !== "held") return record;
  const ids = [record.role, ONLY].flatMap((role) => liveWaivers.get(tx, role) ?? []).map(({ id }) => id);
  const offered = waivers
    .requireAll(tx, ids)
    .filter(({ used, uses }) => used < uses)
    // With no effects to compare, only a waiver whose signers saw this very case is known to name all that it holds.
    .filter((waiver) => record.holding?.effects !== undefined || termsOfWaiver(tx, waiver).case === record.id);
  const cover = offered.length > 0 ? coverFrom(tx, settings, record, offered) : undefined;
  if (!cover || !courtAllowsWaiver(tx, record)) return record;
  const on = { run: record.run, case: record.id };
  tx.append({ ...on, type: "case.cleared", status: "allowed", expiresAt: tx.after(COLLECT_MS), waivers: cover });
  return cases.require(tx, record.id);
}
