import type { CapabilityState } from "@/lib/core/decision";
import type { Event } from "@/lib/ledger/event";
import { cases } from "../records/cases";
import { usageOf } from "../records/constitution";
import type { State } from "../state";
import { applyRedemption, applyResult } from "./calls";
import { shut } from "./cases";
import type { Stamp } from "./stamp";

type CapabilityEvent = Extract<Event, { type: `capability.${string}` }>;

export function projectCapability(state: State, event: CapabilityEvent, { seq, time }: Stamp): void {
  const record = cases.require(state, event.case);
  if (event.type === "capability.issued") {
    const { expiresAt, mac } = event;
    return cases.update(state, record.id, {
      capability: { state: "issued", issuedAt: time, expiresAt, mac },
      due: expiresAt,
    });
  }
  if (!record.capability) throw new Error(`The case ${record.id} has no capability.`);
  const { issuedAt, expiresAt, mac, redeemedAt } = record.capability;
  if (record.capability.state === "issued") shut(state, record);
  cases.update(state, record.id, {
    capability: {
      state: event.type.slice("capability.".length) as CapabilityState,
      issuedAt,
      expiresAt,
      mac,
      ...(event.type === "capability.redeemed" ? { redeemedAt: time } : { redeemedAt, endedAt: time }),
    },
    due: event.type === "capability.redeemed" ? event.expiresAt : null,
    closed: event.type === "capability.revoked" ? { reason: event.blobs.reason, time, by: event.by ?? null } : null,
  });
  if (event.type === "capability.redeemed") {
    const usage = usageOf(record.role);
    usage.set(state, record.tool, (usage.get(state, record.tool) ?? 0) + 1);
    applyRedemption(state, record, event.blobs ?? {});
  } else if (event.type === "capability.completed") {
    applyResult(state, record, { seq, ok: true, result: event.blobs.result, changes: event.blobs.learned });
  } else if (event.type === "capability.failed") {
    applyResult(state, record, { seq, ok: false, result: event.blobs.result, changes: event.blobs.undo });
  }
}
