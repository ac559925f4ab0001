import { peopleSigning } from "@/lib/authority/holder";
import { repeats } from "@/lib/authority/same-act";
import type { StateReader } from "@/lib/base/state";
import { keyIdOf } from "@/lib/schema/person";
import { liveWaivers, permits, waivers } from "@/lib/schema/records/governance";
import { motions, type MotionRecord } from "@/lib/schema/records/people";
import { legalHolds } from "@/lib/schema/records/retention";
import type { MotionStatement, Signed } from "@/lib/schema/statement";

/** The carried motion that this key has just signed in the same words, where what it made is still in force. */
export function repeatedBy(state: StateReader, signed: Signed<MotionStatement>, now: string): MotionRecord | undefined {
  return motions
    .requireAll(state, inForceLike(state, signed.statement, now))
    .find(
      ({ statement, signatures }) =>
        signatures.some(
          ({ signature, own = statement, time }) =>
            keyIdOf(signature) === keyIdOf(signed.signature) && repeats(signed.statement, now, own, time),
        ) && signatures.every((one) => peopleSigning(state, [one]).length > 0),
    );
}

/** Only these acts pile up. Any other is refused a second time, changes nothing, or names a secret of its own. */
function inForceLike(state: StateReader, statement: MotionStatement, now: string): string[] {
  switch (statement.type) {
    case "waive": {
      const ids = (liveWaivers.get(state, statement.role) ?? []).map(({ id }) => id);
      // One that is made from a case may be spent by the commit that carries it.
      return waivers.requireAll(state, ids).flatMap((waiver) => {
        const isLeft = waiver.used < waiver.uses || statement.case !== null;
        return waiver.kind === "signed" && !waiver.revoked && waiver.expiresAt > now && isLeft ? waiver.motion : [];
      });
    }
    case "permit":
      return (permits.get(state, statement.role) ?? []).flatMap((one) => (one.expiresAt > now ? one.motion : []));
    case "place-legal-hold":
      return legalHolds.all(state).map(({ motion }) => motion);
    default:
      return [];
  }
}
