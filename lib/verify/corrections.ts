import { sameJson } from "@/lib/base/json";
import type { Entry } from "@/lib/log/entry";
import { hashAction } from "@/lib/schema/action";
import type { Evidence } from "@/lib/schema/evidence";
import { escalatesAlike, routingOf } from "@/lib/schema/routing";
import type { CaseStatement, Signed } from "@/lib/schema/statement";
import type { Header } from "./headers";
import { Fault, procedureFault as fault } from "./report";

/** A signed correction, until its case comes. Optional parts come from blobs, which a bundle may lack. */
type Owed = { entry: Header<"case.signed">; first?: Header<"case.decided">; action?: string; from?: Evidence };

/** A correction is three entries in a row: the signed rejection, the closing of its case, and the new case. */
const ENTRIES_AFTER = 2;

/** Holds each corrected case to the signature that made it, and to the case that it was made from. */
export class Corrections {
  private owed?: Owed;
  private skippedUntil = -Infinity;

  /** `next` is the first entry after a stretch that the bundle leaves out. */
  skip(next: number): void {
    this.owed = undefined;
    this.skippedUntil = next;
  }

  /** For every entry, before anything else is asked of it. */
  pass({ seq, type }: Entry): void {
    if (this.owed && seq === this.owed.entry.seq + ENTRIES_AFTER && type !== "case.decided")
      throw fault("A correction was signed, and its case does not follow.");
  }

  sign(
    entry: Header<"case.signed">,
    signed: Signed<CaseStatement> | undefined,
    first?: { header: Header<"case.decided">; evidence?: Evidence },
  ): void {
    const action = signed?.statement.type === "reject" ? signed.statement.correction : undefined;
    if (entry.correctedAs === undefined && action === undefined) return;
    if (entry.act !== "reject" || entry.correctedAs === undefined || (signed && action === undefined))
      throw new Fault("signatures", "The entry and its signature disagree on whether the action is corrected.");
    this.owed = { entry, action, first: first?.header, from: first?.evidence };
  }

  /** False where the signature lies in a skipped stretch. `salt` is the case's own. */
  decide(header: Header<"case.decided">, evidence?: Evidence, salt?: string): boolean {
    const { owed } = this;
    this.owed = undefined;
    const correction = evidence?.correction;
    if (evidence && correction?.case !== header.corrects)
      throw new Fault("decisions", "The header and the evidence disagree on the case that is corrected.");
    if (evidence && correction?.heldSince !== header.heldSince)
      throw new Fault("decisions", "The header and the evidence disagree on when the case was first held.");
    if (header.corrects === undefined && header.heldSince === undefined && !owed) return true;
    if (header.status !== "held") throw fault("A correction makes a case that is not held for a signature.");
    if (evidence && salt !== undefined && hashAction(evidence.action, salt) !== header.action)
      throw new Fault("decisions", "The header and the evidence disagree on the corrected action.");
    if (!owed && header.seq - ENTRIES_AFTER < this.skippedUntil) return false;
    if (!owed) throw fault("The case is given as a correction, and nobody signed one.");

    const { entry, action = header.action, first, from } = owed;
    const mismatch = Object.entries({
      case: entry.correctedAs === header.case && entry.case === header.corrects,
      run: entry.run === header.run,
      tool: !first || first.tool === header.tool,
      action: action === header.action,
      signer: !correction || correction.by.id === entry.by,
      "set of facts": !from || !evidence || sameJson(from.facts, evidence.facts),
      proposal: !from || !correction || sameJson(from.correction?.proposed ?? from.action.args, correction.proposed),
    }).find(([, matches]) => !matches);
    if (mismatch)
      throw new Fault("signatures", `The correction was signed for another ${mismatch[0]} than the ledger records.`);
    if (first && correction) {
      const isAsked = first.routes?.some((route) => sameJson(routingOf(route), correction.routing ?? null));
      if (!(isAsked ?? !correction.routing) || !sameJson(first.seenBy ?? null, correction.seenBy ?? null))
        throw fault("The correction goes to other people than the case that it was made from.");
    }
    if (first && header.heldSince !== undefined) {
      const isKept =
        header.heldSince === (first.heldSince ?? first.time) && escalatesAlike(header.routes, first.routes);
      if (!isKept) throw fault("The correction escalates sooner than the case that it was made from.");
    }
    return true;
  }
}
