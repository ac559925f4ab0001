import { fromHex, randomHex, toBase64Url } from "@/lib/base/bytes";
import { hashJson, sha256 } from "@/lib/base/hash";
import type { EnrolStatement } from "@/lib/schema/statement";
import type { Client } from "./client";

/** What a browser keeps while it is away at the provider. */
export type Trip = { state: string; verifier: string; nonce: string; statement?: EnrolStatement };

/** With a statement, the nonce is its hash. So the provider signs for that key, in that ledger. */
export async function beginTrip(client: Client, statement?: EnrolStatement): Promise<{ url: string; trip: Trip }> {
  const [state, verifier, nonce] = [randomHex(32), randomHex(32), statement ? hashJson(statement) : randomHex(32)];
  const challenge = toBase64Url(fromHex(sha256(verifier)));
  const body = { state, nonce, challenge, enrolling: statement !== undefined };
  return { ...(await client.call("beginSignOn", { body })), trip: { state, verifier, nonce, statement } };
}
