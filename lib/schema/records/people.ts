import { Table, type StateReader } from "@/lib/base/state";
import type { PersonKind, PublicKey } from "../person";
import type { LapseCause, Trust } from "../provider";
import type { EndStatement, EnrolStatement, MotionStatement, Signature, Signed } from "../statement";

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
  /**
   * For someone who joined by single sign-on: the last token that was recorded, and the trust that it came under.
   * A verifier lacks the token where its bundle withholds it.
   */
  vouched?: { token?: string; motion: string; time: string };
  /** Their keys and their own agents count for nothing until the provider vouches for them again. */
  lapsed?: LapseCause;
  /** Someone else, now or earlier, has the same name. */
  namesake?: true;
};
export const people = new Table<PersonRecord>("person");

/** Where a name is shared, or is dressed up as one that is, the start of the person's id goes with it. */
export function personRef(state: StateReader, id: string): { id: string; name: string } {
  const { name = id, namesake = false } = people.get(state, id) ?? {};
  return { id, name: namesake || /\([\da-f]{8}\)$/.test(name) ? `${name} (${tagOf(id)})` : name };
}

export const tagOf = (person: string): string => person.slice(7, 15);

export type KeyRecord = {
  id: string;
  person: string;
  enrolment: Signed<EnrolStatement> | { statement: EnrolStatement; token: string | undefined };
  /** The motion that invited it, or that trusted its provider. The first owner's first key has none. */
  motion: string | null;
  time: string;
  revoked: boolean;
};
export const keys = new Table<KeyRecord>("key");

export type ProviderRecord = { motion: string; trust: Trust };
export const provider = new Table<ProviderRecord>("provider");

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
  /** `own` is what someone signed who made the same act while this one waited. */
  signatures: (SignatureRecord & { signature: Signature; own?: MotionStatement })[];
  time: string;
  carried: boolean;
  ended?: { how: EndStatement["type"]; by: string; reason: string };
};
export const motions = new Table<MotionRecord>("motion");
/** Every motion that has not been carried, whether or not it still can be. */
export const pendingMotions = new Table<true>("pending-motion");
/** By the hash of a signer's `own` statement: the motion that it served, so that it serves no second. */
export const joinedMotions = new Table<string>("joined-motion");
