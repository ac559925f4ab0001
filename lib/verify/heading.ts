import { canonical } from "@/lib/base/json";
import { BUNDLE_FORMAT, BUNDLE_NAME, headingMessage, headingSchema, isSignedBy } from "@/lib/log/bundle";
import { isHandover, openCheckpoint, parseVerifierKey, type Checkpoint } from "@/lib/log/checkpoint";
import type { Entry } from "@/lib/log/entry";
import type { Selection } from "@/lib/log/selection";
import { Earlier } from "./earlier";
import { parseObject, requireCanonical } from "./lines";
import { Fault, orFault, refuseNewer, shaped, type VerifyOptions } from "./report";

/** What the rest of a bundle is held to. */
export type BundleTerms = {
  vkey: string;
  keys: string[];
  checkpoint: Checkpoint;
  selection: Selection;
  since?: Earlier;
};

export function readHeading(line: string, options: VerifyOptions): BundleTerms {
  const value = parseObject(line);
  if (value?.bundle !== BUNDLE_NAME) throw new Fault("format", "The first line is not that of a Countersign bundle.");
  refuseNewer(value.v, BUNDLE_FORMAT, "The bundle");
  requireCanonical(line);
  const { signature, ...heading } = shaped(headingSchema, value, "format", "The first line");
  const { vkey, retired = [], checkpoint: note, selection } = heading;
  const checkpoint = orFault("checkpoint", "The bundle's checkpoint does not verify.", () =>
    openCheckpoint(note, vkey),
  );
  if (!isSignedBy(vkey, headingMessage(canonical(heading)), signature)) {
    throw new Fault("seal", "The first line's signature does not verify, so the line was altered.");
  }
  if (checkpoint.size === 0) throw new Fault("checkpoint", "The checkpoint covers no entries.");

  const keys = [...retired, vkey];
  for (const key of retired) orFault("key", "A retired key cannot be read.", () => parseVerifierKey(key));
  const given = options.vkey?.trim();
  if (given !== undefined && !keys.includes(given)) {
    orFault("key", "The key given cannot be read.", () => parseVerifierKey(given));
    const hint = "If the server's key was rotated after this export, give the key that it had then.";
    throw new Fault("key", `The bundle is signed by ${vkey}, which is not the key given. ${hint}`);
  }
  const since = options.since === undefined ? undefined : new Earlier(options.since, keys, checkpoint, options.kept);
  return { vkey, keys, checkpoint, selection, since };
}

/** Holds the keys that a bundle's first line lists to those that its entries name, each vouched for by the one before. */
export class ServerKeys {
  private met = 0;

  /** Oldest first. The last signed the bundle. */
  constructor(private readonly listed: readonly string[]) {}

  note({ type, seq, vkey, handover }: Entry): void {
    if (seq !== 0 && type !== "server-key.rotated") return;
    const [from, to] = [this.listed[this.met - 1], this.listed[this.met]];
    if (to === undefined || vkey !== to)
      throw new Fault("key", `Entry ${seq} names a server key that is not the next one in the bundle's first line.`);
    if (from !== undefined && !isHandover(from, to, handover))
      throw new Fault("key", `The server key that entry ${seq} brings in was not signed by the one before it.`);
    this.met++;
  }

  finish(): void {
    if (this.met < this.listed.length)
      throw new Fault("key", "The bundle lists a server key that the ledger never took up.");
  }
}
