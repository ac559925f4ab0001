import type { CaseFileView, EntryView } from "@/lib/client/views";
import { conclude } from "@/lib/core/conclude";
import type { Decision } from "@/lib/core/decision";
import { auditProcedure } from "@/lib/court/audit";
import { sealOf } from "@/lib/court/dossier";
import type { Hearing } from "@/lib/court/hearing";
import { Refusal } from "@/lib/errors";
import { docket } from "@/lib/state/court";
import type { CaseRecord } from "@/lib/state/records";
import type { Database } from "../database/database";
import { readSealed, unlessErased } from "../ithz/entries";
import type { Store } from "../ithz/store";

// Reading what the court has said.

export async function hearingOf(database: Database, { court }: CaseRecord): Promise<Hearing | undefined> {
  return court?.hearing ? (await readSealed(database, court.hearing, "hearing").catch(unlessErased))?.value : undefined;
}

export async function courtFileOf(
  store: Store,
  { id, court }: CaseRecord,
  entries: EntryView[],
): Promise<Pick<CaseFileView, "background" | "hearings" | "onDocket">> {
  if (!court) return { background: null, hearings: [], onDocket: false };
  const { database } = store;
  const closed = entries.map(({ entry }) => entry).filter(({ type }) => type === "hearing.closed");
  const background =
    court.background && (await readSealed(database, court.background, "background").catch(unlessErased));
  const hearings = closed.map(async ({ seq, time, binding, blobs }) => {
    const hearing = await readSealed(database, { seq, hash: blobs?.hearing ?? "" }, "hearing").catch(unlessErased);
    return hearing ? [{ seq, time, binding: binding === true, hearing }] : [];
  });
  return {
    hearings: (await Promise.all(hearings)).flat(),
    background: background ?? null,
    onDocket: await store.read((state) => docket.get(state, id) !== undefined),
  };
}

/** The hash that an approval covers: null without a court, and until the court has spoken soundly. */
export function signedHearing({ court }: CaseRecord): string | null {
  return court?.hearing?.sound ? court.hearing.hash : null;
}

export function requireHeard(record: CaseRecord): void {
  if (!record.court || signedHearing(record) !== null) return;
  const why = record.court.hearing ? "Its hearing failed, and it will be heard again." : "The court is hearing it.";
  throw new Refusal("not_heard", `This case cannot be approved yet. ${why}`);
}

/** The decision with the court's findings, once the hearing itself is checked. It believes no flag in the database. */
export async function verifiedConclusion(
  database: Database,
  record: CaseRecord,
  decision: Decision,
): Promise<Decision> {
  if (!decision.court) return decision;
  const hearing = await hearingOf(database, record);
  const background = record.court?.background?.hash;
  if (!hearing || !background || signedHearing(record) === null) throw new Error("The court has not heard it.");
  const [fault] = [...hearing.faults, ...auditProcedure(hearing, sealOf({ ...record, background }), decision.court)];
  if (fault !== undefined) throw new Error(`Its hearing is not sound. ${fault}`);
  return conclude(decision, hearing);
}
