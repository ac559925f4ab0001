import { openCheckpointUnder, type Checkpoint } from "@/lib/log/checkpoint";
import { verifyConsistency } from "@/lib/log/proof";
import { Fault, orFault, type Check, type VerifyOptions } from "./report";

/** A note ends with its last signature line. */
const NOTE_END = /(?<=^— .*\n)(?!— )/m;

/** Checkpoints that were kept elsewhere: one, or an anchor's whole file. The ledger must extend each. */
export class Earlier {
  /** Those not yet reached, the largest first. */
  private readonly ahead: Pick<Checkpoint, "size" | "root">[];
  private readonly given: number;
  private compared = 0;
  private latest = 0;
  private readonly newer: number;
  private isBridged = false;

  constructor(
    text: string,
    keys: string[],
    private readonly bundle: Checkpoint,
    private readonly kept?: VerifyOptions["kept"],
  ) {
    const { size } = bundle;
    if (kept && kept.origin !== bundle.origin)
      throw new Fault("since", "The checkpoint that this browser kept is of another ledger than the bundle.");
    // `trim` takes a byte-order mark too.
    const notes = new Set(
      `${text.replaceAll("\r\n", "\n").trim()}\n`.split(NOTE_END).map((note) => `${note.trim()}\n`),
    );
    // A kept one may be signed by a key that the server took up after this bundle was made.
    const all = kept
      ? [kept]
      : [...notes].map((note) =>
          orFault("since", "The earlier checkpoint does not verify under the bundle's key.", () =>
            openCheckpointUnder(note, keys),
          ),
        );
    this.given = all.length;
    this.ahead = all.filter((one) => one.size <= size).sort((a, b) => b.size - a.size);
    this.newer = all.length - this.ahead.length;
    if (this.ahead.length > 0 || kept) return;
    throw new Fault(
      "since",
      `The checkpoint given is newer than the bundle: it covers ${all[0]?.size ?? 0} entries, and the bundle ${size}. ` +
        "Export again. If a new bundle is short too, entries were removed from the ledger.",
    );
  }

  /** Called at each size that the bundle reaches. */
  compare(size: number, root: () => string): void {
    for (let next = this.ahead.at(-1); next && next.size <= size; next = this.ahead.at(-1)) {
      this.ahead.pop();
      if (next.size === size && next.root !== root()) {
        const why = `the first ${size} entries are not those that the earlier checkpoint signs`;
        throw new Fault("since", `History was rewritten: ${why}.`);
      }
      if (next.size === size) [this.compared, this.latest] = [this.compared + 1, size];
      else if (this.compared + this.ahead.length === 0 && !this.kept) {
        throw new Fault(
          "since",
          `The bundle skips entry ${next.size - 1}, so it cannot be compared with the earlier checkpoint of ${next.size} entries. ` +
            "Export again, with that checkpoint as --since.",
        );
      }
    }
  }

  /** Compares a kept checkpoint that the bundle's own entries do not lead to. */
  async bridge(): Promise<void> {
    const { kept, bundle } = this;
    if (!kept || this.compared > 0) return;
    const [first, second] = kept.size < bundle.size ? [kept, bundle] : [bundle, kept];
    const proof = await kept.prove(first.size, second.size);
    if (!proof) return;
    this.isBridged = verifyConsistency({
      size1: first.size,
      size2: second.size,
      root1: first.root,
      root2: second.root,
      proof,
    });
    if (this.isBridged) return;
    throw new Fault(
      "since",
      "History was rewritten: the server cannot show that the bundle and the kept checkpoint are of one history.",
    );
  }

  check(): Check {
    const { given, compared, newer, kept } = this;
    if (kept && compared === 0) {
      const which = `The bundle is ${newer > 0 ? "older" : "newer"} than the kept checkpoint of ${kept.size.toLocaleString("en")} entries`;
      if (this.isBridged)
        return { name: "since", ok: true, says: `${which}, and a proof shows that both are of one history.` };
      const says = `${which}. Comparing the two takes a proof from the server: sign in, and verify again.`;
      return { name: "since", ok: true, says, proven: false };
    }
    const size = `${this.latest.toLocaleString("en")} ${this.latest === 1 ? "entry" : "entries"}`;
    const which =
      compared === 1 ? `the earlier checkpoint of ${size}` : `${compared} earlier checkpoints, the last of ${size}`;
    const says = `The ledger extends ${which}.`;
    if (compared === given) return { name: "since", ok: true, says };
    const rest = `Not compared: ${newer} newer than the bundle, and ${given - compared - newer} in stretches that it skips.`;
    return { name: "since", ok: true, says: `${says} ${rest}`, proven: false };
  }
}
