import { fromBase64Url } from "@/lib/base/bytes";
import { hashJson } from "@/lib/base/hash";
import { own, sameJson, type JsonObject } from "@/lib/base/json";
import { nameSchema } from "@/lib/base/schemas";
import { PROVIDED_KINDS, type Mapping, type Trust } from "@/lib/schema/provider";
import type { PersonRecord } from "@/lib/schema/records/people";

// What a provider's ID token makes of a person. Whether the token is genuine is for `id-token.ts`.

/** A kind and groups. */
export type Place = { kind: Mapping["as"]; groups: string[] };

export function claimsIn(token: string): JsonObject {
  return JSON.parse(new TextDecoder().decode(fromBase64Url(token.split(".")[1] ?? ""))) as JsonObject;
}

/** An invited person is named after a key, so no subject can come out as one of them. */
export const personIdIn = ({ iss, sub }: JsonObject): string => `person_${hashJson({ iss, sub }).slice(0, 32)}`;

export function nameIn(claims: JsonObject): string {
  const names = [claims.name, claims.preferred_username, claims.email, claims.sub];
  return names.map((name) => nameSchema.safeParse(name).data?.trim()).find(Boolean) ?? personIdIn(claims);
}

export function groupsClaimed({ claim }: Trust, claims: JsonObject): string[] {
  return [own(claims, claim)].flat().filter((group) => typeof group === "string");
}

/** Groups come only from the lines of the kind that wins, or an approver for one team would approve for their own too. */
export function placeOf(trust: Trust, claims: JsonObject): Place | undefined {
  if (claims.iss !== trust.issuer || ![claims.aud].flat().includes(trust.clientId)) return undefined;
  const claimed = groupsClaimed(trust, claims);
  const lines = trust.mapping.filter(({ from }) => claimed.includes(from));
  const kind = PROVIDED_KINDS.find((one) => lines.some(({ as }) => as === one));
  return kind && { kind, groups: [...new Set(lines.flatMap(({ as, groups }) => (as === kind ? groups : [])))].sort() };
}

/** Whether some lines of the mapping add up to this place. Without the token, no more can be told. */
export function isMapped({ mapping }: Trust, { kind, groups }: Place): boolean {
  const lines = mapping.filter((line) => line.as === kind && line.groups.every((group) => groups.includes(group)));
  return lines.length > 0 && groups.every((group) => lines.some((line) => line.groups.includes(group)));
}

export const isPlaced = ({ kind, groups = [] }: PersonRecord, place: Place | undefined): boolean =>
  place?.kind === kind && sameJson(place.groups, groups);
