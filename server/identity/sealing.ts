import { lazy } from "@/lib/base/search";

// Text that only the server can open: ECDH on P-256 with a key that is used once, HKDF, then AES-GCM.

/** The hook imports this for every result, and few hold a secret. */
const crypto = lazy(() => process.getBuiltinModule("node:crypto"));

const CURVE = "prime256v1";
const CIPHER = "aes-256-gcm";
const [POINT_BYTES, MAC_BYTES] = [65, 16];

function keyAndNonce(shared: Buffer, sender: Buffer): [Buffer, Buffer] {
  const bytes = Buffer.from(crypto().hkdfSync("sha256", shared, sender, "countersign sealed notice", 44));
  return [bytes.subarray(0, 32), bytes.subarray(32)];
}

export function seal(text: string, publicKey: string): string {
  const once = crypto().createECDH(CURVE);
  const sender = once.generateKeys();
  const cipher = crypto().createCipheriv(CIPHER, ...keyAndNonce(once.computeSecret(publicKey, "base64url"), sender));
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return Buffer.concat([sender, cipher.getAuthTag(), body]).toString("base64url");
}

export class SealingKey {
  private readonly pair = crypto().createECDH(CURVE);

  /** `secret` is 32 bytes in hex. */
  constructor(secret: string) {
    this.pair.setPrivateKey(secret, "hex");
  }

  get publicKey(): string {
    return this.pair.getPublicKey("base64url");
  }

  /** Throws for a text that was changed, or sealed for another key. */
  open(sealed: string): string {
    const bytes = Buffer.from(sealed, "base64url");
    const sender = bytes.subarray(0, POINT_BYTES);
    const [key, nonce] = keyAndNonce(this.pair.computeSecret(sender), sender);
    const decipher = crypto().createDecipheriv(CIPHER, key, nonce, { authTagLength: MAC_BYTES });
    decipher.setAuthTag(bytes.subarray(POINT_BYTES, POINT_BYTES + MAC_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(POINT_BYTES + MAC_BYTES)), decipher.final()]).toString();
  }
}
