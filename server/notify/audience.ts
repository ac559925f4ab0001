import { awaited, isInAny, ownerOf, routedOf, type Someone } from "@/lib/authority/routing";
import { seesCase, seesHalt } from "@/lib/authority/sight";
import type { StateReader } from "@/lib/base/state";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { halts, type HaltRecord } from "@/lib/schema/records/governance";
import type { PersonRecord } from "@/lib/schema/records/people";
import { approversOf } from "../broker/clearance";
import type { Destination } from "../settings/destinations";
import { haltedAgent, isAboutCase, type Message } from "./message";

// Whom a message is for. It is asked when a message is made, and again when it is sent.

const waitedFor = (state: StateReader, record: CaseRecord): PersonRecord[] =>
  awaited(state, approversOf(state, record), routedOf(state, record));

function haltedOwner(state: StateReader, halt: HaltRecord): PersonRecord[] {
  const agent = haltedAgent(state, halt)?.agent;
  const owner = agent === undefined ? undefined : ownerOf(state, agent);
  return owner ? [owner] : [];
}

/** Those whom a hold waits for, and the owner of the agent that is held or halted. */
export function peopleFor(state: StateReader, message: Message): Set<string> {
  if (isAboutCase(message)) {
    const record = cases.require(state, message.data.id);
    // Only those who can answer are reminded.
    const owner = message.type === "case.reminded" ? undefined : ownerOf(state, record.agent);
    const all = [...waitedFor(state, record), ...(owner ? [owner] : [])];
    return new Set(all.filter((person) => seesCase(state, person, record)).map(({ id }) => id));
  }
  if (message.type !== "halt.issued") return new Set();
  const halt = halts.require(state, message.data.id);
  const [owner] = haltedOwner(state, halt);
  return new Set(owner && owner.id !== halt.by && seesHalt(state, owner, halt) ? [owner.id] : []);
}

function isSeenByApprover(state: StateReader, groups: string[], message: Message): boolean {
  const reader: Someone = { id: "", kind: "approver", groups };
  if (isAboutCase(message)) return seesCase(state, reader, cases.require(state, message.data.id));
  return message.type !== "halt.issued" || seesHalt(state, reader, halts.require(state, message.data.id));
}

/** A destination is told what an approver would see: one in its group alone, or one in no group. */
export function isFor(state: StateReader, destination: Destination, message: Message): boolean {
  if (destination.kind !== "slack" || !destination.groups) return isSeenByApprover(state, [], message);
  const concerned = isAboutCase(message)
    ? waitedFor(state, cases.require(state, message.data.id))
    : message.type === "halt.issued"
      ? haltedOwner(state, halts.require(state, message.data.id))
      : [];
  return destination.groups.some(
    (group) => concerned.some((person) => isInAny(person, [group])) && isSeenByApprover(state, [group], message),
  );
}
