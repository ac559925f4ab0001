import { NO_ROW } from "@/lib/authority/agentteams";
import { project } from "@/lib/fold/project";
import type { Event } from "@/lib/schema/event";
import { coreInForce, halts, permits, waivers } from "@/lib/schema/records/governance";
import { people } from "@/lib/schema/records/people";
import { agents, DEMO_ROLE } from "@/lib/schema/records/runs";
import { waiverRowSchema } from "@/lib/schema/statement";
import { headerOf } from "./headers";
import { Fault, shaped, type Verified } from "./report";
import type { Standing } from "./standing";

/** Folds in the governance that nobody signs. It narrows, or else is confined to the demo or listed apart. */
export function takeUnsigned(state: Standing, verified: Verified): void {
  const event = eventOf(state, verified);
  const { entry, hash } = verified;
  if (event) project(state, event, { seq: entry.seq, time: entry.time, hash, blobs: {} });
}

function eventOf(state: Standing, { entry, blobs }: Verified): Event | undefined {
  const { type } = entry;
  switch (type) {
    case "ledger.opened":
      if (entry.seq > 0) throw new Fault("chain", "The ledger is opened twice.");
      return headerOf(type, entry);
    case "core.upgraded": {
      const upgraded = headerOf(type, entry);
      // With a run it would be no governance, and a bundle could leave it out.
      if (entry.run !== undefined) throw new Fault("decisions", "The upgrade is recorded within a run.");
      if (upgraded.core > coreInForce(state)) return upgraded;
      throw new Fault("decisions", `The ledger goes from core ${coreInForce(state)} to core ${upgraded.core}.`);
    }
    case "pack.shipped":
      if (typeof blobs.source !== "string") throw new Fault("decisions", "The pack comes without its source.");
      return { type, blobs: { source: blobs.source } };
    case "invitation.withdrawn":
      return headerOf(type, entry);
    case "person.lapsed": {
      const lapsed = headerOf(type, entry);
      if (entry.run === undefined && people.get(state, lapsed.person)?.vouched) return lapsed;
      throw new Fault("procedure", "Only someone who joined by single sign-on can lapse, and never within a run.");
    }
    case "agent.lent": {
      const lent = headerOf(type, entry);
      if (lent.role === DEMO_ROLE && !agents.get(state, lent.agent)) return { ...lent, blobs: { workspace: "" } };
      throw new Fault("signatures", "An agent key that nobody signed for is not a new key of the demo's role.");
    }
    case "agent.revoked":
      return headerOf(type, entry);
    case "waiver.imported": {
      const imported = headerOf(type, entry);
      if (waivers.get(state, imported.waiver)) throw new Fault("procedure", "The waiver is imported twice.");
      const row = blobs.row === undefined ? NO_ROW : shaped(waiverRowSchema, blobs.row, "format", "The waiver's row");
      return { ...imported, blobs: { row } };
    }
    case "waiver.revoked": {
      const revoked = headerOf(type, entry);
      // One that had expired is forgotten already.
      return waivers.get(state, revoked.waiver) && revoked;
    }
    case "permit.revoked": {
      const revoked = headerOf(type, entry);
      return permits.get(state, revoked.role) && revoked;
    }
    case "halt.issued": {
      const { halt, scope, agent, by } = headerOf(type, entry);
      if (halts.get(state, halt)) throw new Fault("procedure", `The halt ${halt} is issued twice.`);
      const isOneAgents = scope.kind === "run" || (scope.kind === "agent" && scope.name === agent);
      if (agent !== undefined && !(isOneAgents && (by === undefined || by === agents.get(state, agent)?.owner)))
        throw new Fault("procedure", `The halt ${halt} is left to an agent's owner, and is not theirs to retract.`);
      const values = Array.isArray(blobs.values) ? blobs.values.map(String) : undefined;
      return { type, halt, scope, agent, blobs: { reason: "", values } };
    }
    default:
      return undefined;
  }
}
