import type { Transaction } from "@/lib/fold/transaction";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { escalationsOf } from "@/lib/schema/routing";
import { lapse } from "../broker/lapse";
import type { Context } from "../context";
import { heldCaseIds } from "../ithz/case-lists";

const AT_ONCE = 1000;

const toCome = (record: CaseRecord): ReturnType<typeof escalationsOf> =>
  escalationsOf(record).filter(({ after }) => after > (record.escalated ?? 0));

/** Records the escalations and reminders that are due. Each is an entry, so it happens once, whichever nodes run. */
export class Nudger {
  /** By held case: when to look at it again, if ever. */
  private next = new Map<string, string | undefined>();

  constructor(private readonly context: Context) {}

  async step(): Promise<void> {
    const { database, store, now } = this.context;
    const held = await heldCaseIds(database);
    this.next = new Map(held.map((id) => [id, this.next.has(id) ? this.next.get(id) : now()]));
    const due = [...this.next].filter(([, time]) => time !== undefined && time <= now()).slice(0, AT_ONCE);
    await Promise.all(due.map(async ([id]) => this.next.set(id, await store.write((tx) => nudge(tx, id)))));
  }
}

function nudge(tx: Transaction, id: string): string | undefined {
  const record = lapse(tx, cases.require(tx, id));
  if (record.status !== "held") return undefined;
  const on = { run: record.run, case: id };
  for (const { after, to, at } of toCome(record))
    if (at <= tx.now) tx.append({ ...on, type: "case.escalated", after, to });
  return toCome(cases.require(tx, id))[0]?.at;
}
