import { createHmac, createPrivateKey, createPublicKey, generateKeyPairSync, sign, type KeyObject } from "node:crypto";
import { link, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fromBase64Url, randomHex } from "@/lib/encoding/bytes";
import { sha256 } from "@/lib/encoding/hash";
import { messageOf, Refusal } from "@/lib/errors";
import { openCheckpoint, verifierKey } from "@/lib/ledger/checkpoint";
import type { TreeHead } from "./ithz/store";

const FILES = { key: "signing-key.pem", owner: "first-owner.txt", checkpoint: "checkpoint.txt" };

/** What must live outside the database: the signing key, the first owner's fingerprint and the last checkpoint seen. */
export class Identity {
  readonly verifyingKey: KeyObject;
  readonly publicKey: Uint8Array;
  /** The ledger's name, which follows from its first key. */
  readonly ledger: string;
  readonly vkey: string;
  private readonly macKey: string;

  private constructor(
    private readonly folder: string,
    readonly signingKey: KeyObject,
  ) {
    this.verifyingKey = createPublicKey(signingKey);
    const { x = "", d = "" } = signingKey.export({ format: "jwk" });
    this.publicKey = fromBase64Url(x);
    this.ledger = `countersign/${sha256(this.publicKey).slice(0, 16)}`;
    this.vkey = verifierKey(this.ledger, this.publicKey);
    this.macKey = sha256(`countersign mac\n${d}`);
  }

  /** Makes a key only for a ledger that has none yet. */
  static async open(folder: string, ledgerIsEmpty: boolean): Promise<Identity> {
    const path = join(folder, FILES.key);
    if (ledgerIsEmpty) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const { privateKey } = generateKeyPairSync("ed25519");
      await createOnce(path, privateKey.export({ type: "pkcs8", format: "pem" }).toString());
    }
    const pem = await readIfThere(path);
    if (pem === undefined) {
      throw new Error(`The database holds a ledger, but ${path} is missing. Use the data folder that goes with it.`);
    }
    return new Identity(folder, createPrivateKey(pem));
  }

  sign(message: Uint8Array): Uint8Array {
    return sign(null, message, this.signingKey);
  }

  mac(text: string): string {
    return createHmac("sha256", this.macKey).update(text).digest("hex");
  }

  async firstOwner(): Promise<string> {
    const fingerprint = await readIfThere(join(this.folder, FILES.owner));
    if (fingerprint) return fingerprint.trim();
    throw new Refusal("unavailable", `No signature can be checked: ${FILES.owner} is missing from the data folder.`);
  }

  pinFirstOwner(fingerprint: string): Promise<void> {
    return replace(join(this.folder, FILES.owner), `${fingerprint}\n`);
  }

  async lastCheckpoint(): Promise<TreeHead> {
    const path = join(this.folder, FILES.checkpoint);
    const note = await readIfThere(path);
    try {
      return note === undefined ? { size: 0, root: "" } : openCheckpoint(note, this.vkey);
    } catch (error) {
      throw new Error(`${path} is not a checkpoint of this server. ${messageOf(error)}`, { cause: error });
    }
  }

  rememberCheckpoint(note: string): Promise<void> {
    return replace(join(this.folder, FILES.checkpoint), note);
  }
}

const hasCode = (error: unknown, code: string): boolean => (error as NodeJS.ErrnoException).code === code;

async function readIfThere(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch((error: unknown) => {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  });
}

/** Files are written aside and then moved, so that a crash leaves the old one or the new one, never half. */
async function draft(path: string, text: string): Promise<string> {
  const aside = `${path}.${randomHex(4)}.tmp`;
  await writeFile(aside, text, { mode: 0o600, flush: true });
  return aside;
}

async function replace(path: string, text: string): Promise<void> {
  await rename(await draft(path, text), path);
}

async function createOnce(path: string, text: string): Promise<void> {
  const aside = await draft(path, text);
  try {
    await link(aside, path);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  } finally {
    await rm(aside);
  }
}
