import { p256 } from "@noble/curves/nist.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { z } from "zod";
import { fromBase64Url, fromHex, toBase64Url, toHex, type Bytes } from "@/lib/base/bytes";
import { hashJson, sha256 } from "@/lib/base/hash";
import { keyIdOf, type Passkey, type PublicKey } from "@/lib/schema/person";
import type { Signature, Signed, Statement } from "@/lib/schema/statement";

type Assertion = { authenticatorData: string; clientDataJSON: string; signature: string };

const ALGORITHMS = {
  [-7]: { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" },
  [-8]: { name: "Ed25519" },
  [-257]: { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" },
};

const FLAGS_AT = 32;
const USER_PRESENT_AND_VERIFIED = 0b101;

const clientDataSchema = z.object({
  type: z.literal("webauthn.get"),
  challenge: z.string(),
  origin: z.string(),
  crossOrigin: z.literal(false).optional(),
});

/**
 * Checks a WebAuthn assertion against what its key was enrolled with. It needs no server state,
 * so an auditor's browser can repeat it years later. Signature counters are ignored: synced passkeys have none.
 */
async function verifyAssertion(assertion: Assertion, key: Passkey, challenge: Bytes): Promise<boolean> {
  const clientDataBytes = fromBase64Url(assertion.clientDataJSON);
  const clientData = clientDataSchema.parse(JSON.parse(new TextDecoder().decode(clientDataBytes)));
  if (clientData.challenge !== toBase64Url(challenge) || clientData.origin !== key.origin) return false;

  const data = fromBase64Url(assertion.authenticatorData);
  if (toHex(data.subarray(0, FLAGS_AT)) !== sha256(key.rpId)) return false;
  if (((data[FLAGS_AT] ?? 0) & USER_PRESENT_AND_VERIFIED) !== USER_PRESENT_AND_VERIFIED) return false;

  const algorithm = ALGORITHMS[key.algorithm];
  const publicKey = await crypto.subtle.importKey("spki", fromBase64Url(key.publicKey), algorithm, false, ["verify"]);
  const given = fromBase64Url(assertion.signature);
  // Authenticators write ECDSA signatures in DER, and WebCrypto reads the two bare numbers.
  const signature = key.algorithm === -7 ? p256.Signature.fromBytes(given, "der").toBytes("compact") : given;
  const message = concatBytes(data, fromHex(sha256(clientDataBytes)));
  return crypto.subtle.verify(algorithm, publicKey, signature, message);
}

/** Whatever holds a private key: an authenticator, the browser or a key file. It signs a statement's hash. */
export type Signer = (hash: string) => Promise<Signature>;

export async function sign<S extends Statement>(statement: S, signer: Signer): Promise<Signed<S>> {
  return { statement, signature: await signer(hashJson(statement)) };
}

/** Malformed keys and signatures are simply not valid. */
export async function verifySigned({ statement, signature }: Signed, key: PublicKey): Promise<boolean> {
  if (keyIdOf(signature) !== keyIdOf(key)) return false;
  const hash = fromHex(hashJson(statement));
  try {
    if (key.kind === "passkey") return signature.kind === "passkey" && (await verifyAssertion(signature, key, hash));
    const publicKey = await crypto.subtle.importKey("raw", fromBase64Url(key.publicKey), "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", publicKey, fromBase64Url(signature.signature), hash);
  } catch {
    return false;
  }
}
