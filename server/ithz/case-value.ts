import { sql, type SQL } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import { fixedBy, spentAt } from "@/lib/fold/cases";
import type { Entry } from "@/lib/log/entry";
import type { EventOf } from "@/lib/schema/event";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { ENTRY_TEXT } from "./entry-row";

// A case's row leaves out what its entry's header and its own columns say, and what is as in a plain call.

const PLAIN: Partial<CaseRecord> = {
  status: "allowed",
  verdict: "PASS",
  deserved: "allowed",
  holding: null,
  court: null,
  waivers: [],
  because: null,
  rules: [],
  demo: false,
  digest: "",
  facts: "",
  signatures: [],
  closed: null,
};

const ELSEWHERE = new Set(["agent", "due", ...Object.keys(fixedBy({} as never, { blobs: {} } as never))]);

export function valueOfCase(record: CaseRecord): string {
  const kept: Record<string, unknown> = {};
  for (const field of Object.keys(record) as (keyof CaseRecord)[]) {
    const value = record[field];
    const isPlain = Array.isArray(value) ? value.length === 0 && field in PLAIN : value === PLAIN[field];
    if (!isPlain && !ELSEWHERE.has(field)) kept[field] = value;
  }
  if (record.redeemed) {
    const { state, endedAt } = record.capability ?? {};
    kept.capability = state === "redeemed" ? undefined : { state, endedAt };
  }
  return JSON.stringify(kept);
}

/** For a query that calls the table `cases` by that name. `caseIn` reads it. */
export const CASE_TEXT = `concat_ws(chr(10), json_build_array(cases.id, cases.seq, cases.agent, cases.due), cases.value,
  (select ${ENTRY_TEXT} from entries where entries.seq = cases.seq))`;
export const CASE: SQL<string> = sql.raw(CASE_TEXT).mapWith(String);

export function caseIn(text: string): CaseRecord {
  const [columns = "", value = "", header = ""] = text.split("\n");
  const [id, seq, agent, due] = JSON.parse(columns) as [string, number, string, string | null];
  if (!header.includes(`"case":"${id}"`) || !header.includes('"type":"case.decided"'))
    throw new Refusal("conflict", `Entry ${seq}, which decided ${id}, is missing from the store or has been altered.`);
  return Object.assign(recordFrom(header, value), { agent, due });
}

/** Without its columns. */
export function recordFrom(header: string, value: string): CaseRecord {
  const [entry, kept] = [JSON.parse(header) as Entry & EventOf<"case.decided">, JSON.parse(value) as CaseRecord];
  const record = Object.assign({}, PLAIN, kept, fixedBy(entry, entry));
  if (record.redeemed) record.capability = Object.assign(spentAt(record.time), kept.capability);
  return record;
}
