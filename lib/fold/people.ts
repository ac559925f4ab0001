import type { State } from "@/lib/base/state";
import { people, type PersonRecord } from "@/lib/schema/records/people";

/** Stores a person, and marks everyone who comes to share a name by that. */
export function putPerson(state: State, person: PersonRecord): void {
  const earlier = people.get(state, person.id);
  const keepsName = earlier?.name === person.name;
  people.set(state, person.id, { ...person, ...(keepsName && earlier.namesake && { namesake: true }) });
  const alike = keepsName ? [] : people.all(state).filter(({ name }) => name === person.name);
  if (alike.length > 1) for (const { id } of alike) people.update(state, id, { namesake: true });
}
