import { count } from "@/lib/base/text";
import { CORE_VERSION } from "@/lib/schema/evidence";
import type { Apart, Check, CheckName } from "./report";

const LISTED = 1000;
const NAMED_ENTRIES = 10;

const APART: Record<Apart["kind"], string> = {
  observed: "Cases of a role that was only observed, so the verdict was recorded and not enforced.",
  "hmac-waiver":
    "Cases that an HMAC waiver cleared. That is nobody's signature, and a bundle cannot show it to be genuine.",
  "other-core": "Cases that an earlier or a later core decided. They were checked in all but deciding them again.",
  "other-analyser": "Cases whose effects another analyser found. They were judged again from the effects as recorded.",
  unconfirmed:
    "Cases of another analyser that this one would have asked more of, or cannot judge from their evidence. Read these: either the analyser has improved, or their effects were recorded falsely.",
  erased: "Cases whose evidence or decision was erased, so they cannot be replayed.",
};

const UNVOUCHED =
  "People from single sign-on who signed for no selected case have their ID tokens withheld. Their keys, kinds and groups are the server's word";

/** A count of what could not be checked, with its noun and a phrase. */
type Gap = [number, string, string];

/** Only a gap in the selection leaves a check unproven: nobody asked about the other cases. */
function checkOf(name: CheckName, shown: string, gaps: { selected: Gap[]; outside: Gap[] }): Check {
  const left = gaps.selected.filter(([n]) => n > 0).map(([n, noun, why]) => `${count(n, noun)} ${why}`);
  const outside = gaps.outside.filter(([n]) => n > 0).map(([n, noun, how]) => `${how}: ${count(n, noun)}.`);
  const check: Check = { name, ok: true, says: shown, ...(outside.length > 0 && { outside: outside.join(" ") }) };
  return left.length === 0 ? check : { ...check, says: `${shown} Not checked: ${left.join("; ")}.`, proven: false };
}

/** Counts of what could not be checked. */
class Gaps {
  hearings = 0;
  /** Cleared cases whose holds or signatures the bundle does not carry. */
  clearances = 0;
  /** Cases that an HMAC waiver cleared. */
  hmacs = 0;
  /** Cases whose run was opened in a skipped stretch, or has been forgotten. */
  openings = 0;
  /** Corrected cases whose signed correction lies in a skipped stretch. */
  corrections = 0;
}

/** What was checked, and what could not be. */
export class Tally {
  cases = 0;
  replayed = 0;
  hearings = 0;
  redemptions = 0;
  /** Erasures by a retention policy. */
  retentions = 0;
  /** Steps of unselected cases that began in a skipped stretch. */
  strays = 0;
  /** Entries of a type that this version does not know. */
  unknown = 0;
  /** The cores that the ledger names, each with its first entry. */
  readonly cores: { core: number; seq: number }[] = [];
  /** Entries that carry a motion under another core, which this one would not carry with those signatures. */
  readonly otherMotions: number[] = [];
  private readonly selected = new Gaps();
  private readonly outside = new Gaps();
  private readonly lists = new Map<Apart["kind"], Apart>();

  gaps(isSelected: boolean): Gaps {
    return isSelected ? this.selected : this.outside;
  }

  setApart(kind: Apart["kind"], id: string): void {
    const list = this.lists.get(kind) ?? { kind, says: APART[kind], count: 0, cases: [] };
    this.lists.set(kind, list);
    if (list.count++ < LISTED) list.cases.push(id);
  }

  apart(): Apart[] {
    return [...this.lists.values()];
  }

  checks(signatures: { count: number; unchecked: number; unvouched: Set<string>; firstOwner: string | null }): Check[] {
    const listed = (kind: Apart["kind"]): number => this.lists.get(kind)?.count ?? 0;
    const { selected, outside, otherMotions, cores } = this;
    const signed =
      signatures.firstOwner === null
        ? "Nobody has enrolled, so there are no signatures."
        : `Every signature in the bundle leads back to the first owner${signatures.unvouched.size > 0 ? " or to a withheld ID token" : ""} (${count(signatures.count, "signature")}), and every motion had those that it needed${otherMotions.length > 0 ? ", as far as this core can tell" : ""}.`;
    const decided = `Every case names the constitution then in force. Decided again with the same result: ${count(this.replayed, "case")}. Audited again: ${count(this.hearings, "hearing")}.`;
    const followed = `Each action ran once, in time, after its clearance, under no halt and on no overdrawn waiver (${count(this.redemptions, "redemption")}).`;
    const retained =
      this.retentions > 0
        ? ` Each erasure by a retention policy had it in force, and took old text under no legal hold (${count(this.retentions, "erasure")}).`
        : "";
    const unread = this.cases - this.replayed - listed("other-core") - listed("erased");
    const entries = [...otherMotions.slice(0, NAMED_ENTRIES), ...(otherMotions.length > NAMED_ENTRIES ? ["…"] : [])];
    const short = `that another core carried, and that this one would refuse or keep waiting for more signatures (entry ${entries.join(", ")})`;
    const checks = [
      checkOf("signatures", signed, {
        selected: [[otherMotions.length, "motion", short]],
        outside: [
          [signatures.unchecked, "signature", "Checked only in that the signer had a key"],
          [signatures.unvouched.size, "account", UNVOUCHED],
        ],
      }),
      checkOf("decisions", `${decided}${this.provenance()}`, {
        selected: [
          [listed("other-core"), "case", "decided by another core"],
          [listed("erased"), "case", "with erased evidence"],
          [selected.hearings, "hearing", "erased, or held after the case had ended"],
        ],
        outside: [
          [unread, "case", "Not decided again"],
          [outside.hearings, "hearing", "Not audited again"],
        ],
      }),
      checkOf("procedure", followed + retained, {
        selected: [
          [selected.clearances, "clearance", "beyond what the headers say"],
          [selected.corrections, "correction", "against the signature that made it, which its run's bundle has"],
          [selected.hmacs, "clearance", "as to whether the HMAC is genuine"],
          [selected.openings, "case", "against the opening of their run, which was skipped or long before"],
          [this.unknown, "unknown step", "that a newer version of Countersign may be able to check"],
        ],
        outside: [
          [outside.clearances, "case", "Cleared as their headers say"],
          [outside.corrections, "correction", "Not compared with their signature"],
          [outside.hmacs, "case", "Cleared by an HMAC that cannot be checked"],
          [outside.openings, "case", "Not compared with the opening of their run"],
          [this.strays, "step", "Not followed, as their case began in a skipped stretch"],
        ],
      }),
    ];
    const newer = cores.find(({ core }) => core > CORE_VERSION);
    if (!newer) return checks;
    const upgrade = `From entry ${newer.seq} the ledger is under core ${newer.core}, and this verifier has core ${CORE_VERSION}. Upgrade Countersign.`;
    return checks.map((check) => ({ ...check, says: `${check.says} ${upgrade}`, proven: false }));
  }

  /** Which cores and analysers the cases came from, unless all came from this verifier's own. */
  private provenance(): string {
    const spans = this.cores.map(({ core, seq }) => `core ${core} from entry ${seq}`);
    const taken = this.lists.get("other-analyser")?.count ?? 0;
    const unconfirmed = this.lists.get("unconfirmed")?.count ?? 0;
    return [
      taken > 0 ? ` Judged from the effects that another analyser recorded: ${count(taken, "case")}.` : "",
      unconfirmed > 0 ? ` Of those, this analyser does not confirm ${count(unconfirmed, "case")}.` : "",
      this.cores.some(({ core }) => core !== CORE_VERSION) ? ` The ledger names ${spans.join(", ")}.` : "",
    ].join("");
  }
}
