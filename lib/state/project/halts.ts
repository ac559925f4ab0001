import { scopeKey } from "@/lib/core/halt";
import type { EventOf } from "@/lib/ledger/event";
import { halts, standingHalts, type HaltRecord } from "../records";
import type { State } from "../state";

export function projectHalt(state: State, event: EventOf<"halt.issued">, time: string): void {
  const { halt: id, scope, by = null } = event;
  const { reason } = event.blobs;
  halts.set(state, id, { id, scope, reason, time, by, case: event.case ?? null, retracted: null });
  standingHalts.set(state, scopeKey(scope), [...(standingHalts.get(state, scopeKey(scope)) ?? []), { id, reason }]);
}

export function retractHalt(state: State, id: string, retracted: HaltRecord["retracted"]): void {
  halts.update(state, id, { retracted });
  const key = scopeKey(halts.require(state, id).scope);
  const others = standingHalts.require(state, key).filter((halt) => halt.id !== id);
  if (others.length > 0) standingHalts.set(state, key, others);
  else standingHalts.remove(state, key);
}
