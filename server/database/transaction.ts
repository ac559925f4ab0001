import { sql, type SQL } from "drizzle-orm";
import type { PgTransactionConfig } from "drizzle-orm/pg-core";
import { describeDatabaseError, isDatabaseError } from "../database-errors";
import type { Database } from "./database";

export type Rows = Database["rows"];

/** `Database.rows` inside a transaction. The two drivers give a raw query's rows in different shapes. */
export function rowsIn({ kind }: Database, transaction: Database["db"]): Rows {
  return async <Row>(query: SQL) => {
    const result = await transaction.execute(query);
    return kind === "embedded" ? (result as { rows: Row[] }).rows : [...(result as Row[])];
  };
}

/** A transaction that may take as long as it needs. Its errors quote no row. */
export async function inTransaction<T>(
  database: Database,
  config: PgTransactionConfig,
  work: (rows: Rows) => Promise<T>,
): Promise<T> {
  try {
    return await database.db.transaction(async (transaction) => {
      await transaction.execute(sql`set local statement_timeout = 0`);
      await transaction.execute(sql`set local idle_in_transaction_session_timeout = 0`);
      return work(rowsIn(database, transaction));
    }, config);
  } catch (error) {
    throw isDatabaseError(error) ? new Error(`The database failed: ${describeDatabaseError(error)}.`) : error;
  }
}
