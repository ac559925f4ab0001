import { constitutionInForce } from "@/lib/constitution/in-force";
import { suggest } from "@/lib/constitution/suggest";
import { describeScope } from "@/lib/core/halt";
import { Refusal } from "@/lib/errors";
import { INVITATION_MS, SIGN_IN_MS } from "@/lib/limits";
import { agentIdOf } from "@/lib/people/agent-key";
import { KIND_NAMES, may } from "@/lib/people/kind";
import type { MotionOf, MotionStatement } from "@/lib/people/statement";
import { agents, halts, invitations, keys, ledger, ONLY, people, type PersonRecord } from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";
import { folderOf } from "../core/runs";
import { previewAmendment } from "./amendments";
import { permitTerms, waiverTerms } from "./grant-terms";
import type { Terms } from "./terms";

/** What carrying a motion takes. Throws when it could not be carried as things now stand. */
export function termsOf(state: StateReader, statement: MotionStatement, now: string): Terms {
  const { quorum } = ledger.require(state, ONLY);
  const governed = { power: "govern", needed: quorum } as const;
  switch (statement.type) {
    case "invite":
      checkInvitation(state, statement, now);
      return { ...governed, says: `Invite ${KIND_NAMES[statement.as]}`, needsOwner: statement.as === "owner" };
    case "add-key": {
      checkInvitation(state, statement, now);
      const { id, name } = findPerson(state, statement.person);
      return { power: "read", needed: Infinity, concerns: id, says: `Let ${name} add a key` };
    }
    case "revoke-key": {
      const key = keys.get(state, statement.key);
      if (!key || key.revoked) throw new Refusal("not_found", "There is no such key, or it is already revoked.");
      checkGovernable(state, quorum, [key.id]);
      const { id, name } = findPerson(state, key.person);
      return { ...governed, concerns: id, says: `Revoke ${name}'s key "${key.enrolment.statement.label}"` };
    }
    case "remove-person": {
      const person = findPerson(state, statement.person);
      checkGovernable(state, quorum, person.keys);
      return { ...governed, says: `Remove ${person.name}`, needsOwner: person.kind === "owner" };
    }
    case "set-quorum":
      checkGovernable(state, statement.size, []);
      return { ...governed, says: `Set the governance quorum to ${statement.size}` };
    case "rotate-server-key": {
      const { vkey, retired } = ledger.require(state, ONLY);
      if ([...retired, { vkey }].some((key) => key.vkey === statement.vkey))
        throw new Refusal("conflict", "The server has used this key before.");
      return { ...governed, says: `Have the server sign with the key ${statement.vkey}` };
    }
    case "retract": {
      const halt = halts.get(state, statement.halt);
      if (!halt) throw new Refusal("not_found", "There is no such halt.");
      if (halt.retracted) throw new Refusal("conflict", "This halt has already been retracted.");
      return { ...governed, says: `Retract the halt over ${describeScope(halt.scope)}: ${statement.reason}` };
    }
    case "erase":
      throw new Refusal("bad_request", "This server cannot erase blobs.");
    case "amend":
      return amendmentTerms(state, statement, quorum);
    case "waive":
      return waiverTerms(state, statement, now);
    case "permit":
      return { ...governed, says: permitTerms(state, statement, now) };
    case "create-agent-key":
      checkAgentKey(state, statement);
      return { power: "govern", needed: 1, says: `Create an agent key for the role ${statement.role}` };
  }
}

function findPerson(state: StateReader, id: string): PersonRecord {
  const person = people.get(state, id);
  if (!person || person.removed) throw new Refusal("not_found", "There is no such person.");
  return person;
}

function checkInvitation(
  state: StateReader,
  { publicKey, expiresAt }: MotionOf<"invite" | "add-key">,
  now: string,
): void {
  const left = Date.parse(expiresAt) - Date.parse(now);
  if (left <= 0 || left > INVITATION_MS + SIGN_IN_MS) {
    throw new Refusal("bad_request", "An invitation must expire within the next seven days.");
  }
  if (invitations.get(state, publicKey)) throw new Refusal("conflict", "This code already belongs to an invitation.");
}

/** Nobody may lock the deployment out of its own governance. */
function checkGovernable(state: StateReader, quorum: number, losing: readonly string[]): void {
  const hasKey = (person: PersonRecord): boolean =>
    keys.requireAll(state, person.keys).some((key) => !key.revoked && !losing.includes(key.id));
  const governors = people.all(state).filter((person) => may(person.kind, "govern") && hasKey(person));
  if (!governors.some(({ kind }) => kind === "owner"))
    throw new Refusal("conflict", "That would leave no owner with a key.");
  if (governors.length < quorum) {
    throw new Refusal(
      "conflict",
      `A quorum of ${quorum} cannot be met by ${governors.length} security officers and owners.`,
    );
  }
}

function amendmentTerms(state: StateReader, { pack, base, source }: MotionOf<"amend">, quorum: number): Terms {
  const preview = previewAmendment(state, source === null ? { remove: pack } : { source, file: pack });
  if (preview.pack !== pack)
    throw new Refusal("bad_request", `The motion names "${pack}" and holds "${preview.pack}".`);
  if (preview.base !== base) throw new Refusal("conflict", `The pack "${pack}" has changed since this was drafted.`);
  const verb = source === null ? "Remove" : base === null ? "Add" : "Amend";
  return { power: "propose", needed: preview.loosens ? quorum : 0, says: `${verb} the pack ${pack}` };
}

function checkAgentKey(state: StateReader, { role, hash, workspace }: MotionOf<"create-agent-key">): void {
  const { roles } = constitutionInForce(state);
  if (!roles.has(role)) throw new Refusal("not_found", `There is no role "${role}". ${suggest(role, roles.keys())}`);
  if (agents.get(state, agentIdOf(hash))) throw new Refusal("conflict", "This agent key exists already.");
  if (workspace !== null) folderOf(workspace);
}
