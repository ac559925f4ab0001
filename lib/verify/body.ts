import { sha256 } from "@/lib/base/hash";
import { isJsonObject, type Json, type JsonObject } from "@/lib/base/json";
import {
  blobIn,
  entryIn,
  erasedLine,
  FIRST_DIGEST,
  isSignedBy,
  nextDigest,
  sealMessage,
  sealSchema,
  skipSchema,
  withheldLine,
} from "@/lib/log/bundle";
import { ENTRY_FORMAT, entrySchema } from "@/lib/log/entry";
import { leafHash } from "@/lib/log/merkle";
import { blobNames, mayWithhold } from "@/lib/log/selection";
import { CALL, partsOf } from "@/lib/schema/call";
import { Completeness } from "./completeness";
import { Conduct } from "./conduct";
import { Erasures } from "./erasures";
import { ServerKeys, type BundleTerms } from "./heading";
import { parseObject, requireCanonical } from "./lines";
import { Links } from "./links";
import { Fault, refuseNewer, shaped, type Verified, type VerifyOptions } from "./report";

/** Reads the lines after the first. At any point it knows what must come: a named blob, entries or the seal. */
export class Body {
  readonly links: Links;
  readonly completeness: Completeness;
  readonly conduct: Conduct;
  readonly erasures = new Erasures();
  readonly linksOnly: boolean;
  blobs = 0;
  isSealed = false;
  /** The entry that the line being read should belong to. */
  seq: number | undefined = 0;
  private digest: string;
  /** The entry whose blobs are being read, and the names of those still to come. */
  private open?: Verified;
  private due: string[] = [];
  private readonly serverKeys: ServerKeys;

  constructor(
    readonly terms: BundleTerms,
    heading: string,
    { owner, linksOnly = false, onVoid }: VerifyOptions,
  ) {
    this.linksOnly = linksOnly;
    this.links = new Links(terms);
    this.completeness = new Completeness(terms.selection);
    this.conduct = new Conduct(terms.checkpoint.origin, owner, onVoid);
    this.serverKeys = new ServerKeys(terms.keys);
    this.digest = nextDigest(FIRST_DIGEST, heading);
  }

  /** Returns the entry that this line completes, for its conduct to be checked before `advance`. */
  read(line: string, number: number): Verified | undefined {
    const name = this.due.shift();
    if (this.open && name !== undefined) this.readBlob(line, number, this.open, name);
    else if (this.seq === undefined) this.readSeal(this.parse(line));
    else this.readEntry(line, this.parse(line));
    this.digest = nextDigest(this.digest, line);
    const whole = this.due.length === 0 && !this.linksOnly ? this.open : undefined;
    if (whole) this.erasures.checkKept(whole);
    return whole;
  }

  advance(): void {
    if (this.due.length > 0) return;
    const { size } = this.links;
    this.open = undefined;
    this.seq = size < this.terms.checkpoint.size ? size : undefined;
  }

  private parse(line: string): JsonObject {
    const value = parseObject(line);
    if (!value) throw new Fault("format", "The line is not a JSON object.");
    if (!this.linksOnly) requireCanonical(line);
    return value;
  }

  private readEntry(line: string, value: JsonObject): void {
    const { links, completeness } = this;
    if ("skipped" in value) {
      links.skip(shaped(skipSchema, value, "format", "The skipped stretch").skipped);
      return completeness.skip();
    }
    const text = entryIn(line);
    if (text === undefined || !hasOnly(value, "entry")) {
      throw new Fault("chain", `Entry ${links.size} should come next, but this is no entry.`);
    }
    refuseNewer(field(value.entry, "v"), ENTRY_FORMAT, "The entry");
    const entry = shaped(entrySchema, value.entry, "format", "The entry");
    const hash = leafHash(text);
    links.add(entry, hash);
    this.serverKeys.note(entry);
    this.erasures.note(entry);
    const isSelected = completeness.take(entry);
    this.open = { entry, hash, blobs: {}, erased: [], isSelected, whole: isSelected || links.skipped === 0 };
    if (isSelected) this.due = blobNames(this.terms.selection, entry);
  }

  private readBlob(line: string, number: number, open: Verified, name: string): void {
    const { entry, erased } = open;
    const value = this.linksOnly ? undefined : this.parse(line);
    const text = blobIn(line, name);
    if (text === undefined && line === erasedLine(name)) {
      erased.push(name);
      return this.erasures.claim(entry, name, number);
    }
    if (text === undefined && line === withheldLine(name) && mayWithhold(this.terms.selection, entry, name)) return;
    const fault = (why: string): Fault => new Fault("blobs", `The blob "${name}" of entry ${entry.seq} ${why}.`);
    if (text === undefined || (value && !hasOnly(value, "blob", "name"))) throw fault("is missing");
    if (sha256(text) !== entry.blobs?.[name]) throw fault("does not have the hash that the entry names");
    this.blobs++;
    if (!value) return;
    const found = field(value.blob, "value") ?? null;
    if (name === CALL && entry.type === "case.decided") open.blobs = partsOf({ call: found });
    // No check reads one of that name, and it would lend its fields to those that are not there.
    else if (name !== "__proto__") open.blobs[name] = found;
  }

  private readSeal(value: JsonObject): void {
    if (!hasOnly(value, "seal")) throw new Fault("seal", "The seal should come next, but this is no seal.");
    const { digest, signature } = shaped(sealSchema, value, "seal", "The seal").seal;
    if (!isSignedBy(this.terms.vkey, sealMessage(digest), signature)) {
      throw new Fault("seal", "The seal's signature does not verify.");
    }
    this.erasures.finish();
    // Every other line is bound to the checkpoint by now.
    if (digest !== this.digest) throw new Fault("seal", "The seal is for another bundle.");
    this.completeness.finish();
    this.serverKeys.finish();
    this.conduct.finish();
    this.isSealed = true;
  }
}

const hasOnly = (value: JsonObject, ...keys: string[]): boolean =>
  Object.keys(value).length === keys.length && keys.every((key) => key in value);
const field = (value: Json | undefined, key: string): Json | undefined =>
  isJsonObject(value) ? value[key] : undefined;
