import { not } from "drizzle-orm";
import { awaited, routedOf, whyNot, whyNotReject, type Someone } from "@/lib/authority/routing";
import { seesWithin } from "@/lib/authority/sight";
import type { CaseFileView } from "@/lib/client/views/cases";
import type { EntryView } from "@/lib/client/views/ledger";
import type { Background } from "@/lib/schema/background";
import { ERASED } from "@/lib/schema/erasure";
import { docket, notesOn, type CaseRecord } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { approversOf } from "../../broker/clearance";
import type { Context } from "../../context";
import { readBlobAt, readCall, readCaseBlob, readRemains, unlessErased } from "../../ithz/blobs";
import { listCases } from "../../ithz/case-lists";
import { casesSeenBy } from "../../ithz/case-sight";
import { listEntries } from "../../ithz/entries";
import type { Store } from "../../ithz/store";
import { accountOf } from "./account";
import { readSummary } from "./cases";
import { readReports } from "./changes";
import { askedBefore } from "./task";

const ENTRIES_OF_A_CASE = 200;

/** All that a person needs to judge a case, with the blobs that a signature covers. */
export async function caseFileOf(context: Context, record: CaseRecord, reader: Someone): Promise<CaseFileView> {
  const { database, identity } = context;
  const { id } = record;
  // Notes, reports of changes and their dismissals must not push a hearing out of the file.
  const notes = await context.store.read((state) => notesOn(id).keys(state).length);
  const limit = ENTRIES_OF_A_CASE + notes + 2 * (record.changes?.length ?? 0);
  const entries = (await listEntries(database, { case: id, limit })).reverse();
  const receipt = entries.find(({ entry }) => entry.blobs?.result)?.entry;
  const result = receipt && ((await readRemains(database, receipt)).blobs.result ?? { value: ERASED });
  return {
    case: await readSummary(context, record),
    ledger: identity.ledger,
    workspace: await context.store.read((state) => runs.require(state, record.run).cwd),
    account: await accountOf(context, record),
    asked: await askedBefore(context, record.run, record.seq),
    awaitsReader: await context.store.read(
      (state) =>
        record.status === "held" &&
        awaited(state, approversOf(state, record), routedOf(state, record)).some(({ id }) => id === reader.id),
    ),
    barred: await context.store.read((state) => {
      const held = routedOf(state, record);
      return {
        approve: whyNot(state, reader, "approve", held) ?? null,
        reject: whyNotReject(state, reader, held) ?? null,
        waive: whyNot(state, reader, "waive", held) ?? null,
      };
    }),
    action: { hash: record.action, salt: record.salt },
    evidence: await readCaseBlob(database, record, "evidence"),
    decision: await readCaseBlob(database, record, "decision"),
    call: record.redeemed && (await readCall(database, record)),
    ...(await courtFileOf(context.store, record, entries, reader)),
    receipt: result ? { ok: receipt.type === "capability.completed", result: result.value } : null,
    changes: await readReports(context.store, record.changes),
    entries,
  };
}

/** A background quotes earlier cases, and what any case of the run brought back. */
async function seesAllOf(store: Store, reader: Someone, run: string, { history }: Background): Promise<boolean> {
  const [seen, seesHistory] = await store.read(
    (state) =>
      [casesSeenBy(state, reader), history.map((one) => seesWithin(state, reader, one)).every(Boolean)] as const,
  );
  return seesHistory && (await listCases(store.database, { run, among: not(seen), limit: 1 })).length === 0;
}

async function courtFileOf(
  store: Store,
  { id, run, court }: CaseRecord,
  entries: EntryView[],
  reader: Someone,
): Promise<Pick<CaseFileView, "background" | "hearings" | "onDocket">> {
  if (!court) return { background: null, hearings: [], onDocket: false };
  const { database } = store;
  const closed = entries.map(({ entry }) => entry).filter(({ type }) => type === "hearing.closed");
  const background =
    court.background && (await readBlobAt(database, court.background, "background").catch(unlessErased));
  const hearings = closed.map(async ({ seq, time, binding, blobs }) => {
    const hearing = await readBlobAt(database, { seq, hash: blobs?.hearing ?? "" }, "hearing").catch(unlessErased);
    return hearing ? [{ seq, time, binding: binding === true, hearing }] : [];
  });
  return {
    hearings: (await Promise.all(hearings)).flat(),
    background: background && (await seesAllOf(store, reader, run, background.value)) ? background : null,
    onDocket: await store.read((state) => docket.get(state, id) !== undefined),
  };
}
