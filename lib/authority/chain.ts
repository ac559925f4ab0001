import type { StateReader } from "@/lib/base/state";
import { fingerprintOf, keyIdOf, may, personIdOf, type PersonKind, type PublicKey } from "@/lib/schema/person";
import { keys, motions, people, type KeyRecord, type MotionRecord } from "@/lib/schema/records/people";
import type { EnrolStatement, Signed } from "@/lib/schema/statement";
import { verifyToken, type Vouched } from "./id-token";
import { signedFor } from "./same-act";
import { verifySigned } from "./signature";

/** A provider's token, with the time at which it was recorded and the motion that trusted the provider. */
type Word = { token?: string; time: string; motion?: MotionRecord };

/** The enrolments between some keys and the first owner, by key id. Nothing in it is trusted until verified. */
type Chain = Map<
  string,
  Pick<KeyRecord, "enrolment" | "time"> & { motion?: MotionRecord; regrouping?: MotionRecord; word?: Word }
>;

/** What is known from outside the database. */
type Anchor = { ledger: string; firstOwner: string };

export type KeyHolder = { person: string; kind: PersonKind; groups?: string[]; key: PublicKey; isProvided?: true };

export function gatherChain(state: StateReader, keyIds: readonly string[], chain: Chain = new Map()): Chain {
  for (const id of keyIds) {
    const key = chain.has(id) ? undefined : keys.get(state, id);
    if (!key) continue;
    const motion = key.motion === null ? undefined : motions.get(state, key.motion);
    const { regrouped, vouched } = people.get(state, key.person) ?? {};
    const regrouping = regrouped === undefined ? undefined : motions.get(state, regrouped);
    const word = vouched && { ...vouched, motion: motions.get(state, vouched.motion) };
    chain.set(id, { enrolment: key.enrolment, time: key.time, motion, regrouping, word });
    const vouching = [motion, regrouping, word?.motion].flatMap((one) => one?.signatures ?? []);
    gatherChain(
      state,
      vouching.map(({ signature }) => keyIdOf(signature)),
      chain,
    );
  }
  return chain;
}

/** Who signed, going by signatures alone. Throws unless the signature and every link to the first owner hold. */
export async function traceSigner(chain: Chain, anchor: Anchor, signedOrKeyId: Signed | string): Promise<KeyHolder> {
  const known = new Map<string, KeyHolder>();

  async function signerOf(signed: Signed, below: readonly string[]): Promise<KeyHolder> {
    const id = keyIdOf(signed.signature);
    if (below.includes(id)) throw new Error(`The key ${id} vouches for itself.`);
    const holder = known.get(id) ?? (await holderOf(id, [...below, id]));
    known.set(id, holder);
    if (signed.statement.ledger !== anchor.ledger || !(await verifySigned(signed, holder.key))) {
      throw new Error(`A signature by the key ${id} does not verify.`);
    }
    return holder;
  }

  async function believe(
    { token = "", time, motion }: Word,
    below: readonly string[],
    enrolment?: EnrolStatement,
  ): Promise<Vouched> {
    const statement = motion?.statement;
    const untrusted = new Error("Nobody who governs has signed for the provider of a signer.");
    if (!motion || statement?.type !== "trust-provider") throw untrusted;
    const signers = await Promise.all(signedFor(motion).map((signed) => signerOf(signed, below)));
    if (!signers.some(({ kind }) => may(kind, "govern"))) throw untrusted;
    return verifyToken(statement.trust, token, time, enrolment);
  }

  async function holderOf(id: string, below: readonly string[]): Promise<KeyHolder> {
    const { enrolment, motion, time = "" } = chain.get(id) ?? {};
    if (!enrolment) throw new Error(`The key ${id} was never enrolled.`);
    const { key } = enrolment.statement;
    if (fingerprintOf(key) === anchor.firstOwner) return { person: personIdOf(key), kind: "owner", key };

    const broken = new Error(`The key ${id} does not chain to the first owner.`);
    if ("token" in enrolment) {
      if (enrolment.statement.ledger !== anchor.ledger) throw broken;
      const { person, kind, groups } = await believe(
        { token: enrolment.token, time, motion },
        below,
        enrolment.statement,
      );
      return { person, kind, groups, key, isProvided: true };
    }
    const invitation = motion?.statement;
    if (!motion || (invitation?.type !== "invite" && invitation?.type !== "add-key")) throw broken;
    if (!(await verifySigned(enrolment, { kind: "ed25519", publicKey: invitation.publicKey }))) throw broken;
    const inviters: KeyHolder[] = [];
    for (const signed of signedFor(motion)) inviters.push(await signerOf(signed, below));
    if (invitation.type === "add-key") {
      const self = inviters.find(({ person }) => person === invitation.person);
      if (!self) throw broken;
      return { ...self, key };
    }
    if (!inviters.some(({ kind }) => (invitation.as === "owner" ? kind === "owner" : may(kind, "govern"))))
      throw broken;
    return { person: personIdOf(key), kind: invitation.as, groups: invitation.groups, key };
  }

  const id = typeof signedOrKeyId === "string" ? signedOrKeyId : keyIdOf(signedOrKeyId.signature);
  const holder = await (typeof signedOrKeyId === "string" ? holderOf(id, [id]) : signerOf(signedOrKeyId, []));
  if (holder.isProvided) {
    const word = chain.get(id)?.word;
    const latest = word && (await believe(word, []));
    if (latest?.person !== holder.person) throw new Error(`The provider has not vouched for ${holder.person}.`);
    return { ...holder, kind: latest.kind, groups: latest.groups };
  }
  const regrouping = chain.get(id)?.regrouping;
  if (!regrouping) return holder;
  const { statement } = regrouping;
  const signers = await Promise.all(signedFor(regrouping).map((signed) => signerOf(signed, [])));
  if (
    statement.type === "set-groups" &&
    statement.person === holder.person &&
    signers.some(({ kind }) => may(kind, "govern"))
  )
    return { ...holder, groups: statement.groups };
  throw new Error(`Nobody who governs has signed for the groups of ${holder.person}.`);
}
