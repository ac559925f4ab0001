import { lt } from "drizzle-orm";
import type { Database } from "../database/database";
import { commits } from "../database/schema";
import { ENTRY_TEXT } from "./entry-row";
import { LEAF, tipOf, type Head } from "./tree";

/** A record that a commit wrote, and whether it is still there. */
export type Change = [scope: string, key: string, kept: boolean];

/** What other nodes have committed since a head. */
type News = { head: Head; changes: Change[] };

/** A node that is further behind starts afresh. */
const MAX_ENTRIES = 20_000;

/** One statement, so that its parts describe one moment. */
const NEWS = `
  select
    (select ${LEAF} from entries where seq = $1::bigint - 1) as base,
    (select ${ENTRY_TEXT} from entries where seq >= $1::bigint order by seq desc limit 1) as last,
    (select string_agg(${LEAF}, '' order by seq) from entries
      where seq >= $1::bigint and seq < $1::bigint + ${MAX_ENTRIES}) as leaves,
    (select string_agg(format('[%s,%s,%s]', start, size, changed), ',' order by start) from commits
      where start >= $1::bigint and start < $1::bigint + ${MAX_ENTRIES}) as commits`;

type Row = Record<"base" | "last" | "leaves" | "commits", string | null>;

/** Nothing, if the list of changes has a gap or the ledger is not the one that `head` ends. */
export async function readNews(database: Database, head: Head): Promise<News | undefined> {
  const [row] = await database.prepared<Row>(NEWS, [String(head.tip.size)]);
  if (row?.base !== head.tip.hash) return undefined;
  if (row.last === null) return { head, changes: [] };

  const leaves = row.leaves?.match(/.{64}/g) ?? [];
  const tip = tipOf(row.last, leaves.at(-1) ?? "");
  const listed = JSON.parse(`[${row.commits ?? ""}]`) as [start: number, size: number, changes: Change[]][];
  const reached = listed.reduce((size, [start, end]) => (start === size ? end : NaN), head.tip.size);
  if (reached !== tip.size || head.tip.size + leaves.length !== tip.size) return undefined;
  const frontier = head.frontier.clone();
  for (const leaf of leaves) frontier.append(leaf);
  return { head: { tip, frontier }, changes: listed.flatMap(([, , changes]) => changes) };
}

export async function pruneNews({ db }: Database, size: number): Promise<void> {
  await db.delete(commits).where(lt(commits.start, size - MAX_ENTRIES));
}
