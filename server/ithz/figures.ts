import { sql, type SQL } from "drizzle-orm";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { MARKED_FIGURES, type Figure } from "@/lib/schema/records/figures";
import type { Database } from "../database/database";
import { MARKS, markedWith, NO_CALL } from "./case-row";
import { PROJECT_AS_JSON } from "./case-sight";
import { CASE, caseIn } from "./case-value";
import { positionsOf } from "./times";

// Counts over cases. Each goes by the marks that a search goes by, so the two agree.

/** `seen` is the condition on the cases that the reader sees. */
export type Span = { from?: string; to?: string; seen: SQL };

async function within(database: Database, { from, to, seen }: Span): Promise<SQL> {
  const positions = await positionsOf(database, [from ?? "", ...(to ? [to] : [])]);
  const [low = 0, high = Number.MAX_SAFE_INTEGER] = positions;
  return sql`seq >= ${low}::bigint and seq < ${high}::bigint and ${seen}`;
}

const MEDIAN_WAIT = sql`percentile_cont(0.5) within group (order by waited)`;
const countOf = (figure: Figure): SQL => sql`count(*) filter (where ${markedWith(MARKS.figure(figure))})`;

export type Tally = {
  by: "all" | "owner" | "agent" | "project";
  /** An id, or a project's name as JSON text. */
  key: string | null;
  answerMs: number | null;
} & Record<Figure, number>;

/** One statement, so all rows are of one moment. */
export async function tallyCases(database: Database, span: Span, owners: Record<string, string>): Promise<Tally[]> {
  const period = await within(database, span);
  const isCounted = markedWith(...MARKED_FIGURES.map(MARKS.figure), MARKS.correction);
  const columns = MARKED_FIGURES.map((figure) => sql`${countOf(figure)} as ${sql.identifier(figure)}`);
  return database.rows<Tally>(sql`
    with runs as materialized (
      select agent, run, decided, ${PROJECT_AS_JSON} as project
      from (select agent, run, count(*) as decided from cases where ${period} group by run, agent) as cases
    ), placed as (
      select agent, decided, marks, waited, max(project) over (partition by run) as project from (
        select run, agent, decided, null::text[] as marks, null::bigint as waited, project from runs
        union all
        select run, agent, 0, marks, waited, null from cases where ${period} and ${isCounted}
      ) as both_sorts
    )
    select
      case when grouping(owner) = 0 then 'owner' when grouping(agent) = 0 then 'agent'
        when grouping(project) = 0 then 'project' else 'all' end as by,
      coalesce(owner, agent, project) as key,
      (coalesce(sum(decided), 0) - count(*) filter (where ${markedWith(...NO_CALL)}))::bigint as calls,
      ${sql.join(columns, sql`, `)}, ${MEDIAN_WAIT} as "answerMs"
    from (select *, ${JSON.stringify(owners)}::text::jsonb ->> agent as owner from placed) as owned
    group by grouping sets ((), owner, agent, project)
    order by questions desc, calls desc, coalesce(owner, agent, project) collate "C"`);
}

type Asked = Record<"questions" | "approved" | "rejected", number> & {
  operation: string;
  answerMs: number | null;
  latest: CaseRecord;
};

/** The most asked first. A question about two operations counts for both. */
export async function rankQuestions(database: Database, span: Span, limit: number): Promise<Asked[]> {
  const prefix = MARKS.held("");
  const rows = await database.rows<Omit<Asked, "latest"> & { value: string }>(sql`
    select ranked.*, (select ${CASE} from cases where seq = newest) as value from (
      select substr(mark, ${prefix.length + 1}::int) as operation, count(*) as questions, max(seq) as newest,
        ${countOf("approved")} as approved, ${countOf("rejected")} as rejected, ${MEDIAN_WAIT} as "answerMs"
      from cases, unnest(marks) as mark
      where ${await within(database, span)} and ${markedWith(MARKS.figure("questions"))} and starts_with(mark, ${prefix})
      group by mark order by questions desc, newest desc, mark collate "C" limit ${limit}
    ) as ranked order by questions desc, newest desc, operation collate "C"`);
  return rows.map(({ operation, questions, approved, rejected, answerMs, value }) => {
    return { operation, questions, approved, rejected, answerMs, latest: caseIn(value) };
  });
}

/** Holds of these operations that ended badly: rejected, vetoed, revoked or undone. Of all time, and whoever may see them. */
export async function listRefused(database: Database, operations: string[], limit: number): Promise<CaseRecord[]> {
  const rows = await database.rows<{ value: string }>(sql`
    select ${CASE} as value from cases where ${markedWith(...operations.map(MARKS.held))}
      and (status in ('rejected', 'denied') or ${markedWith(MARKS.figure("undone"), MARKS.state("revoked"))})
    order by seq desc limit ${limit}`);
  return rows.map(({ value }) => caseIn(value));
}
