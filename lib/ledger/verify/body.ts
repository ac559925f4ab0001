import { ed25519 } from "@noble/curves/ed25519.js";
import { fromHex } from "@/lib/encoding/bytes";
import { sha256 } from "@/lib/encoding/hash";
import { isJsonObject, type Json, type JsonObject } from "@/lib/encoding/json";
import { blobIn, entryIn, FIRST_DIGEST, nextDigest, sealMessage, sealSchema, selectedBlobs } from "../bundle";
import { parseVerifierKey } from "../checkpoint";
import { ENTRY_FORMAT, entrySchema, type Entry } from "../entry";
import { leafHash } from "../merkle";
import { Conduct, type Verified } from "./conduct";
import type { Terms } from "./heading";
import { parseObject, requireCanonical } from "./lines";
import { Links } from "./links";
import { Fault, refuseNewer, shaped } from "./report";
import { ServerKeys } from "./server-keys";

/** Reads the lines after the first. Only one line can come next at any point: a named blob, an entry or the seal. */
export class Body {
  readonly links: Links;
  readonly conduct: Conduct;
  blobs = 0;
  isSealed = false;
  /** The entry that the line being read should belong to. */
  seq: number | undefined = 0;
  private digest: string;
  private due: { entry: Entry; name: string }[] = [];
  /** The entry whose blobs are being read. */
  private open?: Verified;
  private readonly serverKeys: ServerKeys;
  private hasMetSelection: boolean;

  constructor(
    readonly terms: Terms,
    heading: string,
    owner: string | undefined,
    private readonly onEntry?: (verified: Verified) => void,
  ) {
    this.links = new Links(terms);
    this.conduct = new Conduct(terms.checkpoint.origin, owner);
    this.serverKeys = new ServerKeys(terms.keys);
    this.digest = nextDigest(FIRST_DIGEST, heading);
    this.hasMetSelection = terms.selection.run === undefined;
  }

  async read(line: string): Promise<void> {
    if (this.isSealed) throw afterSeal();
    const value = parseObject(line);
    if (!value) throw new Fault("format", "The line is not a JSON object.");
    requireCanonical(line, value);

    const blob = this.due.shift();
    if (blob) this.readBlob(line, value, blob.entry, blob.name);
    else if (this.seq === undefined) this.readSeal(value);
    else this.readEntry(line, value);

    if (this.open && this.due.length === 0) {
      await this.conduct.take(this.open);
      this.onEntry?.(this.open);
      this.open = undefined;
    }

    this.digest = nextDigest(this.digest, line);
    const { size } = this.links;
    this.seq = this.due[0]?.entry.seq ?? (size < this.terms.checkpoint.size ? size : undefined);
  }

  private readEntry(line: string, value: JsonObject): void {
    const { size } = this.links;
    if (!hasOnly(value, "entry")) throw new Fault("chain", `Entry ${size} should come next, but this is no entry.`);
    refuseNewer(field(value.entry, "v"), ENTRY_FORMAT, "The entry");
    const entry = shaped(entrySchema, value.entry, "format", "The entry");
    const hash = leafHash(entryIn(line));
    this.links.add(entry, hash);
    this.serverKeys.note(entry);
    this.open = { entry, hash, blobs: {}, erased: [], whole: true };

    const { selection } = this.terms;
    this.hasMetSelection ||= entry.run === selection.run && (selection.case ?? entry.case) === entry.case;
    this.due = selectedBlobs(selection, entry).map((name) => ({ entry, name }));
  }

  private readBlob(line: string, value: JsonObject, entry: Entry, name: string): void {
    const what = `The blob "${name}" of entry ${entry.seq}`;
    if (!hasOnly(value, "blob", "name") || value.name !== name) throw new Fault("blobs", `${what} is missing.`);
    if (sha256(blobIn(line, name)) !== entry.blobs?.[name]) {
      throw new Fault("blobs", `${what} does not have the hash that the entry names.`);
    }
    if (this.open) this.open.blobs[name] = field(value.blob, "value") ?? null;
    this.blobs++;
  }

  private readSeal(value: JsonObject): void {
    if (!hasOnly(value, "seal")) throw new Fault("seal", "The seal should come next, but this is no seal.");
    const { digest, signature } = shaped(sealSchema, value, "seal", "The seal").seal;
    const { publicKey } = parseVerifierKey(this.terms.vkey);
    if (!ed25519.verify(fromHex(signature), sealMessage(digest), publicKey, { zip215: false })) {
      throw new Fault("seal", "The seal's signature does not verify.");
    }
    // Every other line is bound to the checkpoint by now.
    if (digest !== this.digest) throw new Fault("seal", "The seal is for another bundle, or line 1 was altered.");
    if (!this.hasMetSelection) throw new Fault("blobs", "The run or case that was selected is not in the ledger.");
    this.serverKeys.finish();
    this.isSealed = true;
  }
}

export const afterSeal = (): Fault => new Fault("seal", "Something was added after the seal.");

const hasOnly = (value: JsonObject, ...keys: string[]): boolean =>
  Object.keys(value).length === keys.length && keys.every((key) => key in value);
const field = (value: Json | undefined, key: string): Json | undefined =>
  isJsonObject(value) ? value[key] : undefined;
