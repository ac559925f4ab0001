import { and, desc, eq, inArray, like, lt, lte, or, sql, type SQL } from "drizzle-orm";
import type { Blob, Entry } from "@/lib/log/entry";
import { CALL, partsOf } from "@/lib/schema/call";
import type { Decision } from "@/lib/schema/decision";
import type { Evidence } from "@/lib/schema/evidence";
import type { Database } from "../database/database";
import { blobs, entries } from "../database/schema";
import { textOf } from "./compression";
import { ofCases } from "./entries";
import { ENTRY } from "./entry-row";

// What the court asks of the ledger about a case's past.

/** A case that carries more than this, such as whole files, is not read again as a precedent. */
const LARGEST_PRECEDENT_BYTES = 256 * 1024;

/** Canonical text has one spelling of each field, and a quote inside a value is escaped. */
const has = (field: string, value: string | number): SQL => like(entries.body, `%"${field}":${JSON.stringify(value)}%`);

const KINDS = {
  told: or(has("type", "run.opened"), has("tier", 2)),
  read: or(has("tier", 6), has("type", "capability.completed"), has("type", "capability.failed")),
};

/** A run's last instructions or readings before an entry, oldest first. */
export async function lastOfRun(
  { db }: Database,
  {
    run,
    below,
    kind,
    among,
    limit,
  }: { run: string; below: number; among?: SQL; kind: keyof typeof KINDS; limit: number },
): Promise<Entry[]> {
  const rows = await db
    .select({ body: ENTRY })
    .from(entries)
    .where(and(eq(entries.run, run), lt(entries.seq, below), KINDS[kind], ofCases(among)))
    .orderBy(desc(entries.seq))
    .limit(limit);
  return rows.map(({ body }) => JSON.parse(body) as Entry).reverse();
}

export type Judged = { evidence?: Evidence; decision?: Decision };

/** By the entry that decided each case. */
export async function readJudged({ db }: Database, seqs: number[]): Promise<Map<number, Judged>> {
  const rows = await db
    .select()
    .from(blobs)
    .where(
      and(
        inArray(blobs.seq, seqs),
        inArray(blobs.name, [CALL, "evidence", "decision"]),
        lte(sql`octet_length(${blobs.body})`, LARGEST_PRECEDENT_BYTES),
      ),
    );
  const judged = new Map<number, Judged>();
  for (const { seq, name, body } of rows) {
    const text = textOf(body);
    if (text.length > LARGEST_PRECEDENT_BYTES) continue;
    judged.set(seq, { ...judged.get(seq), ...partsOf({ [name]: (JSON.parse(text) as Blob).value }) });
  }
  return judged;
}
