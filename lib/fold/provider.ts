import { claimsIn, isPlaced, nameIn, placeOf } from "@/lib/authority/provider";
import { ONLY, type State } from "@/lib/base/state";
import type { EventOf } from "@/lib/schema/event";
import { keys, people, provider, type ProviderRecord } from "@/lib/schema/records/people";
import { putPerson } from "./people";

/** New terms give nobody anything by an old token. Whoever they would place otherwise waits for a fresh one. */
export function projectTrust(state: State, trusted: ProviderRecord | undefined): void {
  if (trusted) provider.set(state, ONLY, trusted);
  else provider.remove(state, ONLY);
  for (const person of people.all(state)) {
    if (!person.vouched || person.lapsed) continue;
    const { token } = person.vouched;
    if (!trusted || (token !== undefined && !isPlaced(person, placeOf(trusted.trust, claimsIn(token)))))
      people.update(state, person.id, { lapsed: "changed" });
  }
}

export function projectVouching(state: State, event: EventOf<"person.vouched">, time: string): void {
  const { person: id, key, as: kind, groups, blobs } = event;
  const { token, enrolment: statement } = blobs;
  const { motion } = provider.require(state, ONLY);
  const earlier = people.get(state, id);
  const name = token === undefined ? (statement?.name ?? earlier?.name ?? id) : nameIn(claimsIn(token));
  const held = [...(earlier?.keys ?? [])];
  if (key !== undefined && statement) {
    keys.set(state, key, { id: key, person: id, enrolment: { statement, token }, motion, time, revoked: false });
    held.push(key);
  }
  const person = { id, name, kind, groups, time: earlier?.time ?? time, keys: held, removed: false };
  putPerson(state, { ...person, vouched: { token, motion, time } });
}
