import { z } from "zod";
import { idSchema, nameSchema, timeSchema } from "@/lib/base/schemas";
import { shifted } from "@/lib/base/time";
import type { Entry } from "./entry";

/**
 * Empty for everything. A case comes with its run, whose opening is read before the case is.
 * The other fields make a period: the cases decided from `from` until before `to`, by their headers.
 */
export const selectionSchema = z
  .strictObject({
    run: idSchema.optional(),
    case: idSchema.optional(),
    from: timeSchema.optional(),
    to: timeSchema.optional(),
    role: nameSchema.optional(),
    tool: nameSchema.optional(),
    destructive: z.literal(true).optional(),
  })
  .refine((selection) => selection.case === undefined || selection.run !== undefined, "A case needs its run")
  .refine((selection) => selection.run === undefined || !isPeriod(selection), "A run cannot be narrowed");
export type Selection = z.infer<typeof selectionSchema>;

type Filters = Partial<Record<"from" | "to" | "role" | "tool" | "destructive", unknown>>;

export function isPeriod({ from, to, role, tool, destructive }: Filters): boolean {
  return [from, to, role, tool, destructive].some((filter) => filter !== undefined);
}

export const isWhole = (selection: Selection): boolean => selection.run === undefined && !isPeriod(selection);

/** Whole days are given as people give them, with the last one included. */
export function describePeriod(from: string | undefined, to: string | undefined): string {
  const isMidnight = (time: string | undefined): time is string => /T00:00:00(\.0+)?Z$/.test(time ?? "");
  if (!isMidnight(from) || !isMidnight(to))
    return [from && `from ${from}`, to && `until before ${to}`].filter(Boolean).join(" ");
  return `from ${from.slice(0, 10)} through ${shifted(to, -1).slice(0, 10)} (UTC)`;
}

/** Such as "the destructive cases of the role clerk from 2026-01-01 through 2026-03-31 (UTC)". */
export function describeSelection(selection: Selection): string {
  const { run, case: id, from, to, role, tool, destructive } = selection;
  if (id !== undefined) return `the case ${id}`;
  if (run !== undefined) return `the run ${run}`;
  if (isWhole(selection)) return "the whole ledger";
  const parts = [
    destructive ? "the destructive cases" : "the cases",
    role && `of the role ${role}`,
    tool && `with the tool ${tool}`,
    describePeriod(from, to),
  ];
  return parts.filter(Boolean).join(" ");
}

const ENDINGS = new Set([
  "case.closed",
  "capability.completed",
  "capability.failed",
  "capability.unknown",
  "capability.expired",
  "capability.revoked",
]);

const endsCase = ({ type, status }: Entry): boolean => ENDINGS.has(type) || status === "denied" || status === "halted";

/** Follows a selection through the headers, in order. The writer and the reader of a bundle both go by it. */
export class Selector {
  /** In milliseconds, and endless where the selection gives no bound. */
  readonly from: number;
  readonly to: number;
  /** Whether an entry of the selected run or case has come. */
  hasMet = false;
  private readonly isPeriod: boolean;
  /** A period's cases. They are kept after their end, since a note or a receipt can still follow. */
  private readonly cases = new Set<string>();
  private readonly openCases = new Set<string>();
  private lastTime = "";

  constructor(readonly selection: Selection) {
    this.isPeriod = isPeriod(selection);
    this.from = selection.from === undefined ? -Infinity : Date.parse(selection.from);
    this.to = selection.to === undefined ? Infinity : Date.parse(selection.to);
  }

  /** Whether the entry's blobs travel. */
  take(entry: Entry): boolean {
    this.lastTime = entry.time;
    // The reason for a halt that the gate raised may quote its run, so only a person's travels everywhere.
    if (entry.run === undefined || (entry.type === "halt.issued" && entry.by !== undefined)) return true;
    if (this.isPeriod) return this.follow(entry);
    const { run, case: id } = this.selection;
    if (run === undefined) return true;
    if (entry.run !== run) return false;
    const isOwn = id === undefined || entry.case === id;
    this.hasMet ||= isOwn;
    return isOwn || entry.type === "run.opened" || entry.type === "halt.issued";
  }

  /** Whether a stretch may be skipped after the last entry taken. One before a period must also end before it. */
  get maySkip(): boolean {
    const { run, case: id } = this.selection;
    if (!this.isPeriod) return id !== undefined || (run !== undefined && !this.hasMet);
    return this.isEarly || (this.isLate && this.openCases.size === 0);
  }

  /** Whether the last entry taken is dated before the period. */
  get isEarly(): boolean {
    return Date.parse(this.lastTime) < this.from;
  }

  /** Whether it is dated after the period. */
  get isLate(): boolean {
    return Date.parse(this.lastTime) >= this.to;
  }

  private follow(entry: Entry): boolean {
    const { case: id } = entry;
    if (id === undefined) return false;
    if (entry.type === "case.decided" && this.matches(entry)) {
      this.cases.add(id);
      this.openCases.add(id);
    }
    if (endsCase(entry)) this.openCases.delete(id);
    return this.cases.has(id);
  }

  private matches(entry: Entry): boolean {
    const { role = entry.role, tool = entry.tool, destructive } = this.selection;
    if (role !== entry.role || tool !== entry.tool || this.isEarly || this.isLate) return false;
    return !destructive || entry.destructive === true;
  }
}

/** The blobs that follow a selected entry, in order. Only the whole has those that speak of other runs. */
export function blobNames(selection: Selection, { blobs = {} }: Entry): string[] {
  const names = Object.keys(blobs).sort();
  return isWhole(selection) ? names : names.filter((name) => name !== "background" && name !== "world");
}

/** An ID token holds all that a provider says of a person. Only the whole must have those that no selected case rests on. */
export const mayWithhold = (selection: Selection, { type }: Entry, name: string): boolean =>
  type === "person.vouched" && name === "token" && !isWhole(selection);
