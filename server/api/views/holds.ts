import type { SQL } from "drizzle-orm";
import { awaited, routedOf } from "@/lib/authority/routing";
import type { PersonRecord } from "@/lib/schema/records/people";
import { agents } from "@/lib/schema/records/runs";
import { approversOf } from "../../broker/clearance";
import type { Context } from "../../context";
import { listCases } from "../../ithz/case-lists";
import { casesSeenBy, withIds } from "../../ithz/case-sight";

/** Which holds a person's inbox lists. Theirs are those that wait for them, and those of agents that they answer for. */
export async function holdsFor({ store, database }: Context, person: PersonRecord, onlyTheirs: boolean): Promise<SQL> {
  const seen = await store.read((state) => casesSeenBy(state, person));
  if (!onlyTheirs) return seen;
  const held = await listCases(database, { status: "held", among: seen });
  return store.read((state) => {
    agents.requireAll(state, [...new Set(held.map(({ agent }) => agent))]);
    const theirs = held.filter(
      (record) =>
        agents.require(state, record.agent).owner === person.id ||
        awaited(state, approversOf(state, record), routedOf(state, record), [person]).length > 0,
    );
    return withIds(theirs.map(({ id }) => id));
  });
}
