import type { SQL } from "drizzle-orm";
import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

/** An advisory lock by which nodes that write at once take turns. Safety never rests on it. */
export const TURN_LOCK = 6962_0001;

export interface Database {
  kind: "embedded" | "postgres";
  db: PgDatabase<PgQueryResultHKT>;
  /** Runs a raw query. On both drivers an int8 is a number (a bigint past 2^53) and a timestamp is text. */
  rows<T>(query: SQL): Promise<T[]>;
  /** The same for the few fixed statements on the gate's path, which PostgreSQL then plans once. */
  prepared<T>(statement: string, parameters: (string | null)[]): Promise<T[]>;
  /** Waits in line for `TURN_LOCK`. The function that it gives lets go. */
  takeTurn(): Promise<() => void>;
  close(): Promise<void>;
}
