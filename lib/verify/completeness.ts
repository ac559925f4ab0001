import type { Entry } from "@/lib/log/entry";
import { describeSelection, isPeriod, Selector, type Selection } from "@/lib/log/selection";
import { Fault, type Check } from "./report";

/** Holds the stretches that a bundle skips to places where nothing of its selection can be. */
export class Completeness {
  private readonly selector: Selector;
  private hasSkipped = false;
  private mustBeEarly = false;
  private lastTime = "";

  constructor(private readonly selection: Selection) {
    this.selector = new Selector(selection);
  }

  /** Whether the entry's blobs must follow. */
  take(entry: Entry): boolean {
    const { selector } = this;
    const { run, case: id } = this.selection;
    const isFirstOfRun = id === undefined && run !== undefined && entry.run === run && !selector.hasMet;
    if (isFirstOfRun && entry.type !== "run.opened") throw this.hidden("the opening of");
    const isSelected = selector.take(entry);
    if (this.mustBeEarly && !selector.isEarly) throw this.hidden("the first of");
    this.mustBeEarly = false;
    this.lastTime = entry.time;
    return isSelected;
  }

  skip(): void {
    if (!this.selector.maySkip) throw this.hidden("entries of");
    this.mustBeEarly = this.selector.isEarly;
    this.hasSkipped = true;
  }

  finish(): void {
    if (this.selection.run === undefined || this.selector.hasMet) return;
    throw new Fault("blobs", "The run or case that was selected is not in the ledger.");
  }

  check(): Check {
    const { selection } = this;
    const what = describeSelection(selection);
    const check = { name: "completeness", ok: true } as const;
    if (selection.case !== undefined && this.hasSkipped) {
      const says = `Completeness is not proven: a skipped stretch could hold more of ${what}. Its run's bundle proves it.`;
      return { ...check, proven: false, says };
    }
    const isOver = isPeriod(selection) && this.selector.isLate;
    const until = isOver
      ? ""
      : `, up to the checkpoint, whose last entry is of ${this.lastTime.slice(0, 19).replace("T", " ")} UTC`;
    return { ...check, says: `Nothing is missing from ${what}${until}.` };
  }

  private hidden(part: string): Fault {
    const what = describeSelection(this.selection);
    return new Fault("completeness", `The bundle skips a stretch that could hold ${part} ${what}.`);
  }
}
