import { routedOf } from "@/lib/authority/routing";
import { whyNotVoid } from "@/lib/authority/stopping";
import { COLLECT_MS } from "@/lib/base/limits";
import type { MotionView } from "@/lib/client/views/governance";
import type { Transaction } from "@/lib/fold/transaction";
import { voidCase } from "@/lib/gate/halts";
import { reconsider } from "@/lib/gate/reconsider";
import { constitutionInForce } from "@/lib/policy/constitution";
import { cases, openCases, type CaseRecord } from "@/lib/schema/records/cases";
import type { PersonRecord } from "@/lib/schema/records/people";
import type { Context } from "../context";
import { readDecided, unlessErased } from "../ithz/blobs";
import { signedOpenCaseIds } from "../ithz/case-lists";
import { isSignedEnough, lapsedClearance } from "./clearance";
import { lapse } from "./lapse";

// Ends an open case as soon as it cannot run, so that nobody is shown it as live. Redemption does not rely on this.

/** Nothing for a case that has ended, or has just run out of time. */
function stillOpen(tx: Transaction, id: string): CaseRecord | undefined {
  const record = lapse(tx, cases.require(tx, id));
  return openCases.get(tx, id) && record;
}

/** Takes back what a waiver cleared, in the commit that revokes it. */
export function revokeCleared(tx: Transaction, waiver: string, person: PersonRecord): void {
  const held = openCases.all(tx).flatMap(({ id, wasHeld }) => (wasHeld ? [id] : []));
  for (const record of cases.requireAll(tx, held).filter(({ waivers }) => waivers.includes(waiver))) {
    // The ledger names a person only on a case that they could have revoked by itself.
    const by = whyNotVoid(tx, person, routedOf(tx, record)) ? undefined : person.id;
    voidCase(tx, record, { status: "expired", reason: "The waiver that cleared it was revoked.", by });
  }
}

/** Before its last signer is answered, so that the next thing they see is true. */
export async function reviewAfter(context: Context, motion: MotionView): Promise<MotionView> {
  if (motion.status !== "carried") return motion;
  if (motion.statement.type === "amend") await reviewCases(context, `The pack ${motion.statement.pack} was amended.`);
  await reviewClearances(context);
  return motion;
}

/** Signers come and go, and waivers expire. */
export async function reviewClearances({ database, store, settings }: Context): Promise<void> {
  const review = (tx: Transaction, id: string): void => {
    const record = stillOpen(tx, id);
    if (!record) return;
    if (record.status === "held") {
      // A void signature counts again when its signer is back, and it may be the last that was missing.
      if (!isSignedEnough(tx, record)) return;
      const on = { run: record.run, case: id };
      return tx.append({ ...on, type: "case.cleared", status: "allowed", expiresAt: tx.after(COLLECT_MS) });
    }
    const reason = lapsedClearance(tx, settings, record);
    if (reason !== undefined) voidCase(tx, record, { status: "expired", reason });
  };
  await Promise.all((await signedOpenCaseIds(database)).map((id) => store.write((tx) => review(tx, id))));
}

/** After an amendment or the end of a permit: judges each open case as its redemption would. */
export async function reviewCases({ database, store, settings }: Context, cause: string): Promise<void> {
  for (const seen of await store.read((state) => cases.requireAll(state, openCases.keys(state)))) {
    const decided = await readDecided(database, seen).catch(unlessErased);
    if (!decided) continue;
    const proposal = { ...decided.evidence, forbids: settings.forbids };
    await store.write((tx) => {
      const record = stillOpen(tx, seen.id);
      const outcome = record && reconsider(constitutionInForce(tx), tx, proposal, decided.decision);
      if (record && outcome && "void" in outcome)
        voidCase(tx, record, { status: "expired", reason: `${cause} ${outcome.void}` });
    });
  }
}
