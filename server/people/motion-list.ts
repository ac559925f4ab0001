import { whyNotEnd } from "@/lib/authority/ending";
import { hasLapsed, missingFrom, type Needs } from "@/lib/authority/needs";
import { seesMotion } from "@/lib/authority/sight";
import { isRefusal } from "@/lib/base/errors";
import { own } from "@/lib/base/json";
import { MOTION_MS } from "@/lib/base/limits";
import { ONLY, type StateReader } from "@/lib/base/state";
import { DAY_MS } from "@/lib/base/time";
import type { RouteAnswer } from "@/lib/client/routes/table";
import type { EndedMotionView, MotionView } from "@/lib/client/views/governance";
import { inForce } from "@/lib/schema/records/governance";
import { motions, pendingMotions, personRef, type MotionRecord, type PersonRecord } from "@/lib/schema/records/people";
import { sentenceOf } from "./motion-sentence";
import { termsOf } from "./motion-terms";

type Ending = Pick<EndedMotionView, "status" | "why">;
/** A motion that has not been carried either waits for what it needs, or has ended. */
type Fate = { needs: Needs; ending?: never } | { needs?: never; ending: Ending };

export function fateOf(state: StateReader, motion: MotionRecord, now: string): Fate {
  const { statement, ended } = motion;
  if (ended) return { ending: endingOf(state, ended) };
  const isSuperseded =
    statement.type === "amend" && (own(inForce.require(state, ONLY).packs, statement.pack) ?? null) !== statement.base;
  if (isSuperseded) {
    const why = `Another amendment to ${statement.pack} was carried first. Propose this again, on the pack as it is now.`;
    return { ending: { status: "superseded", why } };
  }
  if (hasLapsed(motion, now))
    return {
      ending: { status: "lapsed", why: `Too few people signed it within ${MOTION_MS / DAY_MS} days. Make it again.` },
    };
  if ("expiresAt" in statement && Date.parse(statement.expiresAt) <= Date.parse(now))
    return { ending: { status: "lapsed", why: "Its time ran out before enough people had signed. Make it again." } };
  try {
    return { needs: termsOf(state, statement, now) };
  } catch (error) {
    if (isRefusal(error)) return { ending: { status: "superseded", why: error.message } };
    throw error;
  }
}

export function endingOf(state: StateReader, { how, by, reason }: NonNullable<MotionRecord["ended"]>): Ending {
  const { name } = personRef(state, by);
  return how === "withdraw"
    ? { status: "withdrawn", why: `${name} withdrew it: ${reason}` }
    : { status: "declined", why: `${name} declined it: ${reason}` };
}

/** Those not carried that this person sees, oldest first. Each stays for a week after it would have lapsed. */
export function uncarried(state: StateReader, reader: PersonRecord, now: string): MotionRecord[] {
  return motions
    .requireAll(state, pendingMotions.keys(state))
    .filter((motion) => Date.parse(now) - Date.parse(motion.time) <= 2 * MOTION_MS && seesMotion(state, reader, motion))
    .toSorted((a, b) => a.time.localeCompare(b.time));
}

export function listMotions(state: StateReader, reader: PersonRecord, now: string): RouteAnswer<"listMotions"> {
  const list: RouteAnswer<"listMotions"> = { motions: [], ended: [] };
  for (const motion of uncarried(state, reader, now).reverse()) {
    const { needs, ending } = fateOf(state, motion, now);
    if (ending) list.ended.push({ ...describe(state, motion), ...ending });
    else {
      const mayEnd = (["withdraw", "decline"] as const).find((how) => !whyNotEnd(state, reader, motion, how, needs));
      list.motions.push({ ...motionViewOf(state, motion, missingFrom(state, motion, needs)), mayEnd: mayEnd ?? null });
    }
  }
  return list;
}

export function motionViewOf(state: StateReader, motion: MotionRecord, missing: number): MotionView {
  return { ...describe(state, motion), missing, status: motion.carried ? "carried" : "pending" };
}

export function describe(
  state: StateReader,
  { id, statement, time, signatures }: MotionRecord,
): Omit<MotionView, "status" | "missing"> {
  const signers = signatures.map(({ by, time, keyKind, own }) => {
    return { ...personRef(state, by), time, keyKind, ...(own && "reason" in own && { reason: own.reason }) };
  });
  return { id, statement, says: sentenceOf(state, statement), time, signatures: signers };
}
