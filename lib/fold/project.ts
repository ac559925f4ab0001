import { ONLY, type State } from "@/lib/base/state";
import { committedOf } from "@/lib/schema/call";
import type { Event, Stamp } from "@/lib/schema/event";
import { cases } from "@/lib/schema/records/cases";
import { ledger, permits, waivers } from "@/lib/schema/records/governance";
import { invitations, people } from "@/lib/schema/records/people";
import type { Trace } from "@/lib/schema/records/memory";
import { retention } from "@/lib/schema/records/retention";
import { agents, runHeads } from "@/lib/schema/records/runs";
import { projectCapability, projectRedemption } from "./calls";
import { projectCase } from "./cases";
import { projectChanges } from "./changes";
import { putPack } from "./constitution";
import { projectErasure } from "./erasures";
import { projectHalt } from "./halts";
import { projectHearing } from "./hearings";
import { addWaiver, carryMotion, projectEnrolment, projectMotionEnd, projectMotionSignature } from "./motions";
import { projectVouching } from "./provider";
import { projectRun, projectTool, projectTraces } from "./runs";

/**
 * Folds one entry into the governed state. It is the only writer of that state, and it decides nothing:
 * whether the event may happen was settled before it was appended.
 */
export function project(state: State, event: Event, stamp: Stamp): void {
  if ("run" in event && event.run !== undefined) runHeads.set(state, event.run, stamp.hash);
  const { time } = stamp;
  const { run: meeting, blobs: met } = event as { run?: string; blobs?: { traces?: Trace[] } };
  if (meeting !== undefined && met?.traces) projectTraces(state, meeting, met.traces);
  switch (event.type) {
    case "ledger.opened":
      return ledger.set(state, ONLY, {
        name: event.ledger,
        vkey: event.vkey,
        retired: [],
        quorum: 1,
        firstOwner: null,
        core: event.core,
      });
    case "core.upgraded":
      return ledger.update(state, ONLY, { core: event.core });
    case "server-key.rotated": {
      const { retired, vkey } = ledger.require(state, ONLY);
      return ledger.update(state, ONLY, {
        vkey: event.vkey,
        retired: [...retired, { vkey, handover: event.handover }],
      });
    }
    case "pack.shipped":
      return putPack(state, event.blobs.source, { ...stamp, motion: null });
    case "key.enrolled":
      return projectEnrolment(state, event, time);
    case "person.vouched":
      return projectVouching(state, event, time);
    case "person.lapsed":
      return people.update(state, event.person, { lapsed: event.cause });
    case "invitation.withdrawn":
      return invitations.remove(state, event.invitation);
    case "motion.signed":
      return projectMotionSignature(state, event, time);
    case "motion.ended":
      return projectMotionEnd(state, event);
    case "motion.carried":
      return carryMotion(state, event.motion, stamp);
    case "blobs.erased":
      return projectErasure(state, event, stamp);
    case "retention.paused":
      return retention.update(state, ONLY, { pausedUntil: event.until });
    case "projections.rebuilt":
      return;
    case "agent.lent": {
      const { agent: id, hash, role, blobs } = event;
      const lent = { label: "Scripted demo", untrusted: false, demo: true, revoked: false, shared: true, motion: null };
      return agents.set(state, id, { ...lent, id, hash, role, owner: event.by, workspace: blobs.workspace, time });
    }
    case "agent.revoked":
      return agents.update(state, event.agent, { revoked: true });
    case "halt.issued":
      return projectHalt(state, event, time);
    case "waiver.imported": {
      const { waiver: id, by, uses, expiresAt, blobs } = event;
      return addWaiver(state, ONLY, {
        id,
        kind: "hmac",
        row: blobs.row,
        by,
        uses,
        used: 0,
        expiresAt,
        time,
        revoked: null,
      });
    }
    case "waiver.revoked":
      return waivers.update(state, event.waiver, { revoked: { time, by: event.by } });
    case "permit.revoked":
      return permits.set(
        state,
        event.role,
        permits.require(state, event.role).filter(({ id }) => id !== event.permit),
      );
    case "tool.offered":
    case "tool.pinned":
      return projectTool(state, event);
    case "run.cancelled":
    case "run.opened":
    case "run.instructed":
    case "run.observed":
    case "run.flagged":
      return projectRun(state, event, stamp);
    case "case.decided": {
      projectCase(state, event, stamp);
      const { decision, written } = event.blobs;
      if (event.redeemed)
        projectRedemption(state, cases.require(state, event.case), committedOf(decision.diff), written);
      return;
    }
    case "case.signed":
    case "case.explained":
    case "case.joined":
    case "case.escalated":
    case "case.reminded":
    case "case.noted":
    case "case.cleared":
    case "case.closed":
      return projectCase(state, event, stamp);
    case "hearing.requested":
    case "hearing.opened":
    case "hearing.adjourned":
    case "hearing.closed":
      return projectHearing(state, event, stamp);
    case "capability.issued":
    case "capability.redeemed":
    case "capability.unknown":
    case "capability.expired":
    case "capability.revoked":
      return projectCapability(state, event, stamp);
    case "capability.completed":
    case "capability.failed":
      projectCapability(state, event, stamp);
      return projectChanges(state, event, stamp);
    case "files.changed":
      return projectChanges(state, event, stamp);
    case "loss.dismissed":
      return cases.update(state, event.case, { dismissed: { seq: stamp.seq, time, by: event.by } });
  }
}
