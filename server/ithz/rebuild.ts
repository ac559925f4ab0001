import { sql } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import type { TreeHead } from "@/lib/log/checkpoint";
import type { Database } from "../database/database";
import { insideOf } from "../database/transaction";
import { findDrift, mend, PROJECTIONS, type Drift } from "./drift";
import { Refold } from "./refold";
import { Store } from "./store";

const LISTED = 1000;

type RebuildOptions = {
  /** Only report. */
  check: boolean;
  /** A checkpoint from outside the database, which the ledger must extend. */
  seen: TreeHead;
  now?: () => string;
};

/** `drift` lists the first of the `drifted` rows. */
export type Rebuilt = { entries: number; erased: number; drifted: number; drift: Drift[]; mended: boolean };

/**
 * Remakes every projection from the ledger, and compares it with what is stored. It is one transaction, so an
 * interruption changes nothing, and it refuses a ledger whose chain or blobs are damaged. Servers may go on running.
 *
 * @example
 * const { drift } = await rebuild(database, { check: true, seen: await identity.lastCheckpoint() });
 */
export function rebuild(database: Database, options: RebuildOptions): Promise<Rebuilt> {
  // A check needs one snapshot. A mend must see what was appended until it took the lock.
  const isolationLevel = options.check ? "repeatable read" : "read committed";
  return database.db.transaction((db) => rebuildIn(insideOf(database, db), options), { isolationLevel });
}

async function rebuildIn(database: Database, options: RebuildOptions): Promise<Rebuilt> {
  const { check, seen, now = () => new Date().toISOString() } = options;
  const [home] = await database.rows<{ schema: string }>(sql`select current_schema()::text as schema`);
  const schema = home?.schema ?? "public";
  // A temporary table hides the real one of its name, so the store's own code reads and writes the copies.
  for (const { table } of PROJECTIONS) {
    const real = sql`${sql.identifier(schema)}.${sql.identifier(table)}`;
    await database.rows(sql`create temporary table ${sql.identifier(table)} (like ${real} including all)`);
  }

  const refold = new Refold(database, seen);
  await refold.catchUp();
  if (!check) {
    await database.rows(sql`lock table entries in exclusive mode`);
    await refold.catchUp();
  }
  if (refold.size === 0) throw new Refusal("not_found", "The database holds no ledger.");

  const drift: Drift[] = [];
  let drifted = 0;
  for (const projection of PROJECTIONS) {
    for await (const found of findDrift(database, schema, projection)) {
      drifted += found.length;
      drift.push(...found.slice(0, LISTED - drift.length));
      if (!check) await mend(database, schema, projection, found);
    }
    await database.rows(sql`drop table pg_temp.${sql.identifier(projection.table)}`);
  }

  const mended = !check && drifted > 0;
  if (mended) {
    const store = await Store.open(database, seen, now);
    await store.write((tx) => tx.append({ type: "projections.rebuilt", mended: drifted }));
  }
  return { entries: refold.size, erased: refold.erased, drifted, drift, mended };
}
