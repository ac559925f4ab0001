import { CompactSign, compactVerify, decodeProtectedHeader, type JWK } from "jose";
import { z } from "zod";
import { utf8 } from "@/lib/base/bytes";
import { Refusal } from "@/lib/base/errors";
import type { Transaction } from "@/lib/fold/transaction";
import { recordIssue } from "@/lib/gate/steps";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { ledger } from "@/lib/schema/records/governance";
import { ONLY } from "@/lib/base/state";
import type { Identity } from "../identity/identity";
import type { ServerKey } from "../identity/server-key";

const TYPE = "countersign-capability+jwt";

const claimsSchema = z.object({ jti: z.string(), sub: z.string(), action: z.string() });
type Claims = z.infer<typeof claimsSchema>;

/** Marks an issue as the broker's own, so that a row written by hand yields no token. No token is ever stored. */
function macOf(key: ServerKey, { id, agent, action }: CaseRecord, expiresAt: string): string {
  return key.mac(JSON.stringify([id, agent, action, expiresAt]));
}

/** The key that the ledger names. A node that lacks it allows nothing. */
export function requireKey(tx: Transaction, identity: Identity): ServerKey {
  return identity.require(ledger.require(tx, ONLY).vkey);
}

export function issue(tx: Transaction, identity: Identity, record: CaseRecord): CaseRecord {
  const key = requireKey(tx, identity);
  return recordIssue(tx, record, (expiresAt) => macOf(key, record, expiresAt));
}

/** The token of an unspent capability. Ed25519 is deterministic, so asking twice gives the same one. */
export async function tokenFor(identity: Identity, record: CaseRecord): Promise<string | undefined> {
  if (record.capability?.state !== "issued") return undefined;
  const { issuedAt, expiresAt, mac } = record.capability;
  const key = identity.find((one) => macOf(one, record, expiresAt) === mac);
  if (!key) throw new Refusal("bad_capability", "This server did not issue the capability that the database shows.");
  const seconds = (time: string): number => Math.floor(Date.parse(time) / 1000);
  const claims = { iss: identity.ledger, jti: record.id, sub: record.agent, tool: record.tool, action: record.action };
  return new CompactSign(utf8(JSON.stringify({ ...claims, iat: seconds(issuedAt), exp: seconds(expiresAt) })))
    .setProtectedHeader({ alg: "EdDSA", typ: TYPE, kid: key.id })
    .sign(key.privateKey);
}

export async function openToken(identity: Identity, token: string): Promise<Claims> {
  try {
    const { kid } = decodeProtectedHeader(token);
    const { verifyingKey } = identity.find(({ id }) => id === kid) ?? identity.key;
    const { payload, protectedHeader } = await compactVerify(token, verifyingKey, { algorithms: ["EdDSA"] });
    z.literal(TYPE).parse(protectedHeader.typ);
    return claimsSchema.parse(JSON.parse(new TextDecoder().decode(payload)));
  } catch {
    throw new Refusal("bad_capability", "This is not a capability that this server signed.");
  }
}

export function jwkOf({ verifyingKey, id }: ServerKey): JWK {
  return { ...verifyingKey.export({ format: "jwk" }), alg: "EdDSA", use: "sig", kid: id };
}
