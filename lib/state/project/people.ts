import type { EventOf } from "@/lib/ledger/event";
import { fingerprintOf } from "@/lib/people/key";
import type { Signature } from "@/lib/people/signature";
import { ledger } from "../records/ledger";
import { invitations, keys, people, type SignatureRecord } from "../records/people";
import type { State, StateReader } from "../state";
import { ONLY } from "../only";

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
  };
  const record = people.get(state, person) ?? newcomer;
  people.set(state, person, { ...record, keys: [...record.keys, id] });
}

export function signatureRecord(state: StateReader, by: string, signature: Signature, time: string): SignatureRecord {
  return { by, name: people.require(state, by).name, time, keyKind: signature.kind };
}
