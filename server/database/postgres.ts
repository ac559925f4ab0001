import { sql, type SQL } from "drizzle-orm";
import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres, { type Sql } from "postgres";
import { describeDatabaseError, failedQuery } from "../database-errors";
import { TURN_LOCK, type Database } from "./database";

const TIMEOUT_SECONDS = 5;
const TURN_SECONDS = 2;
const INT8 = 20;
/** Any number that all nodes agree on. */
const MIGRATION_LOCK = 6962_8785;

const SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
const IMPLY_A_MODE = ["ssl", "sslrootcert", "sslcert", "sslkey"];

/** Where the driver would protect less than PostgreSQL's own clients do, the mode to use in place of its choice. */
function sslFor(url: string): "prefer" | "verify-full" | undefined {
  const query = new URLSearchParams(/\?([^#]*)/.exec(url)?.[1]);
  const mode = query.getAll("sslmode").at(-1) ?? (process.env.PGSSLMODE || undefined);
  if (mode === undefined)
    return process.env.PGSSL || IMPLY_A_MODE.some((name) => query.get(name)) ? undefined : "prefer";
  // The driver would take an empty or misspelt mode for a weaker one.
  if (!SSL_MODES.includes(mode)) throw new Error(`sslmode must be one of ${SSL_MODES.join(", ")}`);
  // With a client certificate and no authority, it would check nothing.
  return mode === "verify-ca" && !query.get("sslrootcert") ? "verify-full" : undefined;
}

const settingsFor = (url: string) => ({ connect_timeout: TIMEOUT_SECONDS, onnotice: false, ssl: sslFor(url) }) as const;

/** As the embedded driver reads it. */
const int8 = {
  to: INT8,
  from: [INT8],
  serialize: String,
  parse: (text: string): number | bigint => (Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text)),
};

async function prepare(url: string, migrationsFolder?: string): Promise<void> {
  const client = postgres(url, { ...settingsFor(url), max: 1 });
  try {
    // In another encoding, one character that it lacks would fail a whole group of commands.
    const encoding = String((await client`show server_encoding`)[0]?.server_encoding);
    if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}. Create one with "encoding 'UTF8'"`);
    if (!migrationsFolder) return;
    // The lock is the transaction's. A session's would outlive this client behind a pooler, and block every later start.
    await drizzle(client).transaction(
      async (transaction) => {
        await transaction.execute(sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
        // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- It uses only the dialect and session.
        await migrate(transaction, { migrationsFolder });
      },
      // Whatever the database's default, so that it sees what the lock's last holder did.
      { isolationLevel: "read committed" },
    );
  } finally {
    await client.end({ timeout: TIMEOUT_SECONDS });
  }
}

/** The turn is a transaction of its own, so a node that dies or freezes loses it. */
function takeTurn(client: Sql): Promise<() => void> {
  return new Promise((resolve, reject) => {
    const holding = client.begin(async (transaction) => {
      await transaction.unsafe(`
        set local idle_in_transaction_session_timeout = '${TURN_SECONDS}s';
        select pg_advisory_xact_lock(${TURN_LOCK})`);
      await new Promise<void>((release) => resolve(release));
    });
    holding.catch(reject);
  });
}

export async function openPostgres(url: string, migrations?: string, impatient = false): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error("DATABASE_URL must start with postgres:// or postgresql://.");
  try {
    await prepare(url, migrations);
  } catch (error) {
    // No cause is attached, as an error about the URL carries its password.
    throw new Error(`Cannot open the PostgreSQL database at DATABASE_URL: ${describeDatabaseError(error)}.`);
  }
  const client = postgres(url, {
    ...settingsFor(url),
    types: { int8 },
    // The default backs off for many seconds, and requests would wait that long to hear of an outage.
    backoff: 0.2,
    // Queries sent behind one another stall in PgBouncer, and would put a commit behind a slow search.
    max_pipeline: 1,
    queue_timeout: 2 * TIMEOUT_SECONDS,
    // Without these, a silent network holds a query for as long as TCP takes to notice.
    query_timeout: impatient ? TIMEOUT_SECONDS : 0,
    cancel_timeout: 1,
  });
  const db = drizzle(client);
  return {
    kind: "postgres",
    db,
    rows: async <T>(query: SQL) => [...(await db.execute(query))] as T[],
    prepared: <T>(statement: string, parameters: (string | null)[]) =>
      client
        .unsafe<(T & object)[]>(statement, parameters, { prepare: true })
        .catch((cause: unknown) => failedQuery(statement, parameters, cause)),
    takeTurn: () => takeTurn(client).catch((cause: unknown) => failedQuery("take a turn", [], cause)),
    close: () => client.end({ timeout: TIMEOUT_SECONDS }),
  };
}
