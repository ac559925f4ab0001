import { liveInvitation, type KeyHolder } from "@/lib/authority/holder";
import { verifySigned } from "@/lib/authority/signature";
import { Refusal } from "@/lib/base/errors";
import { ONLY, type StateReader } from "@/lib/base/state";
import type { InvitationView } from "@/lib/client/views/people";
import { fingerprintOf, keyIdOf, personIdOf } from "@/lib/schema/person";
import { ledger } from "@/lib/schema/records/governance";
import { invitations, keys, motions, people, personRef } from "@/lib/schema/records/people";
import type { EnrolStatement, Signed } from "@/lib/schema/statement";
import type { Context } from "../context";
import { requireStorable } from "./signer";

/** What a code is still good for. */
export function openInvitation(
  state: StateReader,
  { setupKey, now }: Pick<Context, "setupKey" | "now">,
  publicKey: string,
): InvitationView | undefined {
  if (ledger.require(state, ONLY).firstOwner === null) {
    return publicKey === setupKey ? { as: "owner", person: null, by: [], expiresAt: null } : undefined;
  }
  const invitation = liveInvitation(state, publicKey, now());
  if (!invitation) return undefined;
  const { signatures } = motions.require(state, invitation.motion);
  const { as, groups, person, expiresAt } = invitation;
  return {
    as,
    groups,
    expiresAt,
    person: person === null ? null : personRef(state, person),
    by: signatures.map(({ by }) => personRef(state, by)),
  };
}

export function requireInvitation(state: StateReader, context: Context, publicKey: string): InvitationView {
  const invitation = openInvitation(state, context, publicKey);
  if (invitation) return invitation;
  if (ledger.require(state, ONLY).firstOwner === null) {
    throw new Refusal(
      "bad_invitation",
      "This is not the setup code. Use the link that the server printed when it last started. " +
        "If there are several nodes, give them all the same COUNTERSIGN_SETUP_CODE.",
    );
  }
  throw new Refusal(
    "bad_invitation",
    "This code is wrong, used, expired or withdrawn, or it still waits for the quorum. Ask for a new one.",
  );
}

export async function enrol(context: Context, signed: Signed<EnrolStatement>): Promise<KeyHolder> {
  const { statement, signature } = signed;
  requireStorable(context, signed);
  if (signature.kind !== "ed25519" || !(await verifySigned(signed, signature))) {
    throw new Refusal("bad_signature", "An enrolment must be signed by its invitation code.");
  }
  const fingerprint = fingerprintOf(statement.key);
  const holder = await context.store.write((tx) => {
    const invitation = requireInvitation(tx, context, signature.publicKey);
    const key = keyIdOf(statement.key);
    if (keys.get(tx, key))
      throw new Refusal("conflict", "This key is already enrolled. Sign in with it, or make a new one.");
    const person = invitation.person?.id ?? personIdOf(statement.key);
    const mac = invitation.by.length === 0 ? context.identity.key.vouchFor(fingerprint) : undefined;
    tx.append({ type: "key.enrolled", by: person, key, mac, blobs: { signed } });
    return { key: keys.require(tx, key), person: people.require(tx, person) };
  });
  // Only the winner among rivals is pinned. After a crash just here, the entry's `mac` brings the pin back.
  if (holder.key.motion === null) await context.identity.pinFirstOwner(fingerprint);
  return holder;
}

export function withdrawInvitation({ store }: Context, by: string, id: string): Promise<void> {
  return store.write((tx) => {
    if (!invitations.get(tx, id)) throw new Refusal("not_found", "There is no such invitation.");
    tx.append({ type: "invitation.withdrawn", invitation: id, by });
  });
}
