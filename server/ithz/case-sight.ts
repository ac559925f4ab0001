import { sql, type SQL } from "drizzle-orm";
import { isScoped, type Someone } from "@/lib/authority/routing";
import { seesAgent, seesEverything } from "@/lib/authority/sight";
import type { StateReader } from "@/lib/base/state";
import { agents } from "@/lib/schema/records/runs";
import { MARKS } from "./case-row";

// Conditions on the table `cases`, for a query that calls it by that name.

/** Neither an id nor a group's name holds a comma. */
const listOf = (names: readonly string[]): SQL => sql`string_to_array(${names.join(",")}::text, ',')`;

export const ofAgents = (ids: readonly string[]): SQL => sql`cases.agent = any(${listOf(ids)})`;

/** A pack sent it to one of these groups, to be signed or seen. */
export const sentTo = (groups: readonly string[]): SQL =>
  sql`(cases.marks is not null and cases.marks && ${listOf(groups.map(MARKS.group))})`;

/**
 * The name of the case's project as JSON text, or null. It is read from the run, so that erasing the run's opening
 * takes it too. A record is not parsed, since PostgreSQL refuses a document that holds a NUL.
 */
export const PROJECT_AS_JSON: SQL = sql`(
  select '"' || substring(substring(records.value from ${String.raw`"cwd":"((?:[^"\\]|\\.)*)"`}::text) from '([^/]+)/*$') || '"'
  from records where records.scope = '"run"' and records.id = '"' || cases.run || '"'
)`;

/** What `seesCase` says, as a condition. */
export function casesSeenBy(state: StateReader, person: Someone): SQL {
  if (seesEverything(state, person)) return sql`true`;
  const all = agents.all(state);
  const own = ofAgents(all.filter(({ owner, shared }) => owner === person.id && !shared).map(({ id }) => id));
  if (person.kind === "member") return own;
  const isOpen = sql`not coalesce(${MARKS.hidden}::text = any(cases.marks), false)`;
  if (!isScoped(person)) return sql`(${own} or ${isOpen})`;
  const sent = sentTo(person.groups ?? []);
  const team = ofAgents(all.filter(({ id }) => seesAgent(state, person, id)).map(({ id }) => id));
  return sql`(${own} or ${sent} or (${isOpen} and (${team} or cases.run in (select run from cases where ${sent}))))`;
}
