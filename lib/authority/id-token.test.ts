import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { expect, it } from "vitest";
import { verifyToken } from "./id-token";
import { parseMapping, signingKeysIn } from "./trust-terms";

const { publicKey, privateKey } = await generateKeyPair("ES256");
const published = await exportJWK(publicKey);
const keys = signingKeysIn({
  keys: [
    { ...published, x5c: ["ignored"] },
    { ...published, use: "enc" },
    { kty: "oct", k: "AA" },
  ],
});
const mapping = ["CN=Eng,DC=corp = member: Web, data"].map(parseMapping);
const trust = { issuer: "https://id.example", clientId: "gate", claim: "roles", mapping, keys, withinSeconds: 60 };
const iat = 1_800_000_000;
const usual = { iss: trust.issuer, aud: "gate", sub: "1", iat, exp: iat + 3600, roles: "CN=Eng,DC=corp" };

const check = async (claims, alg = "ES256", key = privateKey) =>
  verifyToken(
    trust,
    await new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg }).sign(key),
    new Date(iat * 1000).toISOString(),
  );

it("keeps only public signing keys, and reads a claim that is one text", async () => {
  expect(keys).toEqual([published]);
  expect(await check({})).toMatchObject({ kind: "member", groups: ["data", "web"], name: "1" });
  expect(await check({ aud: ["gate", "other"], azp: "gate", name: "A\nB", email: "a@b" })).toMatchObject({
    name: "a@b",
  });
});

it.each([
  [{ iss: "https://id.example/" }, '"iss"'],
  [{ aud: "other" }, '"aud"'],
  [{ aud: ["gate", "other"] }, "another client"],
  [{ azp: "other" }, "another client"],
  [{ exp: iat - 120 }, '"exp"'],
  [{ exp: undefined }, '"exp"'],
  [{ iat: iat - 400 }, '"iat"'],
  [{ iat: iat + 120 }, '"iat"'],
  [{ sub: undefined }, "nobody"],
  [{ roles: ["cn=eng,dc=corp"] }, "none gives access"],
])("refuses a token with %j", (claims, message) => expect(check(claims)).rejects.toThrow(message));

it("refuses a token under a shared secret", () =>
  expect(check({}, "HS256", new Uint8Array(32))).rejects.toThrow('"alg"'));
