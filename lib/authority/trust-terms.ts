import { Refusal } from "@/lib/base/errors";
import { isJsonObject, sameJson } from "@/lib/base/json";
import { count } from "@/lib/base/text";
import { KIND_NAMES } from "@/lib/schema/person";
import {
  mappingSchema,
  PROVIDED_KINDS,
  publishedKeySchema,
  type Mapping,
  type ProviderKey,
  type Trust,
} from "@/lib/schema/provider";

// The terms of a trust, as people write and read them.

/** `GROUP=KIND` or `GROUP=KIND:OURS,OURS`. The provider's name for a group may hold any sign. */
export function parseMapping(text: string): Mapping {
  const [, from = "", as = "", ours = ""] = /^(.+)=\s*(\w+)\s*(?::([^=]*))?$/.exec(text.trim()) ?? [];
  const refuse = (why: string): Refusal => new Refusal("bad_request", `"${text.trim()}" cannot be mapped. ${why}`);
  if (!from) throw refuse("Write GROUP=KIND or GROUP=KIND:OUR-GROUP, such as engineering=member:platform.");
  if (!PROVIDED_KINDS.some((kind) => kind === as))
    throw refuse("A provider can make a member, an approver or an auditor. Owners and security officers are invited.");
  const groups = [...new Set(ours.toLowerCase().split(/[\s,]+/))].filter(Boolean).sort();
  const { data, error } = mappingSchema.safeParse({ from: from.trim(), as, groups });
  if (!data) throw refuse(`${error.issues[0]?.message ?? ""}.`);
  return data;
}

export const mappingText = ({ from, as, groups }: Mapping): string =>
  `${from}=${as}${groups.length > 0 ? `:${groups.join(",")}` : ""}`;

export function describePlace(kind: Mapping["as"], groups: readonly string[]): string {
  if (groups.length > 0) return `${KIND_NAMES[kind]} in ${groups.join(", ")}`;
  return kind === "approver" ? "an approver for every team" : KIND_NAMES[kind];
}

export function describeSeconds(seconds: number): string {
  if (seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
}

export function describeTrust({ issuer, mapping, keys, withinSeconds }: Trust): string {
  const lines = mapping.map(({ from, as, groups }) => `${from} as ${describePlace(as, groups)}`);
  const ends = `Access ends within ${describeSeconds(withinSeconds)} of its last word`;
  return `Trust ${issuer}, by ${count(keys.length, "signing key")}, to sign in ${lines.join("; ")}. ${ends}`;
}

/** The keys in a provider's key set that can sign a token, in an order that does not depend on the provider's. */
export function signingKeysIn(set: unknown): ProviderKey[] {
  const listed = isJsonObject(set) && Array.isArray(set.keys) ? set.keys : [];
  const keys = listed
    .filter((key) => isJsonObject(key) && (key.use ?? "sig") === "sig")
    .flatMap((key) => publishedKeySchema.safeParse(key).data ?? []);
  if (keys.length > 0) return keys.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  throw new Refusal(
    "bad_request",
    'This is not a key set: it should be JSON that lists public signing keys in "keys".',
  );
}

export const keysNotIn = (held: readonly ProviderKey[], others: readonly ProviderKey[]): ProviderKey[] =>
  others.filter((key) => !held.some((one) => sameJson(one, key)));

export const keyNames = (keys: readonly ProviderKey[]): string[] => keys.map(({ kid, kty }) => kid ?? `unnamed ${kty}`);
