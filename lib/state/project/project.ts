import type { Event } from "@/lib/ledger/event";
import { agents, invitations, ledger, namedRuns, ONLY, runHeads, runs } from "../records";
import type { State } from "../state";
import { projectCapability, projectCase } from "./cases";
import { putPack } from "./constitution";
import { projectHalt } from "./halts";
import { carryMotion, projectMotionSignature } from "./motions";
import { projectEnrolment } from "./people";
import type { Stamp } from "./stamp";

/**
 * Folds one entry into the governed state. It is the only writer of that state, and it decides nothing:
 * whether the event may happen was settled before it was appended.
 */
export function project(state: State, event: Event, stamp: Stamp): void {
  if ("run" in event && event.run !== undefined) runHeads.set(state, event.run, stamp.hash);
  const { time } = stamp;
  switch (event.type) {
    case "ledger.opened":
      return ledger.set(state, ONLY, { name: event.ledger, vkey: event.vkey, quorum: 1, firstOwner: null });
    case "pack.shipped":
      return putPack(state, event.blobs.source);
    case "key.enrolled":
      return projectEnrolment(state, event, time);
    case "invitation.withdrawn":
      return invitations.remove(state, event.invitation);
    case "motion.signed":
      return projectMotionSignature(state, event, time);
    case "motion.carried":
      return carryMotion(state, event.motion, time);
    case "agent.lent": {
      const { agent: id, hash, role, blobs } = event;
      const lent = { label: "Scripted demo", untrusted: false, demo: true, revoked: false };
      return agents.set(state, id, { ...lent, id, hash, role, workspace: blobs.workspace, time });
    }
    case "agent.revoked":
      return agents.update(state, event.agent, { revoked: true });
    case "halt.issued":
      return projectHalt(state, event, time);
    case "run.opened": {
      const { run: id, role, agent, via } = event;
      const { cwd, roots, name } = event.blobs.opening;
      const { untrusted, workspace } = agents.require(state, agent);
      if (untrusted && workspace === null && cwd !== null) agents.update(state, agent, { workspace: cwd });
      if (name !== null) namedRuns.set(state, `${agent}:${name}`, id);
      return runs.set(state, id, { id, role, agent, via, untrusted, cwd, roots, time });
    }
    case "run.instructed":
    case "run.observed":
      return;
    case "case.decided":
    case "case.signed":
    case "case.cleared":
    case "case.closed":
      return projectCase(state, event, stamp);
    case "capability.issued":
    case "capability.redeemed":
    case "capability.completed":
    case "capability.failed":
    case "capability.unknown":
    case "capability.expired":
    case "capability.revoked":
      return projectCapability(state, event, time);
  }
}
