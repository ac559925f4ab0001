import { visible } from "@/lib/base/text";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { openLosses } from "@/lib/schema/records/changes";
import { audienceOf } from "@/lib/schema/routing";
import type { cases } from "../database/schema";

export const MARKS = {
  destructive: "destructive",
  loss: "loss",
  hidden: "hidden",
  group: (name: string): string => `group:${name}`,
  rule: (id: string): string => `rule:${id}`,
  signer: (person: string): string => `signer:${person}`,
  waiver: (id: string): string => `waiver:${id}`,
};

/**
 * Text as it is stored for search, and as it is looked for. The database's own folding depends on its locale.
 * Upper case comes last because it alone ignores a letter's place in its word.
 */
export function fold(text: string): string {
  return visible(text).toLowerCase().toUpperCase().normalize("NFC");
}

function marksOf(record: CaseRecord): string[] {
  const refuser = record.status === "rejected" ? record.closed?.by : null;
  return [
    ...(record.destructive ? [MARKS.destructive] : []),
    ...(openLosses(record).length > 0 ? [MARKS.loss] : []),
    ...(record.seenBy ? [MARKS.hidden] : []),
    ...audienceOf(record).map(MARKS.group),
    ...record.rules.map(MARKS.rule),
    ...record.signatures.map(({ by }) => MARKS.signer(by)),
    ...(refuser ? [MARKS.signer(refuser)] : []),
    ...record.waivers.map(MARKS.waiver),
  ];
}

/** The columns that lists go by. All follow from the record. */
export function caseColumnsOf(record: CaseRecord): Omit<typeof cases.$inferSelect, "value"> {
  const { id, seq, run, agent, role, tool, status, due, kind, says, because, closed, operations = [] } = record;
  const marks = marksOf(record);
  return {
    marks: marks.length > 0 ? marks : null,
    id,
    seq,
    run,
    agent,
    role,
    tool,
    status,
    due,
    kind,
    words: fold([tool, says, because, closed?.reason, ...operations].filter(Boolean).join("\n")),
  };
}
