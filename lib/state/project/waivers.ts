import { liveWaivers, waivers, type WaiverRecord } from "../records/waivers";
import type { State } from "../state";

export function addWaiver(state: State, role: string, waiver: WaiverRecord): void {
  const { id, expiresAt, time } = waiver;
  waivers.set(state, id, waiver);
  const live = (liveWaivers.get(state, role) ?? []).filter((other) => other.expiresAt > time);
  liveWaivers.set(state, role, [...live, { id, expiresAt }]);
}
