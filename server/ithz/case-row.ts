import { sql, type SQL } from "drizzle-orm";
import { MAX_OPERATION_CHARS } from "@/lib/base/limits";
import { clip, visible } from "@/lib/base/text";
import { WHOLE_CALL } from "@/lib/schema/effect";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { openLosses } from "@/lib/schema/records/changes";
import { figuresOf, waitOf, wasHeld, type Figure } from "@/lib/schema/records/figures";
import { audienceOf } from "@/lib/schema/routing";
import { stateNameIn, type StateName } from "@/lib/schema/case-state";
import type { cases } from "../database/schema";

export const MARKS = {
  destructive: "destructive",
  loss: "loss",
  hidden: "hidden",
  group: (name: string): string => `group:${name}`,
  rule: (id: string): string => `rule:${id}`,
  signer: (person: string): string => `signer:${person}`,
  waiver: (id: string): string => `waiver:${id}`,
  correction: "correction",
  /** Only where it is not the status. */
  state: (name: StateName): string => `state:${name}`,
  figure: (name: Figure): string => `figure:${name}`,
  held: (operation: string): string => `held:${operation}`,
};

/** The cases that no real agent proposed. */
export const NO_CALL = [MARKS.figure("demo"), MARKS.correction];

/** It has one of these marks. */
export function markedWith(...marks: string[]): SQL {
  const each = marks.map((mark) => sql`${mark}::text`);
  return sql`(marks is not null and marks && array[${sql.join(each, sql`, `)}])`;
}

const MAX_HELD_OPERATIONS = 50;

/** The tool stands in where only the call as a whole is held, and where no effects are on record. */
export function heldOperationsOf({ tool, holding }: Pick<CaseRecord, "tool" | "holding">): string[] {
  const inner = holding?.effects?.filter(({ index }) => index !== WHOLE_CALL) ?? [];
  const operations = new Set(inner.map(({ operation }) => clip(visible(operation), MAX_OPERATION_CHARS)));
  return operations.size > 0 ? [...operations].slice(0, MAX_HELD_OPERATIONS) : [tool];
}

/**
 * Text as it is stored for search, and as it is looked for. The database's own folding depends on its locale.
 * Upper case comes last because it alone ignores a letter's place in its word.
 */
export function fold(text: string): string {
  return visible(text).toLowerCase().toUpperCase().normalize("NFC");
}

function marksOf(record: CaseRecord): string[] {
  const refuser = record.status === "rejected" ? record.closed?.by : null;
  const state = stateNameIn(record);
  return [
    ...(record.destructive ? [MARKS.destructive] : []),
    ...(openLosses(record).length > 0 ? [MARKS.loss] : []),
    ...(record.seenBy ? [MARKS.hidden] : []),
    ...audienceOf(record).map(MARKS.group),
    ...record.rules.map(MARKS.rule),
    ...record.signatures.map(({ by }) => MARKS.signer(by)),
    ...(refuser ? [MARKS.signer(refuser)] : []),
    ...record.waivers.map(MARKS.waiver),
    ...(record.corrects === undefined ? [] : [MARKS.correction]),
    ...figuresOf(record).map(MARKS.figure),
    ...(wasHeld(record) ? heldOperationsOf(record).map(MARKS.held) : []),
    ...(state === record.status ? [] : [MARKS.state(state)]),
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
    waited: waitOf(record),
    words: fold([tool, says, because, closed?.reason, ...operations].filter(Boolean).join("\n")),
  };
}
