import { hasKey } from "@/lib/authority/holder";
import { agentIdOf } from "@/lib/authority/keys";
import { needsOf, type Needs } from "@/lib/authority/needs";
import { Refusal } from "@/lib/base/errors";
import { INVITATION_MS, SIGN_IN_MS } from "@/lib/base/limits";
import { ONLY, type StateReader } from "@/lib/base/state";
import { suggest } from "@/lib/base/suggest";
import { constitutionInForce } from "@/lib/policy/constitution";
import { may } from "@/lib/schema/person";
import { ledger } from "@/lib/schema/records/governance";
import { invitations, keys, people, provider, type PersonRecord } from "@/lib/schema/records/people";
import { agents } from "@/lib/schema/records/runs";
import type { MotionOf, MotionStatement } from "@/lib/schema/statement";
import { folderOf } from "../core/runs";
import { requireUnerased } from "../erasure/erase";
import { checkRetentionMotion } from "../erasure/retention-terms";
import { findCase, findHalt, findRun } from "../lookup";
import { requireUsefulPermit, requireUsefulWaiver } from "./useful-grants";

/** What carrying a motion takes. Throws when it could not be carried as things now stand. */
export function termsOf(state: StateReader, statement: MotionStatement, now: string): Needs {
  check(state, statement, now);
  const needs = needsOf(state, statement, now);
  if (statement.type === "waive") requireUsefulWaiver(state, statement, now);
  if (statement.type === "permit") requireUsefulPermit(state, statement, now);
  return needs;
}

/** Finds all that the motion names. */
function check(state: StateReader, statement: MotionStatement, now: string): void {
  const { quorum, vkey, retired } = ledger.require(state, ONLY);
  switch (statement.type) {
    case "invite":
      return checkInvitation(state, statement, now);
    case "add-key":
      checkInvitation(state, statement, now);
      return void findPerson(state, statement.person);
    case "revoke-key": {
      const key = keys.get(state, statement.key);
      if (!key || key.revoked) throw new Refusal("not_found", "There is no such key, or it is already revoked.");
      return checkGovernable(state, quorum, [key.id]);
    }
    case "remove-person":
      return checkGovernable(state, quorum, findPerson(state, statement.person).keys);
    case "set-groups":
      return void findPerson(state, statement.person);
    case "drop-provider":
      if (!provider.get(state, ONLY)) throw new Refusal("not_found", "No provider is trusted.");
      return;
    case "set-quorum":
      return checkGovernable(state, statement.size, []);
    case "rotate-server-key":
      if ([...retired, { vkey }].some((key) => key.vkey === statement.vkey))
        throw new Refusal("conflict", "The server has used this key before.");
      return;
    case "retract":
      if (findHalt(state, statement.halt).retracted)
        throw new Refusal("conflict", "This halt has already been retracted.");
      return;
    case "erase":
      return requireUnerased(state, statement);
    case "set-retention":
    case "place-legal-hold":
    case "release-legal-hold":
      return checkRetentionMotion(state, statement);
    case "waive":
      if (statement.case !== null) findCase(state, statement.case);
      return checkRun(state, statement);
    case "permit":
      return checkRun(state, statement);
    case "create-agent-key":
      if (statement.owner !== undefined) findPerson(state, statement.owner);
      return checkAgentKey(state, statement);
    case "amend":
    case "trust-provider":
      return;
  }
}

function findPerson(state: StateReader, id: string): PersonRecord {
  const person = people.get(state, id);
  if (!person || person.removed) throw new Refusal("not_found", "There is no such person, or they have been removed.");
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
  const without = (person: PersonRecord): PersonRecord => ({
    ...person,
    keys: person.keys.filter((id) => !losing.includes(id)),
  });
  const governors = people.all(state).filter((person) => may(person.kind, "govern") && hasKey(state, without(person)));
  if (!governors.some(({ kind }) => kind === "owner"))
    throw new Refusal("conflict", "That would leave no owner with a key.");
  if (governors.length < quorum) {
    throw new Refusal(
      "conflict",
      `A quorum of ${quorum} cannot be met by ${governors.length} security officers and owners.`,
    );
  }
}

function checkRun(state: StateReader, { role, run }: MotionOf<"waive" | "permit">): void {
  if (run !== null && findRun(state, run).role !== role)
    throw new Refusal("bad_request", `That run is not of the role ${role}.`);
}

function checkAgentKey(state: StateReader, { role, hash, workspace }: MotionOf<"create-agent-key">): void {
  const { roles } = constitutionInForce(state);
  if (!roles.has(role)) throw new Refusal("not_found", `There is no role "${role}". ${suggest(role, roles.keys())}`);
  if (agents.get(state, agentIdOf(hash))) throw new Refusal("conflict", "This agent key exists already.");
  if (workspace !== null) folderOf(workspace);
}
