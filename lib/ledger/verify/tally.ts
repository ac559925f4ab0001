import { count } from "@/lib/encoding/count";
import type { Apart, Check, CheckName } from "./report";

const LISTED = 1000;

const APART: Record<Apart["kind"], string> = {
  observed: "Cases of a role that was only observed, so the verdict was recorded and not enforced.",
  "hmac-waiver":
    "Cases that an HMAC waiver cleared. That is nobody's signature, and a bundle cannot show it to be genuine.",
  "other-core": "Cases that another version of the core judged, and that this one answers differently.",
  erased: "Cases whose evidence or decision was erased, so they cannot be replayed.",
};

/** `gaps` are counts of what could not be checked, each with its noun and the rest of its phrase. */
function checkOf(name: CheckName, shown: string, gaps: [number, string, string][]): Check {
  const left = gaps.filter(([n]) => n > 0).map(([n, noun, why]) => `${count(n, noun)} ${why}`);
  if (left.length === 0) return { name, ok: true, says: shown };
  return { name, ok: true, says: `${shown} Not checked: ${left.join("; ")}.`, proven: false };
}

/** What was checked, and what could not be. */
export class Tally {
  cases = 0;
  replayed = 0;
  hearings = 0;
  unreadHearings = 0;
  redemptions = 0;
  /** Cleared cases whose holds or signatures the bundle does not carry. */
  clearedByHeader = 0;
  /** Steps of cases that began in a skipped stretch. */
  strays = 0;
  /** Cases whose run was opened in a skipped stretch, or has been forgotten. */
  unplaced = 0;
  private readonly lists = new Map<Apart["kind"], Apart>();

  setApart(kind: Apart["kind"], id: string): void {
    const list = this.lists.get(kind) ?? { kind, says: APART[kind], count: 0, cases: [] };
    this.lists.set(kind, list);
    if (list.count++ < LISTED) list.cases.push(id);
  }

  apart(): Apart[] {
    return [...this.lists.values()];
  }

  checks(signatures: { count: number; unchecked: number; firstOwner: string | null }): Check[] {
    const listed = (kind: Apart["kind"]): number => this.lists.get(kind)?.count ?? 0;
    const signed =
      signatures.firstOwner === null
        ? "Nobody has enrolled, so there are no signatures."
        : `Every signature in the bundle leads back to the first owner (${count(signatures.count, "signature")}), and every motion had those that it needed.`;
    const decided = `Every case names the constitution then in force. Decided again with the same result: ${count(this.replayed, "case")}. Audited again: ${count(this.hearings, "hearing")}.`;
    const followed = `Each action ran once, in time, after its clearance, under no halt and on no overdrawn waiver (${count(this.redemptions, "redemption")}).`;
    return [
      checkOf("signatures", signed, [[signatures.unchecked, "signature", "outside the selection"]]),
      checkOf("decisions", decided, [
        [this.cases - this.replayed - listed("other-core") - listed("erased"), "case", "outside the selection"],
        [listed("other-core"), "case", "judged by another core"],
        [listed("erased"), "case", "with erased evidence"],
        [this.unreadHearings, "hearing", "outside the selection, erased or held after the case had ended"],
      ]),
      checkOf("procedure", followed, [
        [this.clearedByHeader, "clearance", "beyond what the headers say"],
        [listed("hmac-waiver"), "clearance", "as to whether the HMAC is genuine"],
        [this.strays, "step", "of cases that began in a skipped stretch"],
        [this.unplaced, "case", "against the opening of their run, which was skipped or long before"],
      ]),
    ];
  }
}
