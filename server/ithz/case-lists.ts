import { and, count, desc, eq, lt, lte, sql, type SQL } from "drizzle-orm";
import type { Status } from "@/lib/schema/decision";
import type { CaseRecord } from "@/lib/schema/records/cases";
import type { Database } from "../database/database";
import { cases } from "../database/schema";
import { MARKS } from "./case-row";
import { CASE, caseIn } from "./case-value";

type Filter = {
  status?: Status;
  run?: string;
  role?: string;
  tool?: string;
  among?: SQL;
  below?: number;
  limit?: number;
};

const parse = (rows: { value: string }[]): CaseRecord[] => rows.map(({ value }) => caseIn(value));

/** Newest first. */
export async function listCases({ db }: Database, filter: Filter): Promise<CaseRecord[]> {
  const conditions = (["status", "run", "role", "tool"] as const).map((column) => {
    const wanted = filter[column];
    return wanted === undefined ? undefined : eq(cases[column], wanted);
  });
  const where = and(...conditions, filter.among, filter.below === undefined ? undefined : lt(cases.seq, filter.below));
  const query = db.select({ value: CASE }).from(cases).where(where).orderBy(desc(cases.seq));
  return parse(await (filter.limit === undefined ? query : query.limit(filter.limit)));
}

/** How many of one key's holds come before the other keys have had their turn. */
const HOLDS_IN_A_ROUND = 10;

type HoldPosition = { round: number; due: string; seq: number };

/** In rounds, so that one key cannot bury the others. Within a round, the soonest to expire first. */
export async function listHolds(
  { db }: Database,
  { seen, after, limit }: { seen: SQL; after?: HoldPosition; limit: number },
): Promise<{ holds: { record: CaseRecord; round: number }[]; total: number }> {
  const held = and(eq(cases.status, "held"), seen);
  const place = sql`row_number() over (partition by ${cases.agent} order by ${cases.due}, ${cases.seq})`;
  const round = sql<number>`((${place} - 1) / ${HOLDS_IN_A_ROUND})::int`.as("round");
  const ranked = db
    .select({ round, due: cases.due, seq: cases.seq, value: CASE.as("value") })
    .from(cases)
    .where(held)
    .as("ranked");
  const position = sql`${ranked.round}, ${ranked.due}, ${ranked.seq}`;
  const rows = await db
    .select()
    .from(ranked)
    .where(after && sql`(${position}) > (${after.round}::bigint, ${after.due}, ${after.seq})`)
    .orderBy(position)
    .limit(limit);
  const [counted] = await db.select({ total: count() }).from(cases).where(held);
  const holds = rows.map(({ value, round }) => ({ record: caseIn(value), round }));
  return { holds, total: counted?.total ?? 0 };
}

/** Cases with a loss that nobody has undone or dismissed, however old. Newest first. */
export async function listCasesWithLosses({ db }: Database, seen: SQL, limit: number): Promise<CaseRecord[]> {
  const marked = sql`${seen} and ${cases.marks} is not null and ${cases.marks} && array[${MARKS.loss}::text]`;
  return parse(await db.select({ value: CASE }).from(cases).where(marked).orderBy(desc(cases.seq)).limit(limit));
}

export async function caseIdsFrom({ db }: Database, seen: SQL, prefix: string, limit: number): Promise<string[]> {
  const begins = sql`${seen} and starts_with(${cases.id}, ${prefix})`;
  const rows = await db.select({ id: cases.id }).from(cases).where(begins).orderBy(cases.id).limit(limit);
  return rows.map(({ id }) => id);
}

export async function heldCaseIds({ db }: Database): Promise<string[]> {
  const rows = await db.select({ id: cases.id }).from(cases).where(eq(cases.status, "held"));
  return rows.map(({ id }) => id);
}

/** Cases under way that have a signature or a waiver. */
export async function signedOpenCaseIds({ db }: Database): Promise<string[]> {
  const isSigned = sql`starts_with(mark, ${MARKS.signer("")}) or starts_with(mark, ${MARKS.waiver("")})`;
  const where = sql`${cases.due} is not null and exists (select from unnest(${cases.marks}) as mark where ${isSigned})`;
  return (await db.select({ id: cases.id }).from(cases).where(where)).map(({ id }) => id);
}

export async function dueCaseIds({ db }: Database, now: string, limit: number): Promise<string[]> {
  const rows = await db.select({ id: cases.id }).from(cases).where(lte(cases.due, now)).orderBy(cases.due).limit(limit);
  return rows.map(({ id }) => id);
}
