import { peopleSigning, requireSigner } from "@/lib/authority/holder";
import { hasLapsed, missingFrom, requireSay, signaturesNeeded } from "@/lib/authority/needs";
import { routedOf, whyNot, type Someone } from "@/lib/authority/routing";
import { seesEverything, seesMotion, seesSubjectOf } from "@/lib/authority/sight";
import { isRefusal, Refusal } from "@/lib/base/errors";
import { hashJson } from "@/lib/base/hash";
import type { StateReader } from "@/lib/base/state";
import type { MotionView } from "@/lib/client/views/governance";
import { may } from "@/lib/schema/person";
import { cases } from "@/lib/schema/records/cases";
import { motions, pendingMotions, personRef, type MotionRecord, type PersonRecord } from "@/lib/schema/records/people";
import type { MotionStatement, Signed } from "@/lib/schema/statement";
import { lapse } from "../broker/lapse";
import { waive } from "../broker/waive";
import type { Context } from "../context";
import { erasureEvent, placeBlobs, requireErasable } from "../erasure/erase";
import { examine } from "../erasure/keep";
import { revokeAgentsOf } from "./agents";
import { termsOf, type Terms } from "./motion-terms";
import { requireTested } from "./preview";
import { rotateServerKey } from "./rotation";
import { verifySigner } from "./signer";

/** Adds a signature to a motion, and carries the motion in the same commit if that was the last one needed. */
export async function signMotion(
  context: Context,
  person: PersonRecord,
  signed: Signed<MotionStatement>,
): Promise<MotionView> {
  await verifySigner(context, signed, person);
  const { statement } = signed;
  const id = hashJson(statement);
  const act = statement.type;
  const { database } = context;
  if (statement.type === "amend" && may(person.kind, "propose")) await requireTested(context, statement);
  const erasing = statement.type === "erase" && (await examine(database, await placeBlobs(database, statement.blobs)));

  return context.store.write((tx) => {
    const signer = requireSigner(tx, signed).person;
    if (!seesEverything(tx, signer) && seesSubjectOf(tx, signer, statement) === false)
      throw new Refusal("not_found", "There is no such case, run or halt.");
    const earlier = motions.get(tx, id);
    if (earlier?.carried) throw new Refusal("conflict", "This motion has already been carried.");
    if (earlier && hasLapsed(earlier, tx.now)) throw new Refusal("conflict", "This motion has lapsed. Make it again.");
    const terms = termsOf(tx, statement, tx.now);
    requireSay(signer, signed, terms, earlier === undefined);
    if (statement.type === "waive" && statement.case !== null) requireSayInCase(tx, signer, statement.case);
    if (erasing) requireErasable(tx, erasing);

    const repeats = earlier !== undefined && peopleSigning(tx, earlier.signatures).some(({ id }) => id === signer.id);
    if (!repeats) tx.append({ type: "motion.signed", motion: id, act, by: person.id, blobs: { signed } });
    const missing = missingFrom(tx, motions.require(tx, id), terms);
    if (missing === 0) {
      tx.append({ type: "motion.carried", motion: id, act, needed: signaturesNeeded(terms) });
      if (statement.type === "rotate-server-key") rotateServerKey(tx, context.identity, id, statement.vkey);
      if (erasing) tx.append(erasureEvent(tx, id, erasing));
      if (statement.type === "remove-person") revokeAgentsOf(tx, statement.person, signer.id);
      if (statement.type === "waive" && statement.case !== null) {
        waive(tx, context.settings, lapse(tx, cases.require(tx, statement.case)));
      }
    } else if (repeats) {
      throw new Refusal("already_signed", "You have signed this motion already. It needs another person.");
    }
    return viewOf(tx, motions.require(tx, id), terms, missing);
  });
}

/** A waiver counts where its signers have a say, so one made from any other case would not clear it. */
function requireSayInCase(state: StateReader, signer: PersonRecord, id: string): void {
  const why = whyNot(state, signer, "waive", routedOf(state, cases.require(state, id)));
  if (why !== undefined) throw new Refusal("forbidden", why);
}

/** Those that can still be carried, newest first. */
export function listMotions(state: StateReader, reader: Someone, now: string): MotionView[] {
  const pending = motions.requireAll(state, pendingMotions.keys(state)).filter((motion) => !hasLapsed(motion, now));
  return pending
    .filter((motion) => seesMotion(state, reader, motion))
    .toSorted((a, b) => b.time.localeCompare(a.time))
    .flatMap((motion) => {
      try {
        const terms = termsOf(state, motion.statement, now);
        return [viewOf(state, motion, terms, missingFrom(state, motion, terms))];
      } catch (error) {
        if (isRefusal(error)) return [];
        throw error;
      }
    });
}

function viewOf(
  state: StateReader,
  { id, statement, time, carried, signatures }: MotionRecord,
  { says }: Terms,
  missing: number,
): MotionView {
  const signers = signatures.map(({ by, time, keyKind }) => ({ ...personRef(state, by), time, keyKind }));
  return { id, statement, says, time, missing, status: carried ? "carried" : "pending", signatures: signers };
}
