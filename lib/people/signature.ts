import { z } from "zod";
import { fromBase64Url, fromHex } from "@/lib/encoding/bytes";
import { hashJson } from "@/lib/encoding/hash";
import { base64UrlSchema } from "@/lib/encoding/schemas";
import { verifyAssertion } from "./assertion";
import { ed25519PublicSchema, keyIdOf, type PublicKey } from "./key";
import type { Statement } from "./statement";

export const signatureSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("ed25519"), publicKey: ed25519PublicSchema, signature: base64UrlSchema }),
  z.strictObject({
    kind: z.literal("passkey"),
    credentialId: base64UrlSchema,
    authenticatorData: base64UrlSchema,
    clientDataJSON: base64UrlSchema,
    signature: base64UrlSchema,
  }),
]);
export type Signature = z.infer<typeof signatureSchema>;

export type Signed<S extends Statement = Statement> = { statement: S; signature: Signature };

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
