import { sql, type SQL } from "drizzle-orm";
import { isScoped, ownerOf, type Someone } from "@/lib/authority/routing";
import { seesAgent, seesEverything, type CaseInSight } from "@/lib/authority/sight";
import type { StateReader } from "@/lib/base/state";
import { agents } from "@/lib/schema/records/runs";
import { audienceOf } from "@/lib/schema/routing";
import { MARKS } from "./case-row";

// Conditions on the table `cases`, for a query that calls it by that name.

/** Neither an id nor a group's name holds a comma. */
const listOf = (names: readonly string[]): SQL => sql`string_to_array(${names.join(",")}::text, ',')`;

const IS_OPEN = sql`not coalesce(${MARKS.hidden}::text = any(cases.marks), false)`;

export const ofAgents = (ids: readonly string[]): SQL => sql`cases.agent = any(${listOf(ids)})`;

export const withIds = (ids: readonly string[]): SQL => sql`cases.id = any(${listOf(ids)})`;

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

/**
 * The cases that a hearing may quote, since whoever sees the one that it is about sees them too: those of the same
 * owner, or of shared keys, that were sent to all of its groups. One that is hidden serves only another that is.
 */
export function precedentsFor(state: StateReader, record: CaseInSight): { inRun: SQL; elsewhere: SQL } {
  const audience = audienceOf(record);
  const isSentAlike = audience.length > 0 ? sql`cases.marks @> ${listOf(audience.map(MARKS.group))}` : sql`true`;
  const inRun = record.seenBy ? sql`(${IS_OPEN} or ${isSentAlike})` : IS_OPEN;
  const owner = ownerOf(state, record.agent)?.id;
  const alike = agents.all(state).filter((key) => (key.shared ? undefined : key.owner) === owner);
  const isOwners = ofAgents(alike.map(({ id }) => id));
  return { inRun, elsewhere: sql`${inRun} and (cases.run = ${record.run} or (${isOwners} and ${isSentAlike}))` };
}

/** What `seesCase` says, as a condition. */
export function casesSeenBy(state: StateReader, person: Someone): SQL {
  if (seesEverything(state, person)) return sql`true`;
  const all = agents.all(state);
  const own = ofAgents(all.filter(({ owner, shared }) => owner === person.id && !shared).map(({ id }) => id));
  if (person.kind === "member") return own;
  if (!isScoped(person)) return sql`(${own} or ${IS_OPEN})`;
  const sent = sentTo(person.groups ?? []);
  const team = ofAgents(all.filter(({ id }) => seesAgent(state, person, id)).map(({ id }) => id));
  return sql`(${own} or ${sent} or (${IS_OPEN} and (${team} or cases.run in (select run from cases where ${sent}))))`;
}
