import { sql, type SQL, type SQLWrapper } from "drizzle-orm";
import { bigint, boolean, customType, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";

// Hashed JSON is kept as canonical text: jsonb would reorder it, and refuses \u0000.
// Times are ISO 8601 text in UTC, which sorts as time does.

/** An entry's type, cut from its text. A quote inside a JSON string is escaped, so no value can pass for the key. */
export const typeOf = (body: SQLWrapper): SQL => sql`split_part(split_part(${body}, '"type":"', 2), '"', 1)`;
export const hashStartOf = (nodes: SQLWrapper): SQL => sql`substring(${nodes}, 1, 4)`;

const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/**
 * The ledger. A trigger refuses every update, delete and truncate here, in `blobs` and in `checkpoints`,
 * but for deleting a blob that a `blobs.erased` entry names.
 */
export const entries = pgTable(
  "entries",
  {
    seq: bigint({ mode: "number" }).primaryKey(),
    run: text(),
    caseId: text("case_id"),
    /** The entry's own hash, and then those of the Merkle subtrees that it completes. */
    nodes: bytes().notNull(),
    /** With `hashes`, it is a pattern that `entry_text` fills: see server/ithz/entry-row.ts. */
    body: text().notNull(),
    hashes: bytes(),
  },
  (table) => [
    index("entries_by_run").on(table.run, table.seq),
    index("entries_by_case")
      .on(table.caseId)
      .where(sql`${table.caseId} is not null`),
    // The commonest type is found sooner by walking the ledger.
    index("entries_by_type")
      .on(typeOf(table.body), table.seq)
      .where(sql`${typeOf(table.body)} <> 'case.decided'`),
    index("entries_by_hash").on(hashStartOf(table.nodes), table.seq),
  ],
);

/** A body is compressed: see server/ithz/compression.ts. */
export const blobs = pgTable(
  "blobs",
  { seq: bigint({ mode: "number" }).notNull(), name: text().notNull(), body: bytes().notNull() },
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
    tool: text().notNull(),
    status: text().notNull(),
    due: text(),
    kind: text(),
    /** What sets a case apart: its rules, groups, signers and waivers, being destructive or hidden, an open loss. Null for most. */
    marks: text().array(),
    /** The text that a search looks in, with its letter case folded. */
    words: text().notNull(),
    /** What neither its entry nor another column says: see server/ithz/case-value.ts. */
    value: text().notNull(),
    /** The agent key, by which a person's sight goes. */
    agent: text().notNull(),
    /** For a question that was answered: after how many milliseconds. */
    waited: bigint({ mode: "number" }),
  },
  (table) => [
    index("cases_by_seq").on(table.seq),
    index("cases_by_run").on(table.run, table.seq),
    index("cases_by_agent").on(table.agent, table.seq),
    index("cases_by_tool").on(table.tool, table.seq),
    // Partial, so that a case which is plainly allowed adds to none of the next three.
    index("cases_by_status")
      .on(table.status, table.seq)
      .where(sql`${table.status} <> 'allowed'`),
    index("cases_marked")
      .on(table.seq)
      .where(sql`${table.marks} is not null`),
    // Finds a rare mark, where the one above finds the newest of a common one. A pending list would stall some commits.
    index("cases_by_mark")
      .using("gin", table.marks)
      .with({ fastupdate: "off" })
      .where(sql`${table.marks} is not null`),
    index("cases_by_due")
      .on(table.due)
      .where(sql`${table.due} is not null`),
  ],
);

/**
 * Which records each recent commit changed, so that other nodes forget only those. It is unlogged:
 * a node that finds a gap here forgets everything.
 */
export const commits = pgTable("commits", {
  /** The ledger's size before and after. */
  start: bigint({ mode: "number" }).primaryKey(),
  size: bigint({ mode: "number" }).notNull(),
  changed: text().notNull(),
});

/** Sign-ins grant nothing that lasts, so they are not in the ledger. */
export const sessions = pgTable("sessions", {
  tokenHash: text("token_hash").primaryKey(),
  key: text().notNull(),
  /** The hash of the statement that opened it, which is thereby good once. */
  statement: text().notNull().unique(),
  expiresAt: text("expires_at").notNull(),
});

/** The hosted gateway's sign-ins and subscriptions, encrypted. No backup holds them. */
export const sealed = pgTable("sealed", {
  name: text().primaryKey(),
  value: text().notNull(),
  expiresAt: text("expires_at").notNull(),
});

/** The provider's word for a person is renewed too often for the ledger, which records only what it changes. No backup holds it. */
export const renewals = pgTable("renewals", {
  person: text().primaryKey(),
  /** The refresh token, sealed to the server's key. */
  token: text(),
  /** The trust under which the provider was last asked. */
  motion: text().notNull(),
  vouchedAt: text("vouched_at").notNull(),
  /** The next try, or the end of a node's claim. */
  due: text().notNull(),
});

/** How far each destination has got. Its URL and secrets stay in the host's environment. */
export const destinations = pgTable("destinations", {
  id: text().primaryKey(),
  /** Every entry before this one has been turned into messages or, in a stream, has arrived. */
  cursor: bigint({ mode: "number" }).notNull(),
  /** A node started without it, and none has followed the ledger for it since. */
  unset: boolean().notNull().default(false),
  /** It answered 410. */
  gone: boolean().notNull().default(false),
  /** Names the claim of the node that is sending. */
  lease: text(),
  /** The end of the lease, or of the pause after it. */
  freeAt: text("free_at").notNull(),
  succeededAt: text("succeeded_at"),
  failedAt: text("failed_at"),
  failure: text(),
});

/** Browsers that take pushes. A subscription is of no use without the server's key, which is not in the database. */
export const devices = pgTable("devices", {
  /** The hash of its endpoint. */
  id: text().primaryKey(),
  person: text().notNull(),
  /** The key that was signed in when it was turned on. It ends with that key. */
  key: text().notNull(),
  label: text().notNull(),
  time: text().notNull(),
  endpoint: text().notNull(),
  p256dh: text().notNull(),
  auth: text().notNull(),
  /** Why the last push failed, if it did. */
  failure: text(),
});

/** Messages that are yet to be delivered. */
export const outbox = pgTable(
  "outbox",
  {
    destination: text().notNull(),
    id: text().notNull(),
    time: text().notNull(),
    body: text().notNull(),
    attempts: integer().notNull().default(0),
    due: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.destination, table.id] }),
    index("outbox_by_due").on(table.destination, table.due, table.id),
  ],
);
