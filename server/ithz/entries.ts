import { and, desc, eq, gt, gte, like, lt, sql, type SQL } from "drizzle-orm";
import type { EntryView } from "@/lib/client/views/ledger";
import type { Entry } from "@/lib/log/entry";
import { leafHash } from "@/lib/log/merkle";
import type { Database } from "../database/database";
import { entries, hashStartOf, typeOf } from "../database/schema";
import { ENTRY } from "./entry-row";
import { LEAF } from "./tree";

type EntryFilter = {
  run?: string;
  case?: string;
  type?: string;
  hash?: string;
  below?: number;
  limit: number;
  seen?: SQL;
};

/** An entry of a case counts only if that case passes the condition. For `exists`, the planner would read every case. */
export const ofCases = (seen?: SQL): SQL | undefined =>
  seen && sql`(entries.case_id is null or (select ${seen} from cases where cases.id = entries.case_id))`;

/** Newest first. */
export async function listEntries({ db }: Database, filter: EntryFilter): Promise<EntryView[]> {
  const conditions = [
    filter.run === undefined ? undefined : eq(entries.run, filter.run),
    filter.case === undefined ? undefined : eq(entries.caseId, filter.case),
    filter.type === undefined ? undefined : eq(typeOf(entries.body), filter.type),
    filter.hash === undefined
      ? undefined
      : eq(hashStartOf(entries.nodes), sql`decode(${filter.hash.slice(0, 8)}, 'hex')`),
    filter.hash === undefined ? undefined : like(sql.raw(LEAF), `${filter.hash}%`),
    filter.below === undefined ? undefined : lt(entries.seq, filter.below),
    ofCases(filter.seen),
  ];
  const rows = await db
    .select({ body: ENTRY })
    .from(entries)
    .where(and(...conditions))
    .orderBy(desc(entries.seq))
    .limit(filter.limit);
  return rows.map(({ body }) => ({ hash: leafHash(body), entry: JSON.parse(body) as Entry }));
}

export async function findEntry(database: Database, seq: number): Promise<EntryView | undefined> {
  const [found] = await listEntries(database, { below: seq + 1, limit: 1 });
  return found?.entry.seq === seq ? found : undefined;
}

/** The entries from `start` up to, but without, `end`. */
export type Span = { start: number; end: number };

/** As they are stored, oldest first. */
export function readSpan({ db }: Database, { start, end }: Span): Promise<{ seq: number; body: string }[]> {
  return db
    .select({ seq: entries.seq, body: ENTRY })
    .from(entries)
    .where(and(gte(entries.seq, start), lt(entries.seq, end)))
    .orderBy(entries.seq);
}

/** The runs and cases that these entries are about. Both are null for an entry of governance. */
export function subjectsIn(
  { db }: Database,
  { start, end }: Span,
): Promise<{ run: string | null; case: string | null }[]> {
  return db
    .selectDistinct({ run: entries.run, case: entries.caseId })
    .from(entries)
    .where(and(gte(entries.seq, start), lt(entries.seq, end)));
}

/** Oldest first. */
export async function listRunEntries(
  { db }: Database,
  { run, type, after, limit, seen }: { run: string; seen?: SQL; type?: string; after: number; limit: number },
): Promise<Entry[]> {
  const rows = await db
    .select({ body: ENTRY })
    .from(entries)
    .where(
      and(
        eq(entries.run, run),
        gt(entries.seq, after),
        ofCases(seen),
        type === undefined ? undefined : eq(typeOf(entries.body), type),
      ),
    )
    .orderBy(entries.seq)
    .limit(limit);
  return rows.map(({ body }) => JSON.parse(body) as Entry);
}
