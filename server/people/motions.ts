import { peopleSigning, requireSigner } from "@/lib/authority/holder";
import { missingFrom, requireSay, signaturesNeeded, type Needs } from "@/lib/authority/needs";
import { routedOf, whyNot } from "@/lib/authority/routing";
import { joins } from "@/lib/authority/same-act";
import { seesEverything, seesSubjectOf } from "@/lib/authority/sight";
import { Refusal } from "@/lib/base/errors";
import { hashJson } from "@/lib/base/hash";
import type { StateReader } from "@/lib/base/state";
import type { MotionView } from "@/lib/client/views/governance";
import { may } from "@/lib/schema/person";
import { cases } from "@/lib/schema/records/cases";
import { joinedMotions, motions, type MotionRecord, type PersonRecord } from "@/lib/schema/records/people";
import type { MotionStatement, Signed } from "@/lib/schema/statement";
import { lapse } from "../broker/lapse";
import { waive } from "../broker/waive";
import type { Context } from "../context";
import { erasureEvent, placeBlobs, requireErasable } from "../erasure/erase";
import { examine } from "../erasure/keep";
import { revokeAgentsOf } from "./agents";
import { fateOf, motionViewOf, uncarried } from "./motion-list";
import { termsOf } from "./motion-terms";
import { requireTested } from "./preview";
import { repeatedBy } from "./repeats";
import { rotateServerKey } from "./rotation";
import { verifySigner } from "./signer";

/**
 * Adds a signature to a motion, and carries the motion in the same commit if that was the last one needed.
 * A statement of an act that is waiting already counts for that motion. Signing again adds nothing.
 */
export async function signMotion(
  context: Context,
  person: PersonRecord,
  signed: Signed<MotionStatement>,
): Promise<MotionView> {
  await verifySigner(context, signed, person);
  const { database, store } = context;
  const own = hashJson(signed.statement);
  const served = (state: StateReader): MotionRecord | undefined =>
    motions.get(state, joinedMotions.get(state, own) ?? own);
  const isOpen = !(await store.read(served))?.carried;
  if (isOpen && signed.statement.type === "amend" && may(person.kind, "propose"))
    await requireTested(context, signed.statement);
  const erasing =
    signed.statement.type === "erase" &&
    isOpen &&
    (await examine(database, await placeBlobs(database, signed.statement.blobs)));

  return store.write((tx) => {
    const signer = requireSigner(tx, signed).person;
    if (!seesEverything(tx, signer) && seesSubjectOf(tx, signer, signed.statement) === false)
      throw new Refusal("not_found", "There is no such case, run or halt.");
    const known = served(tx);
    if (known?.carried) {
      if (known.signatures.some(({ by }) => by === signer.id)) return motionViewOf(tx, known, 0);
      throw new Refusal("conflict", "This motion has already been carried.");
    }
    const needs = known ? requireWaiting(tx, known, tx.now) : termsOf(tx, signed.statement, tx.now);
    requireSay(signer, signed, needs, !known);
    const earlier = known ?? waitingFor(tx, signer, signed.statement, tx.now);
    const repeated = earlier ? undefined : repeatedBy(tx, signed, tx.now);
    if (repeated) return motionViewOf(tx, repeated, 0);
    // They may propose it and cannot second it, and it is proposed already.
    if (earlier && needs.concerns !== signer.id && !may(signer.kind, needs.counts ?? "govern"))
      return motionViewOf(tx, earlier, missingFrom(tx, earlier, needs));

    const { id, statement } = earlier ?? { id: own, statement: signed.statement };
    const act = statement.type;
    if (statement.type === "waive" && statement.case !== null) requireSayInCase(tx, signer, statement.case);
    if (erasing) requireErasable(tx, erasing);
    if (!earlier || !hasSigned(tx, earlier, signer))
      tx.append({ type: "motion.signed", motion: id, act, by: person.id, blobs: { signed } });

    const motion = motions.require(tx, id);
    const view = motionViewOf(tx, motion, missingFrom(tx, motion, needs));
    if (view.missing > 0) return view;
    tx.append({ type: "motion.carried", motion: id, act, needed: signaturesNeeded(needs) });
    if (statement.type === "rotate-server-key") rotateServerKey(tx, context.identity, id, statement.vkey);
    if (erasing) tx.append(erasureEvent(tx, id, erasing));
    if (statement.type === "remove-person") revokeAgentsOf(tx, statement.person, signer.id);
    if (statement.type === "waive" && statement.case !== null) {
      waive(tx, context.settings, lapse(tx, cases.require(tx, statement.case)));
    }
    return { ...view, status: "carried" };
  });
}

const hasSigned = (state: StateReader, motion: MotionRecord, person: PersonRecord): boolean =>
  peopleSigning(state, motion.signatures).some(({ id }) => id === person.id);

function requireWaiting(state: StateReader, motion: MotionRecord, now: string): Needs {
  const { needs, ending } = fateOf(state, motion, now);
  if (ending) throw new Refusal("conflict", `This motion can no longer be carried. ${ending.why}`);
  return needs;
}

/** Of several, the oldest that lacks their signature. */
function waitingFor(
  state: StateReader,
  signer: PersonRecord,
  statement: MotionStatement,
  now: string,
): MotionRecord | undefined {
  const alike = uncarried(state, signer, now).filter(
    (motion) => joins(statement, motion.statement) && fateOf(state, motion, now).needs,
  );
  return alike.find((motion) => !hasSigned(state, motion, signer)) ?? alike[0];
}

/** A waiver counts where its signers have a say, so one made from any other case would not clear it. */
function requireSayInCase(state: StateReader, signer: PersonRecord, id: string): void {
  const why = whyNot(state, signer, "waive", routedOf(state, cases.require(state, id)));
  if (why !== undefined) throw new Refusal("forbidden", why);
}
