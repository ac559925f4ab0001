import { agentIdOf } from "@/lib/authority/keys";
import { endOf } from "@/lib/authority/same-act";
import { hashJson } from "@/lib/base/hash";
import { ONLY, type State, type StateReader } from "@/lib/base/state";
import type { EventOf, Stamp } from "@/lib/schema/event";
import { fingerprintOf, may } from "@/lib/schema/person";
import { ledger, liveWaivers, permits, waivers, type WaiverRecord } from "@/lib/schema/records/governance";
import {
  invitations,
  joinedMotions,
  keys,
  motions,
  pendingMotions,
  people,
  type SignatureRecord,
} from "@/lib/schema/records/people";
import { legalHolds, retention } from "@/lib/schema/records/retention";
import { agents } from "@/lib/schema/records/runs";
import { legalHoldIdOf } from "@/lib/schema/retention";
import { grantIdOf, type Signature } from "@/lib/schema/statement";
import { putPack, removePack } from "./constitution";
import { retractHalt } from "./halts";
import { putPerson } from "./people";
import { projectTrust } from "./provider";

export function projectMotionSignature(state: State, event: EventOf<"motion.signed">, time: string): void {
  const { motion: id, by } = event;
  const { statement, signature } = event.blobs.signed;
  const motion = motions.get(state, id) ?? { id, statement, signatures: [], time, carried: false };
  const signed = hashJson(statement);
  const added = { ...signatureRecord(state, by, signature, time), signature, ...(signed !== id && { own: statement }) };
  motions.set(state, id, { ...motion, signatures: [...motion.signatures, added] });
  pendingMotions.set(state, id, true);
  if (signed !== id) joinedMotions.set(state, signed, id);
}

export function projectMotionEnd(state: State, { motion, act, by, blobs }: EventOf<"motion.ended">): void {
  motions.update(state, motion, { ended: { how: act, by, reason: blobs.signed.statement.reason } });
}

export function carryMotion(state: State, id: string, { seq, time }: Stamp): void {
  const motion = motions.require(state, id);
  const { statement, signatures } = motion;
  motions.update(state, id, { carried: true });
  pendingMotions.remove(state, id);
  switch (statement.type) {
    case "invite":
    case "add-key": {
      const { publicKey, expiresAt } = statement;
      const whom =
        statement.type === "invite"
          ? { as: statement.as, person: null, ...(statement.groups && { groups: statement.groups }) }
          : { as: people.require(state, statement.person).kind, person: statement.person };
      return invitations.set(state, publicKey, { ...whom, id: publicKey, motion: id, expiresAt });
    }
    case "revoke-key":
      return keys.update(state, statement.key, { revoked: true });
    case "remove-person":
      for (const key of people.require(state, statement.person).keys) keys.update(state, key, { revoked: true });
      return people.update(state, statement.person, { removed: true });
    case "rotate-server-key":
      // The entry after this one does it, with the outgoing key's signature.
      return;
    case "erase":
      // The entry after this one does it.
      return;
    case "set-groups":
      return people.update(state, statement.person, { groups: statement.groups, regrouped: id });
    case "set-retention": {
      const { days, reason } = statement;
      if (days === null) return retention.remove(state, ONLY);
      return retention.set(state, ONLY, { days, reason, motion: id, time, by: signatures.map(({ by }) => by) });
    }
    case "place-legal-hold": {
      const { scope, reason } = statement;
      const hold = { id: legalHoldIdOf(id), scope, reason, motion: id, time, by: signatures.map(({ by }) => by) };
      return legalHolds.set(state, hold.id, hold);
    }
    case "release-legal-hold":
      return legalHolds.remove(state, statement.hold);
    case "trust-provider":
      return projectTrust(state, { motion: id, trust: statement.trust });
    case "drop-provider":
      return projectTrust(state, undefined);
    case "set-quorum":
      return ledger.update(state, ONLY, { quorum: statement.size });
    case "retract": {
      const by = signatures.map((signature) => signature.by);
      const governors = people.requireAll(state, [...new Set(by)]).filter(({ kind }) => may(kind, "govern"));
      const alone = governors.length < ledger.require(state, ONLY).quorum;
      return retractHalt(state, statement.halt, { reason: statement.reason, time, by, ...(alone && { alone }) });
    }
    case "amend":
      if (statement.source === null) return removePack(state, statement.pack, { seq, time, motion: id });
      return putPack(state, statement.source, { seq, time, motion: id });
    case "waive": {
      const { role, uses } = statement;
      const waiver = { id: grantIdOf("waiver", id), motion: id, uses, used: 0, time, revoked: null };
      return addWaiver(state, role, { ...waiver, kind: "signed", expiresAt: endOf(motion) });
    }
    case "permit": {
      const { role, tool, target, run, reason } = statement;
      const expiresAt = endOf(motion);
      const live = (permits.get(state, role) ?? []).filter((permit) => permit.expiresAt > time);
      return permits.set(state, role, [
        ...live,
        { id: grantIdOf("permit", id), motion: id, role, tool, target, run, expiresAt, reason },
      ]);
    }
    case "create-agent-key": {
      const { hash, role, label, untrusted, workspace } = statement;
      const agent = { id: agentIdOf(hash), hash, role, label, untrusted, workspace };
      const owned = { owner: statement.owner ?? signatures[0]?.by ?? "", shared: !statement.owner, motion: id };
      return agents.set(state, agent.id, { ...agent, ...owned, demo: false, time, revoked: false });
    }
  }
}

export function addWaiver(state: State, role: string, waiver: WaiverRecord): void {
  const { id, expiresAt, time } = waiver;
  waivers.set(state, id, waiver);
  const live = (liveWaivers.get(state, role) ?? []).filter((other) => other.expiresAt > time);
  liveWaivers.set(state, role, [...live, { id, expiresAt }]);
}

export function projectEnrolment(state: State, event: EventOf<"key.enrolled">, time: string): void {
  const { by: person, key: id } = event;
  const enrolment = event.blobs.signed;
  const { statement, signature } = enrolment;
  const isFirst = ledger.require(state, ONLY).firstOwner === null;
  const invitation = isFirst
    ? null
    : invitations.require(state, signature.kind === "ed25519" ? signature.publicKey : "");
  if (invitation) invitations.remove(state, invitation.id);
  else ledger.update(state, ONLY, { firstOwner: fingerprintOf(statement.key), firstOwnerMac: event.mac });

  keys.set(state, id, { id, person, enrolment, motion: invitation?.motion ?? null, time, revoked: false });
  const newcomer = {
    id: person,
    name: statement.name,
    kind: invitation?.as ?? "owner",
    time,
    keys: [],
    removed: false,
    ...(invitation?.groups && { groups: invitation.groups }),
  };
  const record = people.get(state, person) ?? newcomer;
  putPerson(state, { ...record, keys: [...record.keys, id] });
}

export function signatureRecord(state: StateReader, by: string, signature: Signature, time: string): SignatureRecord {
  return { by, name: people.require(state, by).name, time, keyKind: signature.kind };
}
