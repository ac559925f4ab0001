import { whyNotEnd } from "@/lib/authority/ending";
import { requireSigner } from "@/lib/authority/holder";
import { seesMotion } from "@/lib/authority/sight";
import { Refusal } from "@/lib/base/errors";
import type { EndedMotionView } from "@/lib/client/views/governance";
import { motions, type PersonRecord } from "@/lib/schema/records/people";
import type { EndStatement, Signed } from "@/lib/schema/statement";
import type { Context } from "../context";
import { describe, endingOf, fateOf } from "./motion-list";
import { verifySigner } from "./signer";

/** Withdraws or declines a waiting motion. No signature on it counts again, though the same act can be moved afresh. */
export async function endMotion(
  context: Context,
  person: PersonRecord,
  signed: Signed<EndStatement>,
): Promise<EndedMotionView> {
  await verifySigner(context, signed, person);
  const { type: how, motion: id, reason } = signed.statement;
  return context.store.write((tx) => {
    const signer = requireSigner(tx, signed).person;
    const motion = motions.get(tx, id);
    if (!motion || !seesMotion(tx, signer, motion)) throw new Refusal("not_found", "There is no such motion.");
    if (motion.carried) throw new Refusal("conflict", "This motion has already been carried.");
    if (motion.ended?.by === signer.id && motion.ended.how === how)
      return { ...describe(tx, motion), ...endingOf(tx, motion.ended) };
    const { needs, ending } = fateOf(tx, motion, tx.now);
    if (ending) throw new Refusal("conflict", `This motion no longer waits. ${ending.why}`);
    const bar = whyNotEnd(tx, signer, motion, how, needs);
    if (bar !== undefined) throw new Refusal("forbidden", bar);
    tx.append({ type: "motion.ended", motion: id, act: how, by: signer.id, blobs: { signed } });
    return { ...describe(tx, motion), ...endingOf(tx, { how, by: signer.id, reason }) };
  });
}
