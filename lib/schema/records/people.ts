import { Table } from "@/lib/base/state";
import type { PersonKind, PublicKey } from "../person";
import type { EnrolStatement, MotionStatement, Signature, Signed } from "../statement";

export type PersonRecord = {
  id: string;
  name: string;
  kind: PersonKind;
  time: string;
  keys: string[];
  removed: boolean;
  groups?: string[];
  /** The motion that last set the groups, where the invitation did not. */
  regrouped?: string;
};
export const people = new Table<PersonRecord>("person");

export type KeyRecord = {
  id: string;
  person: string;
  enrolment: Signed<EnrolStatement>;
  /** The motion that invited it. The first owner's first key has none. */
  motion: string | null;
  time: string;
  revoked: boolean;
};
export const keys = new Table<KeyRecord>("key");

/** Unused invitations, by their public half. */
export type InvitationRecord = {
  id: string;
  motion: string;
  as: PersonKind;
  groups?: string[];
  person: string | null;
  expiresAt: string;
};
export const invitations = new Table<InvitationRecord>("invitation");

export type SignatureRecord = { by: string; name: string; time: string; keyKind: PublicKey["kind"] };

export type MotionRecord = {
  id: string;
  statement: MotionStatement;
  signatures: (SignatureRecord & { signature: Signature })[];
  time: string;
  carried: boolean;
};
export const motions = new Table<MotionRecord>("motion");
export const pendingMotions = new Table<true>("pending-motion");
