import type { Entry } from "./entry";
import { isPeriod, isWhole, type Selection } from "./selection";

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

/** The blobs that follow a selected entry, in order. A hearing's background quotes other runs, so only the whole has it. */
export function blobNames(selection: Selection, { blobs = {} }: Entry): string[] {
  const names = Object.keys(blobs).sort();
  return isWhole(selection) ? names : names.filter((name) => name !== "background");
}
