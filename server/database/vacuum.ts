import { sql, type SQL } from "drizzle-orm";
import type { Database } from "./database";
import { ALL_TABLES, type TableRow } from "./tables";

/** A round is due after this many entries. */
const ROUND_ENTRIES = 2000;
/** Statistics come from 300 rows for each of these. The default of 100 would hold the gate ten times as long. */
const STATISTICS_TARGET = 10;

/**
 * Stands in for autovacuum, which PGlite lacks. Nothing else runs during a statement, so rounds are frequent,
 * which leaves each few pages to visit, and a step is one table.
 */
export class Vacuum {
  private lastRound?: number;
  private analysedAt = 0;
  private steps: SQL[] = [];

  constructor(private readonly database: Database) {}

  /** `size` is the ledger's. False means that nothing was due. */
  async step(size: number): Promise<boolean> {
    this.lastRound ??= await this.sizeAtLastRound();
    if (this.steps.length === 0 && size - this.lastRound >= ROUND_ENTRIES) await this.plan(size);
    const statement = this.steps.shift();
    if (statement) await this.database.rows(statement);
    return statement !== undefined;
  }

  private async plan(size: number): Promise<void> {
    const tables = (await this.database.rows<TableRow>(ALL_TABLES)).map(({ name }) => sql.identifier(name));
    this.lastRound = size;
    this.steps = tables.map((table) => sql`vacuum (truncate false) ${table}`);
    if (size < 2 * this.analysedAt) return;
    this.analysedAt = size;
    await this.database.rows(sql.raw(`set default_statistics_target = ${STATISTICS_TARGET}`));
    this.steps.push(...tables.map((table) => sql`analyze ${table}`));
  }

  /** A vacuum leaves its count of rows in the catalogue, so short runs of the server add up. */
  private async sizeAtLastRound(): Promise<number> {
    const [row] = await this.database.rows<{ size: number }>(
      sql`select greatest(reltuples, 0)::bigint as size from pg_class where oid = 'entries'::regclass`,
    );
    return row?.size ?? 0;
  }
}
