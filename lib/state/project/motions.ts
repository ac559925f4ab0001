import type { EventOf } from "@/lib/ledger/event";
import { agentIdOf } from "@/lib/people/agent-key";
import { grantIdOf } from "@/lib/people/statement";
import { agents } from "../records/agents";
import { ledger } from "../records/ledger";
import { invitations, keys, motions, pendingMotions, people } from "../records/people";
import { permits } from "../records/waivers";
import type { State } from "../state";
import { ONLY } from "../only";
import { putPack, removePack } from "./constitution";
import { retractHalt } from "./halts";
import { signatureRecord } from "./people";
import type { Stamp } from "./stamp";
import { addWaiver } from "./waivers";

export function projectMotionSignature(state: State, event: EventOf<"motion.signed">, time: string): void {
  const { motion: id, by } = event;
  const { statement, signature } = event.blobs.signed;
  const motion = motions.get(state, id) ?? { id, statement, signatures: [], time, carried: false };
  const signatures = [...motion.signatures, { ...signatureRecord(state, by, signature, time), signature }];
  motions.set(state, id, { ...motion, signatures });
  pendingMotions.set(state, id, true);
}

export function carryMotion(state: State, id: string, { seq, time }: Stamp): void {
  const { statement, signatures } = motions.require(state, id);
  motions.update(state, id, { carried: true });
  pendingMotions.remove(state, id);
  switch (statement.type) {
    case "invite":
    case "add-key": {
      const { publicKey, expiresAt } = statement;
      const whom =
        statement.type === "invite"
          ? { as: statement.as, person: null }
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
    case "set-quorum":
      return ledger.update(state, ONLY, { quorum: statement.size });
    case "retract":
      return retractHalt(state, statement.halt, { reason: statement.reason, time, by: signatures.map(({ by }) => by) });
    case "amend":
      if (statement.source === null) return removePack(state, statement.pack, { seq, time, motion: id });
      return putPack(state, statement.source, { seq, time, motion: id });
    case "waive": {
      const { role, uses, expiresAt } = statement;
      const waiver = { id: grantIdOf("waiver", id), motion: id, uses, used: 0, time, revoked: null };
      return addWaiver(state, role, { ...waiver, kind: "signed", expiresAt: new Date(expiresAt).toISOString() });
    }
    case "permit": {
      const { role, tool, target, run, reason } = statement;
      const expiresAt = new Date(statement.expiresAt).toISOString();
      const live = (permits.get(state, role) ?? []).filter((permit) => permit.expiresAt > time);
      return permits.set(state, role, [
        ...live,
        { id: grantIdOf("permit", id), motion: id, role, tool, target, run, expiresAt, reason },
      ]);
    }
    case "create-agent-key": {
      const { hash, role, label, untrusted, workspace } = statement;
      const agent = { id: agentIdOf(hash), hash, role, label, untrusted, workspace };
      return agents.set(state, agent.id, { ...agent, demo: false, time, revoked: false });
    }
  }
}
