import { agentIdOf } from "@/lib/authority/keys";
import { needsOf, type Needs } from "@/lib/authority/needs";
import { describeTrust } from "@/lib/authority/trust-terms";
import { describeEnd, describeWaiver, describeWhere } from "@/lib/authority/waiver-wording";
import { Refusal } from "@/lib/base/errors";
import { INVITATION_MS, SIGN_IN_MS } from "@/lib/base/limits";
import { ONLY, type StateReader } from "@/lib/base/state";
import { suggest } from "@/lib/base/suggest";
import { constitutionInForce } from "@/lib/policy/constitution";
import { KIND_NAMES, may } from "@/lib/schema/person";
import { ledger } from "@/lib/schema/records/governance";
import { invitations, keys, people, personRef, provider, type PersonRecord } from "@/lib/schema/records/people";
import { agents } from "@/lib/schema/records/runs";
import type { MotionOf, MotionStatement } from "@/lib/schema/statement";
import { folderOf } from "../core/runs";
import { erasureTerms } from "../erasure/erase";
import { retentionTerms } from "../erasure/retention-terms";
import { findCase, findHalt, findRun } from "../lookup";
import { nameOfHalt } from "../core/halt-name";
import { requireUsefulPermit, requireUsefulWaiver } from "./useful-grants";

export type Terms = Needs & { says: string };

/** What carrying a motion takes. Throws when it could not be carried as things now stand. */
export function termsOf(state: StateReader, statement: MotionStatement, now: string): Terms {
  const terms = { says: checkedSentence(state, statement, now), ...needsOf(state, statement, now) };
  if (statement.type === "waive") requireUsefulWaiver(state, statement, now);
  if (statement.type === "permit") requireUsefulPermit(state, statement, now);
  return terms;
}

/** The motion in words, once all that it names is found. */
function checkedSentence(state: StateReader, statement: MotionStatement, now: string): string {
  const { quorum } = ledger.require(state, ONLY);
  switch (statement.type) {
    case "invite":
      checkInvitation(state, statement, now);
      return `Invite ${KIND_NAMES[statement.as]}${statement.groups?.length ? ` into ${statement.groups.join(", ")}` : ""}`;
    case "add-key": {
      checkInvitation(state, statement, now);
      return `Let ${findPerson(state, statement.person).name} add a key`;
    }
    case "revoke-key": {
      const key = keys.get(state, statement.key);
      if (!key || key.revoked) throw new Refusal("not_found", "There is no such key, or it is already revoked.");
      checkGovernable(state, quorum, [key.id]);
      const { name } = findPerson(state, key.person);
      return `Revoke ${name}'s key "${key.enrolment.statement.label}"`;
    }
    case "remove-person": {
      const person = findPerson(state, statement.person);
      checkGovernable(state, quorum, person.keys);
      return `Remove ${person.name}`;
    }
    case "set-groups":
      return `Put ${findPerson(state, statement.person).name} in ${statement.groups.join(", ") || "no group"}`;
    case "trust-provider":
      return describeTrust(statement.trust);
    case "drop-provider": {
      const trusted = provider.get(state, ONLY);
      if (!trusted) throw new Refusal("not_found", "No provider is trusted.");
      return `Stop trusting ${trusted.trust.issuer}. Everyone who joined through it loses access`;
    }
    case "set-quorum":
      checkGovernable(state, statement.size, []);
      return `Set the governance quorum to ${statement.size}`;
    case "rotate-server-key": {
      const { vkey, retired } = ledger.require(state, ONLY);
      if ([...retired, { vkey }].some((key) => key.vkey === statement.vkey))
        throw new Refusal("conflict", "The server has used this key before.");
      return `Have the server sign with the key ${statement.vkey}`;
    }
    case "retract": {
      const halt = findHalt(state, statement.halt);
      if (halt.retracted) throw new Refusal("conflict", "This halt has already been retracted.");
      return `Retract the halt over ${nameOfHalt(state, halt).stops}: ${statement.reason}`;
    }
    case "erase":
      return erasureTerms(state, statement);
    case "set-retention":
    case "place-legal-hold":
    case "release-legal-hold":
      return retentionTerms(state, statement);
    case "amend":
      if (statement.source === null) return `Remove the pack ${statement.pack}`;
      return `${statement.base === null ? "Add" : "Amend"} the pack ${statement.pack}`;
    case "waive":
      checkRun(state, statement);
      if (statement.case !== null) findCase(state, statement.case);
      return describeWaiver(statement);
    case "permit":
      checkRun(state, statement);
      return describePermit(statement);
    case "create-agent-key": {
      checkAgentKey(state, statement);
      const whose = statement.owner === undefined ? "" : `, owned by ${findPerson(state, statement.owner).name}`;
      return `Create an agent key for the role ${statement.role}${whose}`;
    }
  }
}

function findPerson(state: StateReader, id: string): PersonRecord {
  const person = people.get(state, id);
  if (!person || person.removed) throw new Refusal("not_found", "There is no such person.");
  return { ...person, ...personRef(state, id) };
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

function checkRun(state: StateReader, { role, run }: MotionOf<"waive" | "permit">): void {
  if (run !== null && findRun(state, run).role !== role)
    throw new Refusal("bad_request", `That run is not of the role ${role}.`);
}

function describePermit({ role, tool, target, run, expiresAt }: MotionOf<"permit">): string {
  return `Permit ${target} to ${tool} for the role ${role}, in ${describeWhere({ run })}, until ${describeEnd(expiresAt)}`;
}

function checkAgentKey(state: StateReader, { role, hash, workspace }: MotionOf<"create-agent-key">): void {
  const { roles } = constitutionInForce(state);
  if (!roles.has(role)) throw new Refusal("not_found", `There is no role "${role}". ${suggest(role, roles.keys())}`);
  if (agents.get(state, agentIdOf(hash))) throw new Refusal("conflict", "This agent key exists already.");
  if (workspace !== null) folderOf(workspace);
}
