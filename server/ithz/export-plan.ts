import { sql, type SQL } from "drizzle-orm";
import { isPeriod, isWhole, type Selection } from "@/lib/log/selection";
import type { Database } from "../database/database";
import type { Span } from "./entries";
import { positionsOf } from "./times";

/** A shorter stretch is carried, since the line that would stand for it saves little. */
const SHORTEST_SKIP = 32;

const only = (seq: number): Span => ({ start: seq, end: seq + 1 });

/** The stretches that a bundle must carry, in order and apart. Each query goes by an index. */
export async function spansOf(database: Database, selection: Selection, size: number): Promise<Span[]> {
  if (isWhole(selection)) return [{ start: 0, end: size }];
  const own = await (isPeriod(selection) ? ofPeriod : ofRun)(database, selection, size);
  const wanted = [only(0), ...own, ...(await governance(database, size)), only(size - 1)];
  const spans: Span[] = [];
  for (const { start, end } of wanted.filter(({ start }) => start < size).sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && start - last.end < SHORTEST_SKIP) last.end = Math.max(last.end, end);
    else spans.push({ start, end });
  }
  return spans;
}

async function each(database: Database, query: SQL): Promise<Span[]> {
  return (await database.rows<{ seq: number | string }>(query)).map(({ seq }) => only(Number(seq)));
}

/** Walks back along `govPrev`. At a damaged row it steps back by one, so that the verifier finds the damage there. */
function governance(database: Database, size: number): Promise<Span[]> {
  const named = sql`least(substring(body from '"govPrev":([0-9]{1,15})')::bigint, seq - 1)`;
  return each(
    database,
    sql`
      with recursive walk(seq, previous) as (
        select ${size}::bigint, ${size - 1}::bigint
        union all
        select found.* from walk cross join lateral (
          select seq, ${named} from entries where seq <= walk.previous order by seq desc limit 1
        ) found
      )
      select previous as seq from walk where previous >= 0`,
  );
}

/** The retention policy erases a run's text by entries of that run. */
const erasuresIn = (runs: SQL): SQL =>
  sql`select seq from entries where run in (${runs}) and body like '%"type":"blobs.erased"%'`;

async function ofRun(database: Database, { run, case: id }: Selection, size: number): Promise<Span[]> {
  const opening = await each(database, sql`select seq from entries where run = ${run} order by seq limit 1`);
  if (id === undefined) return opening.map(({ start }) => ({ start, end: size }));
  const own = sql`select seq from entries where case_id = ${id} union all ${erasuresIn(sql`${run}`)}`;
  return [...opening, ...(await each(database, own))];
}

/** With one entry on each side, the openings of its cases' runs, and whatever those cases added later. */
async function ofPeriod(database: Database, { from, to }: Selection, size: number): Promise<Span[]> {
  const [first = 0] = await positionsOf(database, from === undefined ? [] : [from]);
  const [past = size] = await positionsOf(database, to === undefined ? [] : [to]);
  // The ledger may have grown since the bundle's checkpoint.
  const [start, end] = [Math.min(first, size), Math.min(past, size)];
  const within = sql`from entries where seq >= ${start}::bigint and seq < ${end}::bigint and case_id is not null`;
  const outside = await each(
    database,
    sql`
      select opening.seq from (select distinct run ${within}) runs
        cross join lateral (select seq from entries where run = runs.run order by seq limit 1) opening
        where opening.seq < ${start}::bigint
      union all
      select seq from entries where seq > ${end}::bigint and case_id in (select case_id ${within})
      union all ${erasuresIn(sql`select run ${within}`)}`,
  );
  return [{ start: Math.max(0, start - 1), end: Math.min(size, end + 1) }, ...outside];
}
