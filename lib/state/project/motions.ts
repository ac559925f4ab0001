import type { EventOf } from "@/lib/ledger/event";
import { agentIdOf } from "@/lib/people/agent-key";
import { agents, invitations, keys, ledger, motions, ONLY, pendingMotions, people } from "../records";
import type { State } from "../state";
import { putPack, removePack } from "./constitution";
import { retractHalt } from "./halts";
import { signatureRecord } from "./people";

export function projectMotionSignature(state: State, event: EventOf<"motion.signed">, time: string): void {
  const { motion: id, by } = event;
  const { statement, signature } = event.blobs.signed;
  const motion = motions.get(state, id) ?? { id, statement, signatures: [], time, carried: false };
  const signatures = [...motion.signatures, { ...signatureRecord(state, by, signature, time), signature }];
  motions.set(state, id, { ...motion, signatures });
  pendingMotions.set(state, id, true);
}

export function carryMotion(state: State, id: string, time: string): void {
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
    case "set-quorum":
      return ledger.update(state, ONLY, { quorum: statement.size });
    case "retract":
      return retractHalt(state, statement.halt, { reason: statement.reason, time, by: signatures.map(({ by }) => by) });
    case "amend":
      return statement.source === null ? removePack(state, statement.pack) : putPack(state, statement.source);
    case "create-agent-key": {
      const { hash, role, label, untrusted, workspace } = statement;
      const agent = { id: agentIdOf(hash), hash, role, label, untrusted, workspace };
      return agents.set(state, agent.id, { ...agent, demo: false, time, revoked: false });
    }
  }
}
