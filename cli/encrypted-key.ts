import { createCipheriv, randomBytes, scryptSync, type KeyObject } from "node:crypto";

// PKCS#8 under scrypt (RFC 7914, section 7). Node reads that format, but writes only 2,048 rounds of PBKDF2.

/** OpenSSL refuses to read a key that needs over 32 MiB, so the rest of the cost is in `p`. */
const COST = { N: 16_384, r: 8, p: 5 };
const [INTEGER, BYTES, OID, SEQUENCE] = [0x02, 0x04, 0x06, 0x30];
const [PBES2, SCRYPT, AES_256_CBC] = ["2a864886f70d01050d", "2b06010401da47040b", "60864801650304012a"];

/** One DER value, of under 256 bytes. */
function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(body.length < 128 ? [tag, body.length] : [tag, 0x81, body.length]), body]);
}

const algorithm = (id: string, settings: Buffer): Buffer => der(SEQUENCE, der(OID, Buffer.from(id, "hex")), settings);
const integer = (n: number): Buffer => der(INTEGER, Buffer.from(n < 128 ? [n] : [n >> 8, n & 0xff]));

export function encryptedPem(key: KeyObject, passphrase: string): string {
  const [salt, iv] = [randomBytes(16), randomBytes(16)];
  const cipher = createCipheriv("aes-256-cbc", scryptSync(passphrase, salt, 32, COST), iv);
  const body = Buffer.concat([cipher.update(key.export({ type: "pkcs8", format: "der" })), cipher.final()]);
  const derivation = algorithm(SCRYPT, der(SEQUENCE, der(BYTES, salt), ...[COST.N, COST.r, COST.p].map(integer)));
  const scheme = algorithm(PBES2, der(SEQUENCE, derivation, algorithm(AES_256_CBC, der(BYTES, iv))));
  const text = der(SEQUENCE, scheme, der(BYTES, body))
    .toString("base64")
    .replace(/.{1,64}/g, "$&\n");
  return `-----BEGIN ENCRYPTED PRIVATE KEY-----\n${text}-----END ENCRYPTED PRIVATE KEY-----\n`;
}

export const isUnderScrypt = (pem: string): boolean =>
  Buffer.from(pem.replace(/-----.*-----/g, ""), "base64").includes(SCRYPT, 0, "hex");
