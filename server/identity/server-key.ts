import { createECDH, createPrivateKey, createPublicKey, generateKeyPairSync, sign, type KeyObject } from "node:crypto";
import { fromBase64Url } from "@/lib/base/bytes";
import { sha256 } from "@/lib/base/hash";
import { parseVerifierKey, verifierKey } from "@/lib/log/checkpoint";
import { SealingKey } from "./sealing";
import { tagWith } from "./tag";

/** A PEM block with the lines before it, which PEM readers pass over. */
const BLOCK = /(?:^Ledger: (\S+)\s+^Markers: ([0-9a-f]{64})\s+)?^(-----BEGIN [^]*?-----END [A-Z ]+-----)/gm;

const hmac = (key: string, text: string): string => tagWith(key)(text);

/** One of the server's Ed25519 keys. */
export class ServerKey {
  readonly verifyingKey: KeyObject;
  readonly publicKey: Uint8Array;
  /** The ledger's name follows from its first key, and later keys inherit it. */
  readonly ledger: string;
  readonly vkey: string;
  readonly id: string;
  /** For notices that wait on a caller's disk. It outlasts a rotation. */
  readonly sealing: SealingKey;
  private readonly macKey: string;
  /** Inherited too, so that a credential keeps its marker over a rotation. The reader's thread needs it. */
  readonly markerKey: string;

  private constructor(
    readonly privateKey: KeyObject,
    ledger?: string,
    markerKey?: string,
  ) {
    if (privateKey.asymmetricKeyType !== "ed25519") throw new Error("It is not an Ed25519 key.");
    this.verifyingKey = createPublicKey(privateKey);
    const { x = "", d = "" } = privateKey.export({ format: "jwk" });
    this.publicKey = fromBase64Url(x);
    this.ledger = ledger ?? `countersign/${sha256(this.publicKey).slice(0, 16)}`;
    this.vkey = verifierKey(this.ledger, this.publicKey);
    this.id = parseVerifierKey(this.vkey).id;
    this.macKey = sha256(`countersign mac\n${d}`);
    this.markerKey = markerKey ?? sha256(`countersign marker\n${d}`);
    this.sealing = new SealingKey(sha256(`countersign sealing\n${this.markerKey}`));
  }

  static generate(after?: ServerKey): ServerKey {
    return new ServerKey(generateKeyPairSync("ed25519").privateKey, after?.ledger, after?.markerKey);
  }

  /** Every key in the text. `source` names it in an error. */
  static parse(text: string, source: string): ServerKey[] {
    try {
      const blocks = [...text.replaceAll("\\n", "\n").trim().matchAll(BLOCK)];
      if (blocks.length === 0) throw new Error("It holds no PEM block.");
      return blocks.map(([, ledger, markerKey, pem = ""]) => new ServerKey(createPrivateKey(pem), ledger, markerKey));
    } catch (cause) {
      throw new Error(`${source} must hold an Ed25519 private key in PEM form, with no passphrase.`, { cause });
    }
  }

  get text(): string {
    const pem = this.privateKey.export({ type: "pkcs8", format: "pem" }).toString();
    return `Ledger: ${this.ledger}\nMarkers: ${this.markerKey}\n${pem}`;
  }

  sign(message: Uint8Array): Uint8Array {
    return sign(null, message, this.privateKey);
  }

  mac(text: string): string {
    return hmac(this.macKey, text);
  }

  /** Tells other nodes, through a database that they do not trust, who the first owner is. It outlasts a rotation. */
  vouchFor(fingerprint: string): string {
    return hmac(sha256(`countersign first owner\n${this.markerKey}`), fingerprint);
  }

  /** Encrypts what nodes share through the database. It outlasts a rotation. */
  get sealingKey(): Buffer {
    return Buffer.from(sha256(`countersign sealing\n${this.markerKey}`), "hex");
  }

  /** Names this server to push services. Subscriptions are bound to it, so it outlasts a rotation. */
  get vapid(): { publicKey: string; privateKey: string } {
    const secret = Buffer.from(sha256(`countersign push\n${this.markerKey}`), "hex");
    const pair = createECDH("prime256v1");
    pair.setPrivateKey(secret);
    return { publicKey: pair.getPublicKey("base64url"), privateKey: secret.toString("base64url") };
  }

  /** The tag in a credential's marker. It is keyed, so a marker confirms no guess. */
  tag(secret: string): string {
    return hmac(this.markerKey, secret);
  }
}
