import { legalHoldOver } from "@/lib/authority/retention";
import type { StateReader } from "@/lib/base/state";
import { DAY_MS, shifted } from "@/lib/base/time";
import { cases, openCases } from "@/lib/schema/records/cases";
import { halts, liveWaivers, permits, standingHalts, waivers, type HaltRecord } from "@/lib/schema/records/governance";
import { motions } from "@/lib/schema/records/people";
import { agents, runs, type RunRecord } from "@/lib/schema/records/runs";
import type { Database } from "../database/database";
import type { LastEntry } from "../ithz/last-entries";
import { positionsOf } from "../ithz/times";
import { underLegalHold } from "./keep";

// Retention goes by whole runs, since an erasure ends its run. One falls due when its last entry is old enough.

/** How many entries one query looks through. */
export const STRETCH = 5000;

export async function dueBefore(
  database: Database,
  days: number,
  now: string,
): Promise<{ time: string; position: number }> {
  const time = shifted(now, -days * DAY_MS);
  const [position = 0] = await positionsOf(database, [time]);
  return { time, position };
}

/** For each run or halt that is due, why all of it must stay for now, if it must. */
export function reasonsToWait(state: StateReader, due: readonly LastEntry[], now: string): (string | undefined)[] {
  runs.requireAll(
    state,
    due.flatMap(({ run }) => run ?? []),
  );
  const open = new Set(openCases.all(state).map(({ run }) => run));
  const standing = halts.requireAll(
    state,
    standingHalts.all(state).flatMap((some) => some.map(({ id }) => id)),
  );
  const halted = new Set(standing.flatMap((halt) => [halt.id, ...runsBehind(state, halt)]));
  return due.map(({ time, run: id, halt }) => {
    const run = id === undefined ? undefined : runs.require(state, id);
    const agent = run ? run.agent : halts.require(state, halt ?? "").agent;
    const hold = legalHoldOver(state, { first: run?.time ?? time, last: time, run: id, agent });
    if (hold) return underLegalHold(hold);
    if (halted.has(id ?? halt ?? "")) return "A halt stands on it, until it is retracted.";
    if (!run) return undefined;
    if (open.has(run.id)) return "It has an open case.";
    if (run.erased) return undefined;
    if (run.via === "hosted" && !agents.require(state, run.agent).revoked)
      return "It is the one run of a key of the hosted gateway, until that key is revoked.";
    return hasGrant(state, run, now) ? "A waiver or a permit for it is still in force." : undefined;
  });
}

/** Whoever weighs a retraction needs to see what the run did. */
function runsBehind(state: StateReader, { scope, steering, case: id }: HaltRecord): string[] {
  const named = [
    scope.kind === "run" ? scope.name : undefined,
    steering?.run,
    id === null ? undefined : cases.require(state, id).run,
  ];
  return named.filter((run) => run !== undefined);
}

function hasGrant(state: StateReader, { id, role }: RunRecord, now: string): boolean {
  if (permits.get(state, role)?.some(({ run, expiresAt }) => run === id && expiresAt > now)) return true;
  const live = (liveWaivers.get(state, role) ?? []).flatMap((one) => (one.expiresAt > now ? [one.id] : []));
  return waivers.requireAll(state, live).some((waiver) => {
    if (waiver.kind !== "signed" || waiver.revoked || waiver.used >= waiver.uses) return false;
    const { statement } = motions.require(state, waiver.motion);
    return statement.type === "waive" && statement.run === id;
  });
}
