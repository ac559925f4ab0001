import type { StateReader } from "@/lib/base/state";
import { DAY_MS } from "@/lib/base/time";
import { legalHolds, type LegalHoldRecord } from "@/lib/schema/records/retention";
import { agents } from "@/lib/schema/records/runs";

// The server asks these before it erases, and the verifier asks again.

/** Text that was recorded from `first` to `last`. */
type Recorded = { first: string; last: string; run?: string; case?: string; agent?: string };

export const isOldEnough = (time: string, days: number, now: string): boolean =>
  Date.parse(time) + days * DAY_MS <= Date.parse(now);

export function legalHoldOver(state: StateReader, text: Recorded): LegalHoldRecord | undefined {
  return legalHolds.all(state).find(({ scope }) => {
    switch (scope.kind) {
      case "all":
        return true;
      case "run":
        return scope.run === text.run;
      case "case":
        return scope.run === text.run || scope.case === text.case;
      case "person":
        return text.agent !== undefined && agents.require(state, text.agent).owner === scope.person;
      case "period":
        return Date.parse(text.last) >= Date.parse(scope.from) && Date.parse(text.first) < Date.parse(scope.to);
    }
  });
}
