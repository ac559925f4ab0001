import { sql, type SQL } from "drizzle-orm";
import type { PgTransactionConfig } from "drizzle-orm/pg-core";
import { describeDatabaseError, type Database } from "../../database/database";
import { isDatabaseError } from "../../log";

export type Rows = <T>(query: SQL) => Promise<T[]>;

/** A transaction that may take as long as it needs. Its errors quote no row. */
export async function inTransaction<T>(
  { db, kind }: Database,
  config: PgTransactionConfig,
  work: (rows: Rows) => Promise<T>,
): Promise<T> {
  try {
    return await db.transaction(async (transaction) => {
      await transaction.execute(sql`set local statement_timeout = 0`);
      await transaction.execute(sql`set local idle_in_transaction_session_timeout = 0`);
      return work(async <Row>(query: SQL) => {
        const result = await transaction.execute(query);
        return kind === "embedded" ? (result as { rows: Row[] }).rows : (result as Row[]);
      });
    }, config);
  } catch (error) {
    throw isDatabaseError(error) ? new Error(`The database failed: ${describeDatabaseError(error)}.`) : error;
  }
}
