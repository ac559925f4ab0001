import { awaited, routedOf, whyNot, whyNotReject, type Someone } from "@/lib/authority/routing";
import { insightInto, insightIntoDecision, seesReads, seesWithin } from "@/lib/authority/sight";
import { decisionShown, passagesShown } from "@/lib/authority/withhold";
import { sameJson } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import type { CaseFileView } from "@/lib/client/views/cases";
import type { EntryView } from "@/lib/client/views/ledger";
import type { Background } from "@/lib/schema/background";
import { ERASED } from "@/lib/schema/erasure";
import { docket, notesOn, type CaseRecord } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { approversOf } from "../../broker/clearance";
import type { Context } from "../../context";
import { readBlobAt, readCaseBlobs, readRemains, unlessErased, type CaseBlobs } from "../../ithz/blobs";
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
  const blobs = await readCaseBlobs(database, record, "evidence", "decision");
  const shown = await context.store.read((state) => blobsShown(state, reader, record, blobs));
  const court = await courtFileOf(context.store, record, entries, reader);
  return {
    case: await readSummary(context, record),
    ledger: identity.ledger,
    workspace: await context.store.read((state) => runs.require(state, record.run).cwd),
    account: await accountOf(context, record, blobs),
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
    ...shown,
    ...court,
    withheld: (shown.withheld ?? court.withheld) && { ...shown.withheld, ...court.withheld },
    receipt: result ? { ok: receipt.type === "capability.completed", result: result.value } : null,
    changes: await readReports(context.store, record.changes),
    entries,
  };
}

/** A blob that is not whole goes without its salt, or its hash would confirm a guess at what was left out. */
function blobsShown(
  state: StateReader,
  reader: Someone,
  record: CaseRecord,
  { evidence, decision, call }: CaseBlobs,
): Pick<CaseFileView, "action" | "evidence" | "decision" | "call" | "withheld"> {
  const action = { hash: record.action, salt: record.salt };
  if (seesReads(state, reader, record.run, evidence.value.reads)) return { action, evidence, decision, call };
  const insight = insightIntoDecision(state, reader, routedOf(state, record));
  const decided = decisionShown(decision.value, insight);
  const isWhole = !call && sameJson(decided, decision.value);
  return {
    // A call's header hashes its changes under a salt that follows from this one.
    action: call ? { ...action, salt: "" } : action,
    evidence: {
      salt: "",
      value: { ...evidence.value, reads: [], analysis: passagesShown(evidence.value.analysis, insight) },
    },
    decision: isWhole ? decision : { salt: "", value: decided },
    withheld: { evidence: record.evidence, decision: isWhole ? undefined : record.decision },
  };
}

/** A background quotes earlier cases, and what any case of the run brought back. */
const seesAllOf = (state: StateReader, reader: Someone, run: string, { history }: Background): boolean =>
  insightInto(state, reader, run).run && history.every((one) => seesWithin(state, reader, one));

async function courtFileOf(
  store: Store,
  record: CaseRecord,
  entries: EntryView[],
  reader: Someone,
): Promise<Pick<CaseFileView, "background" | "hearings" | "onDocket" | "withheld">> {
  const { id, run, court } = record;
  if (!court) return { background: null, hearings: [], onDocket: false };
  const { database } = store;
  // A hearing quotes the decision's passages.
  const insight = await store.read((state) => insightIntoDecision(state, reader, routedOf(state, record)));
  const closed = entries.map(({ entry }) => entry).filter(({ type }) => insight.run && type === "hearing.closed");
  const background =
    court.background && (await readBlobAt(database, court.background, "background").catch(unlessErased));
  const hearings = closed.map(async ({ seq, time, binding, blobs }) => {
    const hearing = await readBlobAt(database, { seq, hash: blobs?.hearing ?? "" }, "hearing").catch(unlessErased);
    return hearing ? [{ seq, time, binding: binding === true, hearing }] : [];
  });
  const isWithheld = background && !(await store.read((state) => seesAllOf(state, reader, run, background.value)));
  return {
    hearings: (await Promise.all(hearings)).flat(),
    background: isWithheld ? null : (background ?? null),
    withheld: isWithheld ? { background: court.background?.hash } : undefined,
    onDocket: await store.read((state) => docket.get(state, id) !== undefined),
  };
}
