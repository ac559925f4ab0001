import { z } from "zod";

export const personKindSchema = z.enum(["approver", "auditor", "security", "owner"]);
export type PersonKind = z.infer<typeof personKindSchema>;

/** `propose` is authoring an amendment; `govern` is counting towards the governance quorum. */
export type Power = "read" | "approve" | "halt" | "propose" | "govern";

const POWERS: Record<PersonKind, readonly Power[]> = {
  auditor: ["read"],
  approver: ["read", "approve", "halt", "propose"],
  security: ["read", "halt", "propose", "govern"],
  owner: ["read", "approve", "halt", "propose", "govern"],
};

export const KIND_NAMES: Record<PersonKind, string> = {
  approver: "an approver",
  auditor: "an auditor",
  security: "a security officer",
  owner: "an owner",
};

export function may(kind: PersonKind, power: Power): boolean {
  return POWERS[kind].includes(power);
}

/** "an approver or an owner", for messages that say whom to ask. */
export function whoMay(power: Power): string {
  const names = personKindSchema.options.filter((kind) => may(kind, power)).map((kind) => KIND_NAMES[kind]);
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}
