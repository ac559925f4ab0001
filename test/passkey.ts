import { createHash, generateKeyPairSync, randomBytes, sign as signBytes } from "node:crypto";

/** An authenticator in software. */
export function passkeyFor(origin: string) {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const sha256 = (data) => createHash("sha256").update(data).digest();
  const handle = { kind: "passkey", credentialId: randomBytes(16).toString("base64url") };
  const spki = publicKey.export({ type: "spki", format: "der" }).toString("base64url");
  const key = { ...handle, publicKey: spki, algorithm: -7, rpId: new URL(origin).hostname, origin };
  async function signer(hash: string) {
    const challenge = Buffer.from(hash, "hex").toString("base64url");
    const json = Buffer.from(JSON.stringify({ type: "webauthn.get", challenge, origin }));
    const data = Buffer.concat([sha256(key.rpId), Buffer.of(0b101, 0, 0, 0, 0)]);
    const signature = signBytes("sha256", Buffer.concat([data, sha256(json)]), privateKey).toString("base64url");
    const encoded = { authenticatorData: data.toString("base64url"), clientDataJSON: json.toString("base64url") };
    return { ...handle, ...encoded, signature };
  }
  return { key, signer };
}
