import { and, asc, count, desc, eq, gt, lt, lte, or } from "drizzle-orm";
import type { Status } from "@/lib/core/decision";
import type { CaseRecord } from "@/lib/state/records";
import type { Database } from "../database/database";
import { cases } from "../database/schema";

export type CaseFilter = { status?: Status; run?: string; role?: string; tool?: string; below?: number; limit: number };

const parse = (rows: { value: string }[]): CaseRecord[] => rows.map(({ value }) => JSON.parse(value) as CaseRecord);

/** Newest first. */
export async function listCases({ db }: Database, filter: CaseFilter): Promise<CaseRecord[]> {
  const conditions = (["status", "run", "role", "tool"] as const).map((column) => {
    const wanted = filter[column];
    return wanted === undefined ? undefined : eq(cases[column], wanted);
  });
  const where = and(...conditions, filter.below === undefined ? undefined : lt(cases.seq, filter.below));
  return parse(
    await db.select({ value: cases.value }).from(cases).where(where).orderBy(desc(cases.seq)).limit(filter.limit),
  );
}

/** The soonest to expire first. */
export async function listHolds(
  { db }: Database,
  page: { after?: { due: string; seq: number }; limit: number },
): Promise<{ records: CaseRecord[]; total: number }> {
  const { after, limit } = page;
  const held = eq(cases.status, "held");
  const later = after && or(gt(cases.due, after.due), and(eq(cases.due, after.due), gt(cases.seq, after.seq)));
  const rows = await db
    .select({ value: cases.value })
    .from(cases)
    .where(and(held, later))
    .orderBy(asc(cases.due), asc(cases.seq))
    .limit(limit);
  const [counted] = await db.select({ total: count() }).from(cases).where(held);
  return { records: parse(rows), total: counted?.total ?? 0 };
}

export async function dueCaseIds({ db }: Database, now: string, limit: number): Promise<string[]> {
  const rows = await db.select({ id: cases.id }).from(cases).where(lte(cases.due, now)).limit(limit);
  return rows.map(({ id }) => id);
}
