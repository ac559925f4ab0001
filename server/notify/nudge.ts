import { shifted } from "@/lib/base/time";
import type { Transaction } from "@/lib/fold/transaction";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { escalationsOf } from "@/lib/schema/routing";
import { lapse } from "../broker/lapse";
import type { Context } from "../context";
import { heldCaseIds } from "../ithz/case-lists";
import { isAnchor } from "../settings/destinations";
import { hasDevices } from "./push/devices";

const AT_ONCE = 1000;

/** Records the escalations and reminders that are due. Each is an entry, so it happens once, whichever nodes run. */
export class Nudger {
  /** By held case: when to look at it again, if ever. */
  private next = new Map<string, string | undefined>();

  constructor(private readonly context: Context) {}

  async step(): Promise<void> {
    const { database, store, settings, now } = this.context;
    const held = await heldCaseIds(database);
    this.next = new Map(held.map((id) => [id, this.next.has(id) ? this.next.get(id) : now()]));
    const due = [...this.next].filter(([, time]) => time !== undefined && time <= now()).slice(0, AT_ONCE);
    if (due.length === 0) return;
    const canTell = settings.destinations.some((one) => !isAnchor(one)) || (await hasDevices(database));
    await Promise.all(due.map(async ([id]) => this.next.set(id, await store.write((tx) => nudge(tx, id, canTell)))));
  }
}

const halfwayOf = ({ time, due }: CaseRecord): string =>
  shifted(time, Math.ceil((Date.parse(due ?? time) - Date.parse(time)) / 2));

/** Records those of a held case's escalations that are due. */
export function escalate(tx: Transaction, record: CaseRecord): void {
  const { run, id, escalated = 0 } = record;
  for (const { after, to, at } of escalationsOf(record))
    if (after > escalated && at <= tx.now) tx.append({ type: "case.escalated", run, case: id, after, to });
}

/** Returns when the next is due. */
function nudge(tx: Transaction, id: string, canTell: boolean): string | undefined {
  const record = lapse(tx, cases.require(tx, id));
  if (record.status !== "held") return undefined;
  escalate(tx, record);
  const halfway = halfwayOf(record);
  if (halfway <= tx.now && canTell && !record.reminded) tx.append({ type: "case.reminded", run: record.run, case: id });
  return [halfway, ...escalationsOf(record).map(({ at }) => at)].sort().find((time) => time > tx.now);
}
