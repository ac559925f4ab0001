import { stringify } from "csv-stringify/browser/esm/sync";
import { visible } from "@/lib/base/text";
import { partOf, scopeKey } from "@/lib/schema/halt";
import type { CaseRecord } from "@/lib/schema/records/cases";
import type { HaltRecord } from "@/lib/schema/records/governance";
import { stateNameIn } from "@/lib/schema/case-state";
import { logError, readLog } from "./csv";

export const DECISIONS_FILE = "security-decisions.log.csv";

const DECISION_COLUMNS = [
  "date",
  "plan_slug",
  "step",
  "decision",
  "status",
  "conditions",
  "conditions_verified",
  "evidence",
  "owner",
] as const;
const OLDER_COLUMNS = [
  "timestamp",
  "requesting_agent",
  "action_reviewed",
  "verdict",
  "conditions",
  "conditions_verified",
] as const;

export type LoggedVerdict = "PASS" | "CONDITIONAL PASS" | "HALT" | "HALT-RETRACTED";
/** `verdict` is null for a word that is none of the four. */
type LoggedDecision = {
  line: number;
  date: string;
  action: string;
  verdict: LoggedVerdict | null;
  conditions: string;
  owner: string;
};

/** Reads a decisions log in either layout. */
export function readDecisions(text: string): LoggedDecision[] {
  return readLog(text, [DECISION_COLUMNS, OLDER_COLUMNS]).rows.map(({ line, cells }) => {
    const cell = (...names: string[]): string => names.map((name) => cells.get(name)).find(Boolean) ?? "";
    const verdict = cell("verdict", "status");
    if (verdict === "") throw logError(line, "This row has no verdict.");
    return {
      line,
      date: cell("date", "timestamp"),
      action: cell("action_reviewed", "decision"),
      verdict: verdictOf(verdict),
      conditions: cell("conditions"),
      owner: cell("owner", "requesting_agent"),
    };
  });
}

function verdictOf(cell: string): LoggedVerdict | null {
  const words =
    cell
      .toUpperCase()
      .match(/[A-Z]+/g)
      ?.join(" ") ?? "";
  if (words === "HALT RETRACTED") return "HALT-RETRACTED";
  if (words.includes("HALT")) return "HALT";
  return words === "PASS" || words === "CONDITIONAL PASS" ? words : null;
}

/** A HALT stands until a later HALT-RETRACTED row for the same action gives a reason. A PASS does not lift it. */
export function unretractedHalts(decisions: readonly LoggedDecision[]): LoggedDecision[] {
  const standing = new Map<string, LoggedDecision[]>();
  for (const row of decisions) {
    const action = row.action.toLowerCase();
    const halts = standing.get(action) ?? [];
    if (row.verdict === "HALT") {
      halts.push(row);
      standing.set(action, halts);
    } else if (row.verdict === "HALT-RETRACTED" && row.conditions !== "") {
      standing.set(
        action,
        halts.filter((halt) => predates(row, halt)),
      );
    }
  }
  return [...standing.values()].flat().sort((a, b) => a.line - b.line);
}

/** Sorting a sheet can put an old retraction below a new halt. */
function predates(retraction: LoggedDecision, halt: LoggedDecision): boolean {
  const [ours, theirs] = [retraction, halt].map(({ date }) => /^\d{4}-\d\d-\d\d/.exec(date)?.[0]);
  return ours !== undefined && theirs !== undefined && ours < theirs;
}

export type DecisionRow = Record<(typeof DECISION_COLUMNS)[number], string> & { status: LoggedVerdict };

export const DECISIONS_HEADER = `${DECISION_COLUMNS.join(",")}\r\n`;
const CORE = "countersign";
const CASE_ONLY = "That HALT covered this case alone, which stays refused. A standing halt has a row of its own.";

/** In this format every HALT stands until it is retracted, so one that covers a single case is closed in the next row. */
export function caseRows(record: CaseRecord): DecisionRow[] {
  const { id, verdict, rules, court } = record;
  const status = stateNameIn(record);
  const evidence = [
    !record.enforced && "enforced: false",
    `role ${record.role}`,
    rules.length > 0 && `rules ${rules.join(" ")}`,
    court?.hearing &&
      `hearing ${court.hearing.sound ? `upheld ${court.hearing.upheld} of ${court.hearing.objections} objections` : "failed"}`,
    record.signatures.length > 0 && `signed by ${record.signatures.map(({ name }) => name).join(", ")}`,
    record.waivers.length > 0 && `waived by ${record.waivers.join(", ")}`,
    `entry ${record.seq}`,
    record.says,
  ];
  const progress = status === "allowed" ? "verified" : status === "held" ? "pending" : status;
  const row: DecisionRow = {
    date: record.time,
    plan_slug: record.run,
    step: id,
    decision: `${record.tool}:${id}`,
    status: verdict === "CONDITIONAL_PASS" ? "CONDITIONAL PASS" : verdict,
    conditions: record.because ?? "",
    conditions_verified: verdict !== "CONDITIONAL_PASS" ? "" : record.enforced ? progress : "not enforced",
    evidence: evidence.filter(Boolean).join("; "),
    owner: CORE,
  };
  return verdict === "HALT" ? [row, { ...row, status: "HALT-RETRACTED", conditions: CASE_ONLY }] : [row];
}

/** The row of a standing halt, or of its retraction. `by` holds the names of the people who signed that. */
export function haltRow(
  { id, scope }: HaltRecord,
  act: { status: "HALT" | "HALT-RETRACTED"; time: string; reason: string; by: string[]; seq: number },
): DecisionRow {
  return {
    date: act.time,
    plan_slug: scope.kind === "run" ? scope.name : "",
    step: id,
    decision: `${scopeKey(scope)}:${id}`,
    status: act.status,
    conditions: act.reason,
    conditions_verified: "",
    evidence: `standing halt of ${scope.kind === "all" ? "everything" : `the ${scope.kind} ${scope.name}`}${partOf(scope) ? " in part" : ""}; entry ${act.seq}`,
    owner: act.by.join(", ") || CORE,
  };
}

/** Whether a new export can replace this text and lose nobody's rows. */
export function isOurExport(text: string): boolean {
  try {
    const rows = text.trim() === "" ? [] : readLog(text, [DECISION_COLUMNS]).rows;
    return rows.every(({ cells }) => /:(?:case|halt)_\w+$/.test(cells.get("decision") ?? ""));
  } catch {
    return false;
  }
}

export function decisionsCsv(rows: readonly DecisionRow[]): string {
  const cells = rows.map((row) => DECISION_COLUMNS.map((column) => asText(row[column])));
  return stringify(cells, { escape_formulas: true, record_delimiter: "windows" });
}

/** A spreadsheet that splits at semicolons ignores our quotes, and starts a cell at each one and at each line break. */
function asText(cell: string): string {
  return visible(cell.replace(/[ \t\r\n]+/g, " ").trim()).replace(/;(?=[ "]*[=+\-@])/g, ";'");
}
