import { sql, type SQL } from "drizzle-orm";
import type { PgTransactionConfig } from "drizzle-orm/pg-core";
import { describeDatabaseError, isDatabaseError } from "../database-errors";
import type { Database } from "./database";

export type Rows = Database["rows"];

/** The database as a transaction sees it, so that the store's own code can run inside one. */
export function insideOf(database: Database, db: Database["db"]): Database {
  // The two drivers give a raw query's rows in different shapes.
  const rows = async <Row>(query: SQL): Promise<Row[]> => {
    const result = await db.execute(query);
    return database.kind === "embedded" ? (result as { rows: Row[] }).rows : [...(result as Row[])];
  };
  // Not prepared, since a kept plan would be that of tables which the transaction hides or alters.
  const prepared: Database["prepared"] = (statement, parameters) => {
    const parts = statement.split(/\$(\d+)/);
    return rows(sql.join(parts.map((part, n) => (n % 2 ? sql`${parameters[Number(part) - 1]}` : sql.raw(part)))));
  };
  // No turn is taken: a node that waits for one of the transaction's locks may hold the turn.
  const takeTurn: Database["takeTurn"] = () => Promise.resolve(() => undefined);
  return { ...database, db, rows, prepared, takeTurn };
}

/** A transaction that may take as long as it needs. Its errors quote no row. */
export async function inTransaction<T>(
  database: Database,
  config: PgTransactionConfig,
  work: (rows: Rows, inside: Database) => Promise<T>,
): Promise<T> {
  try {
    return await database.db.transaction(async (transaction) => {
      await transaction.execute(sql`set local statement_timeout = 0`);
      await transaction.execute(sql`set local idle_in_transaction_session_timeout = 0`);
      const inside = insideOf(database, transaction);
      return work((query) => inside.rows(query), inside);
    }, config);
  } catch (error) {
    throw isDatabaseError(error) ? new Error(`The database failed: ${describeDatabaseError(error)}.`) : error;
  }
}
