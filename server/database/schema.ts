import { sql } from "drizzle-orm";
import { bigint, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";

// Hashed JSON is kept as canonical text: jsonb would reorder it, and refuses \u0000.
// Times are ISO 8601 text in UTC, which sorts as time does.

/** The ledger. A trigger refuses every update, delete and truncate here, in `blobs` and in `checkpoints`. */
export const entries = pgTable(
  "entries",
  {
    seq: bigint({ mode: "number" }).primaryKey(),
    run: text(),
    caseId: text("case_id"),
    /** In hex, the entry's own hash and then those of the Merkle subtrees that it completes. */
    nodes: text().notNull(),
    body: text().notNull(),
  },
  (table) => [index("entries_by_run").on(table.run, table.seq), index("entries_by_case").on(table.caseId)],
);

export const blobs = pgTable(
  "blobs",
  { seq: bigint({ mode: "number" }).notNull(), name: text().notNull(), body: text().notNull() },
  (table) => [primaryKey({ columns: [table.seq, table.name] })],
);

export const checkpoints = pgTable("checkpoints", {
  size: bigint({ mode: "number" }).primaryKey(),
  root: text().notNull(),
  time: text().notNull(),
  note: text().notNull(),
});

/** Every projection but the cases. */
export const records = pgTable(
  "records",
  {
    scope: text().notNull(),
    /** The key as JSON, or its hash when it is too long to index. */
    id: text().notNull(),
    /** The key as JSON, when `id` is a hash. */
    key: text(),
    value: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.scope, table.id] })],
);

/** The projection of cases, with the columns that lists go by. */
export const cases = pgTable(
  "cases",
  {
    id: text().primaryKey(),
    seq: bigint({ mode: "number" }).notNull(),
    run: text().notNull(),
    role: text().notNull(),
    status: text().notNull(),
    due: text(),
    value: text().notNull(),
  },
  (table) => [
    index("cases_by_seq").on(table.seq),
    index("cases_by_run").on(table.run, table.seq),
    index("cases_by_status").on(table.status, table.seq),
    index("cases_by_due")
      .on(table.due)
      .where(sql`${table.due} is not null`),
  ],
);

/** Sign-ins grant nothing that lasts, so they are not in the ledger. */
export const sessions = pgTable("sessions", {
  tokenHash: text("token_hash").primaryKey(),
  key: text().notNull(),
  /** The hash of the statement that opened it, which is thereby good once. */
  statement: text().notNull().unique(),
  expiresAt: text("expires_at").notNull(),
});
