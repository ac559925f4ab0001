import { sql } from "drizzle-orm";
import type { Entry } from "@/lib/log/entry";
import { leafHash } from "@/lib/log/merkle";
import type { Database } from "../database/database";
import { typeOf } from "../database/schema";
import type { Span } from "./entries";
import { ENTRY } from "./entry-row";

/** The last entry of a run, erasures aside, or a halt that belongs to no run. */
export type LastEntry = { seq: number; time: string; hash: string; run?: string; halt?: string };

/** Those in the span that still have a blob, of a name other than these. Oldest first. */
export async function lastEntriesIn(database: Database, { start, end }: Span, ignored: string[]): Promise<LastEntry[]> {
  const within = sql`seq >= ${start}::bigint and seq < ${end}::bigint`;
  const type = typeOf(sql`e.body`);
  // Subqueries with a limit, since the planner may turn `exists` into a scan of the whole table.
  const hasBlob = sql`(select 1 from blobs b where b.seq = e.seq and b.name not in ${ignored} limit 1) is not null`;
  const rows = await database.rows<{ body: string }>(sql`
    select (select ${ENTRY} from entries where seq = found.seq) as body from (
      select seq from (
        select run, max(seq) as seq from entries e
        where ${within} and run is not null and ${type} <> 'blobs.erased' group by run
      ) latest
      where (
        select e.seq from entries e where e.run = latest.run and ${type} <> 'blobs.erased' order by e.run desc, e.seq desc limit 1
      ) = latest.seq and (select 1 from entries e where e.run = latest.run and ${hasBlob} limit 1) is not null
      union all
      select seq from entries e where ${within} and run is null and ${type} = 'halt.issued' and ${hasBlob}
    ) found order by seq`);
  return rows.map(({ body }) => {
    const { seq, time, run, halt } = JSON.parse(body) as Entry & { halt?: string };
    return { seq, time, run, halt, hash: leafHash(body) };
  });
}
