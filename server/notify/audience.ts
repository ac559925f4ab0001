import { awaited, isInAny, ownerOf, routedOf, type Someone } from "@/lib/authority/routing";
import { seesCase, seesHalt } from "@/lib/authority/sight";
import type { StateReader } from "@/lib/base/state";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { halts } from "@/lib/schema/records/governance";
import type { PersonRecord } from "@/lib/schema/records/people";
import { approversOf } from "../broker/clearance";
import type { Destination } from "../settings/destinations";
import { haltedAgent, isAboutCase, type Message } from "./message";

// Whom a message is for. It is asked when a message is made, and again when it is sent.

const waitedFor = (state: StateReader, record: CaseRecord): PersonRecord[] =>
  awaited(state, approversOf(state, record), routedOf(state, record));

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
  const agent = haltedAgent(state, halt)?.agent;
  const owner = agent === undefined ? undefined : ownerOf(state, agent);
  return new Set(owner && owner.id !== halt.by && seesHalt(state, owner, halt) ? [owner.id] : []);
}

/** A group's channel sees what an approver in that group alone would. Every other destination gets everything. */
export function isFor(state: StateReader, destination: Destination, message: Message): boolean {
  if (destination.kind !== "slack" || !destination.groups) return true;
  return destination.groups.some((group) => {
    const reader: Someone = { id: "", kind: "approver", groups: [group] };
    if (isAboutCase(message)) {
      const record = cases.require(state, message.data.id);
      return seesCase(state, reader, record) && waitedFor(state, record).some((person) => isInAny(person, [group]));
    }
    if (message.type !== "halt.issued") return false;
    const halt = halts.require(state, message.data.id);
    const agent = haltedAgent(state, halt)?.agent;
    const owner = agent === undefined ? undefined : ownerOf(state, agent);
    return owner !== undefined && isInAny(owner, [group]) && seesHalt(state, reader, halt);
  });
}
