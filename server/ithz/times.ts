import { sql } from "drizzle-orm";
import type { Database } from "../database/database";

/**
 * For each time, how many entries are older. Time never goes back in the ledger, so halving needs no index.
 * A damaged or missing row does not stop it: a bundle must still come out, for the verifier to locate the damage.
 */
export async function positionsOf(database: Database, times: readonly string[]): Promise<number[]> {
  if (times.length === 0) return [];
  const rows = await database.rows<{ low: number }>(sql`
    with recursive halving as (
      select n, time, 0::bigint as low, (select coalesce(max(seq) + 1, 0) from entries) as high
      from json_array_elements_text(${JSON.stringify(times)}::text::json) with ordinality as wanted(time, n)
      union all
      select n, time, case when older then (low + high) / 2 + 1 else low end,
        case when older then high else (low + high) / 2 end
      from halving, lateral (
        select substring(body from '"time":"([^"]*)"') < time collate "C" as older
        from entries where seq >= (low + high) / 2 order by seq limit 1
      ) as middle
      where low < high
    )
    select low from halving where low = high order by n`);
  return rows.map(({ low }) => low);
}
