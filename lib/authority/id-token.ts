import { createLocalJWKSet, errors, jwtVerify } from "jose";
import { messageOf, Refusal } from "@/lib/base/errors";
import { hashJson } from "@/lib/base/hash";
import type { JsonObject } from "@/lib/base/json";
import { SIGN_IN_MS } from "@/lib/base/limits";
import type { StateReader } from "@/lib/base/state";
import { count } from "@/lib/base/text";
import { keyIdOf } from "@/lib/schema/person";
import type { ProviderKey, Trust } from "@/lib/schema/provider";
import { keys, people } from "@/lib/schema/records/people";
import type { EnrolStatement } from "@/lib/schema/statement";
import { claimsIn, groupsClaimed, nameIn, personIdIn, placeOf, type Place } from "./provider";

// The server, the broker and the offline verifier all check a provider's token here.

/** None takes a shared secret, which the server holds too. */
const ALGORITHMS = "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519".split(" ");

/** How far the provider's clock may be from the ledger's. */
const SKEW_SECONDS = 60;

const NOT_ITS_KEY = [errors.JWKSNoMatchingKey, errors.JWSSignatureVerificationFailed];

const invalid = (why: string): Refusal => new Refusal("bad_signature", `The provider's token is not valid: ${why}.`);

/** False if none of these keys signed it. Throws if one did, for another issuer or client, or at another time. */
export async function isSignedWith(held: ProviderKey[], trust: Trust, token: string, time: string): Promise<boolean> {
  try {
    const { payload } = await jwtVerify(token, createLocalJWKSet({ keys: held }), {
      algorithms: ALGORITHMS,
      issuer: trust.issuer,
      audience: trust.clientId,
      requiredClaims: ["exp"],
      currentDate: new Date(time),
      maxTokenAge: SIGN_IN_MS / 1000,
      clockTolerance: SKEW_SECONDS,
    });
    const party = payload.azp ?? ([payload.aud].flat().length === 1 ? trust.clientId : undefined);
    if (party !== trust.clientId) throw new Error("it was issued to another client");
    if (typeof payload.sub !== "string" || payload.sub === "") throw new Error("it names nobody");
    return true;
  } catch (error) {
    if (NOT_ITS_KEY.some((kind) => error instanceof kind)) return false;
    throw invalid(messageOf(error));
  }
}

export type Vouched = Place & { person: string; name: string };

/** Whom a token makes what, at `time`. With `enrolment`, the provider must have signed for that key and ledger too. */
export async function verifyToken(
  trust: Trust,
  token: string,
  time: string,
  enrolment?: EnrolStatement,
): Promise<Vouched> {
  if (!(await isSignedWith(trust.keys, trust, token, time))) throw invalid("governance has not signed for its key");
  const claims = claimsIn(token);
  if (enrolment && claims.nonce !== hashJson(enrolment)) throw invalid("its nonce is for another key or ledger");
  const place = placeOf(trust, claims);
  if (!place) throw unmapped(trust, claims);
  return { ...place, person: personIdIn(claims), name: nameIn(claims) };
}

export function unmapped(trust: Trust, claims: JsonObject): Refusal {
  const claimed = groupsClaimed(trust, claims);
  const found =
    claimed.length === 0
      ? `its token lists no groups in the claim "${trust.claim}"`
      : `you are in ${count(claimed.length, "group")} there (${claimed.slice(0, 10).join(", ")}), and none gives access here`;
  return new Refusal(
    "forbidden",
    `The provider knows you as ${nameIn(claims)}, but ${found}. Ask an owner or a security officer which group to join.`,
  );
}

/** What no token can undo: a removal, a revocation, or the provider's own later word. */
export function requireVouchable(state: StateReader, id: string, token?: string, enrolment?: EnrolStatement): void {
  const person = people.get(state, id);
  if (person?.removed)
    throw new Refusal("forbidden", "The governance quorum has removed you, so only an invitation lets you back in.");
  if (person && !person.vouched) throw invalid("it is for someone who was invited");
  const last = person?.vouched?.token;
  if (token !== undefined && last !== undefined && !(Number(claimsIn(token).iat) >= Number(claimsIn(last).iat)))
    throw invalid("it is older than the last one for this person");
  if (!person && !enrolment) throw invalid("it is for someone who has not joined");
  if (enrolment && keys.get(state, keyIdOf(enrolment.key)))
    throw new Refusal("conflict", "This key is already enrolled. Sign in with it, or make a new one.");
}
