import type { Configuration } from "openid-client";
import { isSignedWith, requireVouchable, unmapped, verifyToken, type Vouched } from "@/lib/authority/id-token";
import { claimsIn, isPlaced, nameIn, personIdIn, placeOf, type Place } from "@/lib/authority/provider";
import { Refusal } from "@/lib/base/errors";
import { ONLY, type StateReader } from "@/lib/base/state";
import type { Appender } from "@/lib/fold/appender";
import { keyIdOf } from "@/lib/schema/person";
import type { LapseCause } from "@/lib/schema/provider";
import { people, provider, type PersonRecord, type ProviderRecord } from "@/lib/schema/records/people";
import type { EnrolStatement } from "@/lib/schema/statement";
import type { Context } from "../context";
import { publishedKeys } from "./discovery";

// What follows from a token that has just come from the provider.

export function requireProvider(state: StateReader): ProviderRecord {
  const trusted = provider.get(state, ONLY);
  if (!trusted) throw new Refusal("not_found", "Single sign-on is not set up here.");
  return trusted;
}

export function lapsePerson(tx: Appender, id: string, cause: LapseCause): void {
  const person = people.get(tx, id);
  if (person?.vouched && !person.lapsed && !person.removed) tx.append({ type: "person.lapsed", person: id, cause });
}

/** Whether a place gives a person all that they have. An approver in no group has more than one in some. */
function covers({ kind, groups }: Place, { kind: had, groups: held = [] }: PersonRecord): boolean {
  if (kind !== had || (kind === "approver" && held.length === 0 && groups.length > 0)) return false;
  return held.every((group) => groups.includes(group));
}

/**
 * Throws unless the person has access afterwards, or could join. A token is recorded when it changes something, and
 * only one under a key that governance signed for can. Under the provider's newer keys, people keep what they have.
 */
export async function takeWord(
  context: Context,
  { trust, motion }: ProviderRecord,
  client: Configuration,
  token: string,
  enrolment?: EnrolStatement,
): Promise<Vouched> {
  const { store, now } = context;
  const isSignedFor = await isSignedWith(trust.keys, trust, token, now());
  if (!isSignedFor && !(await isSignedWith(await publishedKeys(client), trust, token, now())))
    throw new Refusal("bad_signature", "The provider's token is not signed by any key that it publishes.");
  const claims = claimsIn(token);
  const id = personIdIn(claims);
  const place = placeOf(trust, claims);

  const refusal = async (why: Refusal): Promise<Refusal> => {
    await store.write((tx) => lapsePerson(tx, id, "changed"));
    return why;
  };
  if (!place) throw await refusal(unmapped(trust, claims));
  if (!isSignedFor) {
    const person = await store.read((state) => people.get(state, id));
    const waits = new Refusal(
      "conflict",
      "The provider has begun to use a new signing key. Ask an owner or a security officer to sign for it, " +
        "under Settings → People, and then sign in again.",
    );
    if (!person || person.lapsed || person.removed || !covers(place, person)) throw await refusal(waits);
    if (enrolment) throw waits;
    return { kind: place.kind, groups: person.groups ?? [], person: id, name: nameIn(claims) };
  }

  const vouched = await verifyToken(trust, token, now(), enrolment);
  await store.write((tx) => {
    if (requireProvider(tx).motion !== motion)
      throw new Refusal("conflict", "The terms of single sign-on have just changed. Sign in again.");
    const person = people.get(tx, id);
    const isNews = person && (person.removed || person.lapsed !== undefined || !isPlaced(person, place));
    if (!enrolment && !isNews) return;
    requireVouchable(tx, id, token, enrolment);
    tx.append({
      type: "person.vouched",
      person: id,
      key: enrolment && keyIdOf(enrolment.key),
      as: place.kind,
      groups: place.groups,
      blobs: { token, enrolment },
    });
  });
  return vouched;
}
