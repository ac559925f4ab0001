import { describeTrust } from "@/lib/authority/trust-terms";
import { describeEnd, describeWaiver, describeWhere } from "@/lib/authority/waiver-wording";
import { ONLY, type StateReader } from "@/lib/base/state";
import { KIND_NAMES } from "@/lib/schema/person";
import { keys, personRef, provider } from "@/lib/schema/records/people";
import { legalHolds } from "@/lib/schema/records/retention";
import { describeRetention } from "@/lib/schema/retention";
import type { MotionStatement } from "@/lib/schema/statement";
import { nameOfHalt } from "../core/halt-name";
import { describeErasure } from "../erasure/erase";
import { legalHoldInWords } from "../erasure/retention-terms";
import { findHalt } from "../lookup";

/** A motion in words. One that was sound when it was signed has them for good, whatever has changed since. */
export function sentenceOf(state: StateReader, statement: MotionStatement): string {
  const nameOf = (person: string): string => personRef(state, person).name;
  switch (statement.type) {
    case "invite":
      return `Invite ${KIND_NAMES[statement.as]}${statement.groups?.length ? ` into ${statement.groups.join(", ")}` : ""}`;
    case "add-key":
      return `Let ${nameOf(statement.person)} add a key`;
    case "revoke-key": {
      const { person, enrolment } = keys.require(state, statement.key);
      return `Revoke ${nameOf(person)}'s key "${enrolment.statement.label}"`;
    }
    case "remove-person":
      return `Remove ${nameOf(statement.person)}`;
    case "set-groups":
      return `Put ${nameOf(statement.person)} in ${statement.groups.join(", ") || "no group"}`;
    case "trust-provider":
      return describeTrust(statement.trust);
    case "drop-provider":
      return `Stop trusting ${provider.get(state, ONLY)?.trust.issuer ?? "the provider"}. Everyone who joined through it loses access`;
    case "set-quorum":
      return `Set the governance quorum to ${statement.size}`;
    case "rotate-server-key":
      return `Have the server sign with the key ${statement.vkey}`;
    case "retract":
      return `Retract the halt over ${nameOfHalt(state, findHalt(state, statement.halt)).stops}: ${statement.reason}`;
    case "erase":
      return describeErasure(statement);
    case "set-retention":
      return `${statement.days === null ? "End the retention policy" : describeRetention(statement.days)}: ${statement.reason}`;
    case "place-legal-hold":
      return `Place a legal hold on ${legalHoldInWords(state, statement.scope)}: ${statement.reason}`;
    case "release-legal-hold": {
      const hold = legalHolds.get(state, statement.hold);
      return `Release the legal hold ${hold ? `on ${legalHoldInWords(state, hold.scope)}` : statement.hold}: ${statement.reason}`;
    }
    case "amend":
      if (statement.source === null) return `Remove the pack ${statement.pack}`;
      return `${statement.base === null ? "Add" : "Amend"} the pack ${statement.pack}`;
    case "waive":
      return describeWaiver(statement);
    case "permit": {
      const { role, tool, target, run, expiresAt } = statement;
      return `Permit ${target} to ${tool} for the role ${role}, in ${describeWhere({ run })}, until ${describeEnd(expiresAt)}`;
    }
    case "create-agent-key": {
      const whose = statement.owner === undefined ? "" : `, owned by ${nameOf(statement.owner)}`;
      return `Create an agent key for the role ${statement.role}${whose}`;
    }
  }
}
