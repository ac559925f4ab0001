import { z } from "zod";
import { whyNotEnd } from "@/lib/authority/ending";
import { hasKey, liveInvitation, peopleSigning, requirePower } from "@/lib/authority/holder";
import { requireVouchable, verifyToken } from "@/lib/authority/id-token";
import { hasLapsed, missingFrom, needsOf, requireSay, signaturesNeeded, type Needs } from "@/lib/authority/needs";
import { isMapped } from "@/lib/authority/provider";
import { joins } from "@/lib/authority/same-act";
import { verifySigned } from "@/lib/authority/signature";
import { isRefusal } from "@/lib/base/errors";
import { hashJson } from "@/lib/base/hash";
import { sameJson } from "@/lib/base/json";
import { ONLY } from "@/lib/base/state";
import { carryMotion, projectEnrolment, projectMotionEnd, projectMotionSignature } from "@/lib/fold/motions";
import { projectVouching } from "@/lib/fold/provider";
import { CORE_VERSION, FIRST_CORE } from "@/lib/schema/evidence";
import { fingerprintOf, keyIdOf, personIdOf } from "@/lib/schema/person";
import { idTokenSchema } from "@/lib/schema/provider";
import { coreInForce, halts, ledger } from "@/lib/schema/records/governance";
import { keys, motions, people, provider, type PersonRecord } from "@/lib/schema/records/people";
import {
  caseStatementSchema,
  endStatementSchema,
  enrolStatementSchema,
  motionStatementSchema,
  noteStatementSchema,
  signatureSchema,
  type CaseStatement,
  type MotionStatement,
  type Signed,
  type Statement,
} from "@/lib/schema/statement";
import { headerOf } from "./headers";
import { Fault, shaped, type Verified } from "./report";
import { Signers } from "./signers";
import type { Standing } from "./standing";
import type { Tally } from "./tally";

const signedWith = <S extends Statement>(statement: z.ZodType<S>): z.ZodType<Signed<S>> =>
  z.strictObject({ statement, signature: signatureSchema });
const ENROLMENT = signedWith(enrolStatementSchema);
const BARE_ENROLMENT = enrolStatementSchema.optional();
const MOTION = signedWith(motionStatementSchema);
const END = signedWith(endStatementSchema);
const ACT = signedWith(caseStatementSchema);
const NOTE = signedWith(noteStatementSchema);

const fault = (message: string): Fault => new Fault("signatures", message);
const lacksToken = (person: string): Fault =>
  fault(`A selected case rests on a signature of ${person}, and the bundle withholds the token that vouches for them.`);

function signedIn<S extends Statement>(
  { entry, blobs }: Verified,
  schema: z.ZodType<Signed<S>>,
): Signed<S> | undefined {
  if (entry.blobs?.signed === undefined) throw fault("The entry names no signature.");
  return blobs.signed === undefined ? undefined : shaped(schema, blobs.signed, "signatures", "The signed statement");
}

/** A key enters the state only by an invitation that keys before it signed, so all lead back to the first owner. */
export class Signatures {
  count = 0;
  /** Approvals, rejections and notes that the selection leaves without their blob. */
  unchecked = 0;
  /** People whose ID token the bundle withholds. */
  readonly unvouched = new Set<string>();
  /** People who signed for a selected case. */
  private readonly relied = new Set<string>();
  private readonly signers = new Signers();
  /** Kept for good, or a motion's signatures could carry it twice. */
  private readonly carried = new Set<string>();
  private readonly ended = new Set<string>();
  /** The motion that each statement served. Kept for good too, or a signature could join a second motion. */
  private readonly served = new Map<string, string>();
  /** Carried motions that a later entry puts into effect. */
  private readonly owed = new Map<unknown, MotionStatement>();

  constructor(
    private readonly state: Standing,
    private readonly tally: Tally,
    private readonly ledger: string,
    private readonly ownerGiven: string | undefined,
  ) {}

  get firstOwner(): string | null {
    return ledger.get(this.state, ONLY)?.firstOwner ?? null;
  }

  async enrol(verified: Verified): Promise<void> {
    const signed = signedIn(verified, ENROLMENT);
    if (!signed) throw fault("The enrolment comes without its signature.");
    const entry = headerOf("key.enrolled", verified.entry);
    const { statement, signature } = signed;
    if (entry.key !== keyIdOf(statement.key)) throw fault("The enrolment is for another key than its entry names.");
    if (keys.get(this.state, entry.key)) throw fault(`The key ${entry.key} is enrolled twice.`);
    if (statement.ledger !== this.ledger) throw fault("The enrolment is for another ledger.");
    if (signature.kind !== "ed25519" || !(await verifySigned(signed, signature)))
      throw fault("The enrolment's signature does not verify.");

    const invitation = liveInvitation(this.state, signature.publicKey, entry.time);
    const fingerprint = fingerprintOf(statement.key);
    if (this.firstOwner !== null && !invitation) {
      const why = "its invitation was never carried, or was used, withdrawn, expired or signed by a key since revoked";
      throw fault(`The key ${entry.key} does not chain to the first owner: ${why}.`);
    }
    if (this.firstOwner === null && (this.ownerGiven ?? fingerprint) !== fingerprint)
      throw new Fault("owner", `The bundle's first owner is ${fingerprint}, which is not the fingerprint given.`);
    requireBy(entry.by, invitation?.person ?? personIdOf(statement.key));
    projectEnrolment(this.state, { ...entry, blobs: { signed } }, entry.time);
    this.count++;
  }

  async vouch({ entry, blobs, erased }: Verified): Promise<void> {
    const header = headerOf("person.vouched", entry);
    const { person, key, time } = header;
    const trusted = provider.get(this.state, ONLY);
    if (!trusted) throw fault("A provider vouches for someone, and no motion has trusted one.");
    if (entry.run !== undefined) throw fault("The provider's token is recorded within a run.");
    const isWithheld = entry.blobs?.token !== undefined && blobs.token === undefined && erased.length === 0;
    const token = isWithheld ? undefined : shaped(idTokenSchema, blobs.token, "signatures", "The provider's token");
    const enrolment = shaped(BARE_ENROLMENT, blobs.enrolment, "signatures", "The enrolment");
    if (key !== (enrolment && keyIdOf(enrolment.key)))
      throw fault("The enrolment is for another key than its entry names.");
    if (enrolment && enrolment.ledger !== this.ledger) throw fault("The enrolment is for another ledger.");
    if (token === undefined) {
      if (this.relied.has(person)) throw lacksToken(person);
      if (!isMapped(trusted.trust, { kind: header.as, groups: header.groups }))
        throw fault("No token could give the kind and groups that the entry names.");
      this.unvouched.add(person);
    } else {
      const vouched = await verifyToken(trusted.trust, token, time, enrolment);
      if (vouched.person !== person)
        throw fault(`The token is for ${vouched.person}, but the entry names someone else.`);
      if (!sameJson([vouched.kind, vouched.groups], [header.as, header.groups]))
        throw fault("The token gives another kind or other groups than its entry names.");
      this.count++;
    }
    requireVouchable(this.state, person, token, enrolment);
    projectVouching(this.state, { ...header, blobs: { token, enrolment } }, time);
  }

  /** No selected case may rest on someone whom only the server vouches for. */
  requireTokens({ entry, isSelected }: Verified): void {
    const signers = this.signers.take(entry);
    for (const person of isSelected ? signers : []) {
      if (this.unvouched.has(person)) throw lacksToken(person);
      this.relied.add(person);
    }
  }

  async signMotion(verified: Verified): Promise<void> {
    const signed = signedIn(verified, MOTION);
    if (!signed) throw fault("The motion comes without its signature.");
    const { motion, act, by, time } = headerOf("motion.signed", verified.entry);
    const { statement } = signed;
    const [own, waiting] = [hashJson(statement), motions.get(this.state, motion)];
    const isFor = own === motion || (waiting !== undefined && joins(statement, waiting.statement));
    if (!isFor || act !== statement.type) throw fault("The signature is for another motion.");
    const person = await this.signerOf(by, signed);
    if (this.carried.has(motion)) throw fault("The signature is used again, on a motion that was already carried.");
    if ((this.served.get(own) ?? motion) !== motion) throw fault("The signature is used again, on a second motion.");
    if (this.ended.has(motion)) throw fault("The signature is on a motion that was withdrawn or declined.");
    this.served.set(own, motion);
    const { least, today } = this.needsOf(statement, time);
    requireSay(person, signed, today ?? least, !waiting);
    projectMotionSignature(
      this.state,
      { type: "motion.signed", motion, act: statement.type, by, blobs: { signed } },
      time,
    );
  }

  async endMotion(verified: Verified): Promise<void> {
    const signed = signedIn(verified, END);
    if (!signed) throw fault("The motion is ended without a signature.");
    const { motion: id, act, by, run, time } = headerOf("motion.ended", verified.entry);
    const { type: how } = signed.statement;
    if (id !== signed.statement.motion || act !== how) throw fault("The signature is for another motion.");
    // With a run it would be no governance, and a bundle could leave it out.
    if (run !== undefined) throw fault("The motion is ended within a run.");
    const person = await this.signerOf(by, signed);
    const motion = motions.get(this.state, id);
    if (!motion || motion.carried || motion.ended) throw fault("The motion is ended, but it was not waiting.");
    const { least, today } = this.needsOf(motion.statement, time);
    const why = whyNotEnd(this.state, person, motion, how, today ?? least);
    if (why !== undefined) throw fault(`The motion is ended by someone with no say in it. ${why}`);
    projectMotionEnd(this.state, { type: "motion.ended", motion: id, act: how, by, blobs: { signed } });
    this.ended.add(id);
  }

  carry({ entry, hash }: Verified): void {
    const { motion: id, act, seq, time, needed } = headerOf("motion.carried", entry);
    if (this.carried.has(id)) throw fault("The motion is carried twice.");
    if (this.ended.has(id)) throw fault("The motion is carried after it was withdrawn or declined.");
    const motion = motions.get(this.state, id);
    if (motion?.statement.type !== act || hasLapsed(motion, time))
      throw fault("The motion is carried, but nobody has signed it, or it has lapsed.");
    const { statement } = motion;
    const { least, today } = this.needsOf(statement, time, needed);
    if (missingFrom(this.state, motion, least) > 0 || peopleSigning(this.state, motion.signatures).length === 0)
      throw fault(`The motion "${act}" is carried without the signatures that it needed.`);
    if (coreInForce(this.state) !== FIRST_CORE && needed !== signaturesNeeded(least))
      throw fault(`The entry does not say rightly how many signatures the motion "${act}" needed.`);
    if (!today || missingFrom(this.state, motion, today) > 0) this.tally.otherMotions.push(seq);
    if (statement.type === "retract" && halts.get(this.state, statement.halt)?.retracted !== null)
      throw fault(`The motion retracts ${statement.halt}, which does not stand.`);

    carryMotion(this.state, id, { seq, time, hash, blobs: {} });
    this.carried.add(id);
    if (statement.type === "erase" || statement.type === "rotate-server-key") this.owed.set(id, statement);
    this.state.forgetPast(time);
  }

  /** For `blobs.erased` and `server-key.rotated`. */
  enact({ entry }: Verified): void {
    const statement = this.owed.get(entry.motion);
    this.owed.delete(entry.motion);
    if (entry.type === "server-key.rotated") {
      if (statement?.type === "rotate-server-key" && statement.vkey === entry.vkey) return;
      throw fault("No carried motion names the server key that this entry brings in.");
    }
    const named = statement?.type === "erase" ? statement.blobs : [];
    const { erased } = entry;
    const isNamed = (blob: unknown): boolean => named.some((one) => sameJson(one, blob));
    if (named.length === 0 || !Array.isArray(erased) || !erased.every(isNamed))
      throw fault("No carried motion names the blobs that this entry erases.");
  }

  /** Checks who ruled. Returns nothing where the bundle holds the header alone. */
  async act(verified: Verified): Promise<Signed<CaseStatement> | undefined> {
    const signed = signedIn(verified, ACT);
    requirePower(await this.signerOf(verified.entry.by, signed), "approve");
    return signed;
  }

  async note(verified: Verified): Promise<void> {
    const signed = signedIn(verified, NOTE);
    await this.signerOf(verified.entry.by, signed);
    if (signed && signed.statement.case !== verified.entry.case) throw fault("The note was signed for another case.");
  }

  /** Whether a person has any key left, and has not lapsed. */
  stands(id: string): boolean {
    const person = people.get(this.state, id);
    return person !== undefined && !person.lapsed && hasKey(this.state, person);
  }

  /**
   * What a motion must have had, and what this core would ask, unless it would refuse the motion. They differ only
   * under another core: what loosens, and what a grant can cover, is each core's own judgment.
   */
  private needsOf(statement: MotionStatement, now: string, recorded?: number): { least: Needs; today?: Needs } {
    const ask = (): Needs => needsOf(this.state, statement, now);
    const least = coreInForce(this.state) === CORE_VERSION ? undefined : this.underAnyCore(statement, recorded);
    if (!least) {
      const today = ask();
      return { least: today, today };
    }
    try {
      return { least, today: ask() };
    } catch (error) {
      // No core lets an amendment replace another pack than it names.
      if (statement.type === "amend" || !isRefusal(error)) throw error;
      return { least };
    }
  }

  /** Nothing for the motions on which all cores agree. */
  private underAnyCore({ type }: MotionStatement, recorded = 0): Needs | undefined {
    if (type === "amend") return { power: "propose", needed: recorded };
    if (type === "waive") return { power: "approve", counts: "approve", needed: Math.max(recorded, 1) };
    return type === "permit" ? { power: "govern", needed: ledger.require(this.state, ONLY).quorum } : undefined;
  }

  private async signerOf(by: string | undefined, signed: Signed | undefined): Promise<PersonRecord> {
    if (!signed) {
      if (by === undefined || !this.stands(by)) throw fault("The entry names a signer who has no key at this point.");
      this.unchecked++;
      return people.require(this.state, by);
    }
    const id = keyIdOf(signed.signature);
    const key = keys.get(this.state, id);
    if (!key) throw fault(`The key ${id} was never enrolled.`);
    if (key.revoked) throw fault(`The key ${id} had been revoked.`);
    if (people.require(this.state, key.person).lapsed) throw fault(`The holder of the key ${id} had lapsed.`);
    if (signed.statement.ledger !== this.ledger || !(await verifySigned(signed, key.enrolment.statement.key)))
      throw fault(`A signature by the key ${id} does not verify.`);
    requireBy(by, key.person);
    this.count++;
    return people.require(this.state, key.person);
  }
}

function requireBy(named: string | undefined, person: string): void {
  if (named !== person) throw fault(`The key belongs to ${person}, but the entry names someone else.`);
}
