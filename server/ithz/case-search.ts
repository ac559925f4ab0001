import { and, sql, type SQL } from "drizzle-orm";
import type { Bar } from "@/lib/client/views/cases";
import { SEARCHED_CASES } from "@/lib/base/limits";
import { NO_PROJECT, type CaseFilter } from "@/lib/client/routes/search-filter";
import type { CaseRecord } from "@/lib/schema/records/cases";
import type { Database } from "../database/database";
import { fold, markedWith, MARKS, NO_CALL } from "./case-row";
import { ofAgents, PROJECT_AS_JSON, sentTo } from "./case-sight";
import { CASE, caseIn } from "./case-value";
import { positionsOf } from "./times";

export type Search = CaseFilter & {
  /** The cases that the reader sees. No other is walked, so none shows in a cursor or an estimate. */
  seen: SQL;
  /** The waivers that the filter's signer is behind. */
  waivers: string[];
  /** The agent keys of the filter's owner, and those of its group's people. */
  ownersAgents?: string[];
  groupsAgents?: string[];
};

const LEAST_SAMPLE = 20;
const REVOKED = markedWith(MARKS.state("revoked"));

/** One index is walked, the narrowest that the search allows, and the cases on it are tested for the rest. */
function planOf(search: Search): { walked: SQL; wanted: SQL } {
  const { status, state, rule, signer, destructive, capability, owner, group, project, figure, held } = search;
  const is = (column: string, value?: string): SQL | undefined =>
    value === undefined ? undefined : sql`${sql.identifier(column)} = ${value}`;
  const ended = markedWith(MARKS.state("revoked"), MARKS.state("closed"));
  const isMarked = state === "revoked" || state === "closed";
  const text = search.text?.trim();
  const folded = text && fold(text);

  const indexed = [
    is("id", search.case),
    is("run", search.run),
    capability === "live" ? sql`due is not null` : undefined,
    status === "allowed" ? undefined : is("status", status),
    isMarked ? markedWith(MARKS.state(state)) : state === "allowed" ? undefined : is("status", state),
    held ? markedWith(MARKS.held(held)) : undefined,
    figure && figure !== "calls" ? markedWith(MARKS.figure(figure)) : undefined,
    rule ? markedWith(MARKS.rule(rule)) : undefined,
    signer ? markedWith(MARKS.signer(signer), ...search.waivers.map(MARKS.waiver)) : undefined,
    destructive && markedWith(MARKS.destructive),
    is("agent", search.agent),
    owner ? ofAgents(search.ownersAgents ?? []) : undefined,
    is("tool", search.tool),
  ].filter((condition) => condition !== undefined);
  const wanted = and(
    ...indexed.slice(1),
    is("status", status),
    state && !isMarked ? sql`status = ${state} and not ${ended}` : undefined,
    figure === "calls" ? sql`not ${markedWith(...NO_CALL)}` : undefined,
    is("role", search.role),
    is("kind", search.kind),
    group ? sql`(${sentTo([group])} or ${ofAgents(search.groupsAgents ?? [])})` : undefined,
    project ? sql`coalesce(${PROJECT_AS_JSON}, ${JSON.stringify(NO_PROJECT)}) = ${JSON.stringify(project)}` : undefined,
    capability && sql`(status = 'allowed' or ${REVOKED})`,
    capability === "ended" ? sql`due is null` : undefined,
    folded ? sql`(strpos(words, ${folded}) > 0 or ${folded.toLowerCase()} in (id, run))` : undefined,
  );
  return { walked: sql`${indexed[0] ?? sql`true`} and ${search.seen}`, wanted: wanted ?? sql`true` };
}

/** `gaveUpAt` is the oldest case that was tested, when the page is short although older cases may match. */
type Found = { records: CaseRecord[]; next: number | null; gaveUpAt: CaseRecord | null };

/** Newest first. It tests at most `most` cases, so no search costs more in a larger ledger. */
export async function searchCases(
  database: Database,
  search: Search,
  { below, limit, most = SEARCHED_CASES }: { below?: number; limit: number; most?: number },
): Promise<Found> {
  const { walked, wanted } = planOf(search);
  const times = [search.from, search.to].filter((time) => time !== undefined);
  const positions = await positionsOf(database, times);
  const low = search.from ? positions[0] : 0;
  const high = Math.min(below ?? Infinity, (search.to ? positions.at(-1) : undefined) ?? Number.MAX_SAFE_INTEGER);
  const rows = await database.rows<{ value: string; wanted: boolean; last: boolean }>(sql`
    select (select ${CASE} from cases where id = tested.id) as value, wanted, n = ${most} as last from (
      select id, seq, ${wanted} as wanted, row_number() over (order by seq desc rows unbounded preceding) as n from cases
      where ${walked} and seq >= ${low}::bigint and seq < ${high}::bigint order by seq desc limit ${most}
    ) as tested where wanted or n = ${most} order by seq desc limit ${limit + 1}`);

  const tested = rows.map((row) => ({ ...row, record: caseIn(row.value) }));
  const records = tested.flatMap((row) => (row.wanted ? [row.record] : [])).slice(0, limit);
  if (tested.length > limit) return { records, next: records.at(-1)?.seq ?? null, gaveUpAt: null };
  const gaveUpAt = tested.find(({ last }) => last)?.record ?? null;
  return { records, next: gaveUpAt?.seq ?? null, gaveUpAt };
}

/** The cases between each two times. The bars share `most` by their entries, and one that has more is estimated. */
export async function countCases(
  database: Database,
  search: Search,
  edges: string[],
  most = SEARCHED_CASES,
): Promise<Bar[]> {
  const { walked, wanted } = planOf(search);
  const positions = await positionsOf(database, edges);
  const entries = Math.max(1, (positions.at(-1) ?? 0) - (positions[0] ?? 0));
  const spans = positions.slice(1).map((high, n) => {
    const low = positions[n] ?? 0;
    return { n, low, high, sample: Math.max(LEAST_SAMPLE, Math.ceil((most * (high - low)) / entries)) };
  });
  type Row = Record<"n" | "low" | "high" | "oldest" | "allowed" | "held" | "refused", number> & { more: boolean };
  const rows = await database.rows<Row>(sql`
    select n, low, high, counted.*
    from json_to_recordset(${JSON.stringify(spans)}::text::json) as span(n int, low bigint, high bigint, sample int),
    lateral (
      select count(*) > sample as more, min(seq) as oldest,
        count(*) filter (where wanted and status = 'allowed') as allowed,
        count(*) filter (where wanted and status = 'held') as held,
        count(*) filter (where wanted and status not in ('allowed', 'held')) as refused
      from (
        select seq, case when ${REVOKED} then 'revoked' else status end as status, ${wanted} as wanted from cases
        where ${walked} and seq >= low and seq < high order by seq desc limit sample + 1
      ) as tested
    ) as counted order by n`);
  return rows.map(({ n, low, high, oldest, more, allowed, held, refused }) => {
    const scaled = (count: number): number => (more ? Math.round((count * (high - low)) / (high - oldest)) : count);
    const counts = { allowed: scaled(allowed), held: scaled(held), refused: scaled(refused) };
    return { from: edges[n] ?? "", to: edges[n + 1] ?? "", ...counts, estimated: more };
  });
}
