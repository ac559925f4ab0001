import { partOf, scopeKey } from "@/lib/schema/halt";
import type { EventOf } from "@/lib/schema/event";
import { clearedValues, halts, standingHalts, type HaltRecord } from "@/lib/schema/records/governance";
import { clearedFor, runs } from "@/lib/schema/records/runs";
import type { State, StateReader } from "@/lib/base/state";

export function projectHalt(state: State, event: EventOf<"halt.issued">, time: string): void {
  const { halt: id, scope, by = null, agent } = event;
  const { reason, flags, values } = event.blobs;
  const steering = flags && event.run !== undefined ? { run: event.run, seq: event.readAt ?? 0, flags } : null;
  const only = partOf(scope);
  const stopped = { id, reason, ...(values && { values }) };
  halts.set(state, id, {
    ...stopped,
    scope,
    time,
    by,
    ...(agent && { agent }),
    case: event.case ?? null,
    steering,
    retracted: null,
  });
  standingHalts.set(state, scopeKey(scope), [
    ...(standingHalts.get(state, scopeKey(scope)) ?? []),
    { ...stopped, ...(only && { only }), ...(steering && { rule: "S-5" }) },
  ]);
}

/** The quorum speaks for a whole role, and an owner for their agent. */
export function whomItClears(state: StateReader, { retracted }: HaltRecord, run: string): string {
  return runs.require(state, run)[retracted?.alone ? "agent" : "role"];
}

export function retractHalt(state: State, id: string, retracted: HaltRecord["retracted"]): void {
  halts.update(state, id, { retracted });
  const halt = halts.require(state, id);
  const { scope, steering, values = [] } = halt;
  if (steering) {
    const cleared = clearedFor(whomItClears(state, halt, steering.run));
    for (const { hash } of steering.flags) cleared.set(state, hash, true);
  }
  const key = scopeKey(scope);
  for (const value of values) clearedValues(key).set(state, value, true);
  const others = standingHalts.require(state, key).filter((other) => other.id !== id);
  if (others.length > 0) standingHalts.set(state, key, others);
  else standingHalts.remove(state, key);
}
