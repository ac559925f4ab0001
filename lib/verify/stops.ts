import { whyNotRevokeWaiver, whyNotStop, whyNotVoid } from "@/lib/authority/stopping";
import type { StateReader } from "@/lib/base/state";
import type { Entry } from "@/lib/log/entry";
import { waivers } from "@/lib/schema/records/governance";
import { people, type PersonRecord } from "@/lib/schema/records/people";
import { headerOf } from "./headers";
import { routedFor, type OpenCase } from "./open-case";
import { Fault } from "./report";
import type { Runs } from "./runs";

type Known = { state: StateReader; runs: Runs; open: OpenCase | undefined };

/** Holds whoever halts, revokes or settles a loss to what they look after. */
export function checkStop(known: Known, entry: Entry): void {
  const person = entry.by === undefined ? undefined : people.get(known.state, entry.by);
  const why = person && whyNotTheirs(known, person, entry);
  if (why !== undefined) throw new Fault("procedure", `This was not for ${String(entry.by)} to stop. ${why}`);
}

function whyNotTheirs({ state, runs, open }: Known, person: PersonRecord, entry: Entry): string | undefined {
  function whyNotIn(run: string): string | undefined {
    // A bundle may leave out the run's opening.
    const agent = runs.openerOf(run);
    return agent === undefined ? undefined : whyNotStop(state, person, agent);
  }
  switch (entry.type) {
    case "halt.issued": {
      const { scope } = headerOf(entry.type, entry);
      if (scope.kind === "run") return whyNotIn(scope.name);
      return whyNotStop(state, person, scope.kind === "agent" ? scope.name : undefined);
    }
    case "files.changed":
    case "loss.dismissed":
      return whyNotIn(headerOf(entry.type, entry).run);
    case "agent.revoked":
      return whyNotStop(state, person, headerOf(entry.type, entry).agent);
    case "permit.revoked":
      return whyNotStop(state, person, undefined);
    case "waiver.revoked": {
      const waiver = waivers.get(state, headerOf(entry.type, entry).waiver);
      return waiver && whyNotRevokeWaiver(state, person, waiver);
    }
    case "case.closed":
    case "capability.revoked":
      return open && whyNotVoid(state, person, routedFor(state, open, [person]));
    default:
      return undefined;
  }
}
