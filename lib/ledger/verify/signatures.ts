import { z } from "zod";
import { hashJson } from "@/lib/encoding/hash";
import { messageOf } from "@/lib/errors";
import { traceSigner, type Chain } from "@/lib/people/chain";
import { fingerprintOf, keyIdOf } from "@/lib/people/key";
import { signatureSchema, verifySigned, type Signed } from "@/lib/people/signature";
import { caseStatementSchema, enrolStatementSchema, motionStatementSchema } from "@/lib/people/statement";
import type { MotionRecord } from "@/lib/state/records";
import type { Entry } from "../entry";
import { Fault, shaped } from "./report";

const SCHEMAS = {
  "key.enrolled": z.strictObject({ statement: enrolStatementSchema, signature: signatureSchema }),
  "motion.signed": z.strictObject({ statement: motionStatementSchema, signature: signatureSchema }),
  "case.signed": z.strictObject({ statement: caseStatementSchema, signature: signatureSchema }),
};
type SignedIn<T extends keyof typeof SCHEMAS> = z.infer<(typeof SCHEMAS)[T]>;

const fault = (message: string): Fault => new Fault("signatures", message);

/** Traces each signature to the first owner, by what came before it. It keeps keys, invitations and held cases. */
export class Signatures {
  count = 0;
  firstOwner: string | null = null;
  private readonly chain: Chain = new Map();
  private readonly proposedInvitations = new Map<unknown, MotionRecord>();
  /** Carried and not yet used, by the public half of the code. */
  private readonly invitations = new Map<string, MotionRecord>();
  private readonly held = new Map<string | undefined, Entry>();
  /** The hash of each held case's sound hearing. */
  private readonly heard = new Map<string | undefined, string | undefined>();

  constructor(
    private readonly ledger: string,
    private readonly ownerGiven: string | undefined,
  ) {}

  /** For every header, whether or not its blobs follow. */
  note(entry: Entry): void {
    const { type } = entry;
    if (Object.hasOwn(SCHEMAS, type) && entry.blobs?.signed === undefined) throw fault("The entry names no signature.");
    if (type === "case.decided" && entry.status === "held") this.held.set(entry.case, entry);
    else if (type === "case.cleared" || type === "case.closed" || entry.status === "denied")
      for (const open of [this.held, this.heard]) open.delete(entry.case);
    else if (type === "hearing.closed" && entry.binding === true && entry.sound === true)
      this.heard.set(entry.case, entry.blobs?.hearing);
    else if (type === "case.signed") this.decisionFor(entry);
    else if (type === "motion.carried") this.carry(entry.motion);
  }

  /** `value` is that of the entry's blob `signed`. */
  async check(entry: Entry, value: unknown): Promise<void> {
    const read = <T>(schema: z.ZodType<T>): T => shaped(schema, value, "signatures", "The signed statement");
    if (entry.type === "key.enrolled") await this.checkEnrolment(entry, read(SCHEMAS[entry.type]));
    else if (entry.type === "motion.signed") await this.checkMotion(entry, read(SCHEMAS[entry.type]));
    else if (entry.type === "case.signed") await this.checkRuling(entry, read(SCHEMAS[entry.type]));
    else return;
    this.count++;
  }

  private async checkEnrolment(entry: Entry, enrolment: SignedIn<"key.enrolled">): Promise<void> {
    const { statement, signature } = enrolment;
    const id = keyIdOf(statement.key);
    if (entry.key !== id) throw fault("The enrolment is for another key than its entry names.");
    if (this.chain.has(id)) throw fault(`The key ${id} is enrolled twice.`);
    if (statement.ledger !== this.ledger) throw fault("The enrolment is for another ledger.");
    if (signature.kind !== "ed25519" || !(await verifySigned(enrolment, signature))) {
      throw fault("The enrolment's signature does not verify.");
    }
    if (this.firstOwner === null) {
      const fingerprint = fingerprintOf(statement.key);
      if (this.ownerGiven !== undefined && this.ownerGiven !== fingerprint) {
        throw new Fault("owner", `The bundle's first owner is ${fingerprint}, which is not the fingerprint given.`);
      }
      this.firstOwner = fingerprint;
    }
    this.chain.set(id, { enrolment, motion: this.invitations.get(signature.publicKey) });
    this.invitations.delete(signature.publicKey);
    await this.requireBy(entry, id);
  }

  private async checkMotion(entry: Entry, signed: SignedIn<"motion.signed">): Promise<void> {
    const { statement, signature } = signed;
    const id = hashJson(statement);
    if (entry.motion !== id || entry.act !== statement.type) throw fault("The signature is for another motion.");
    const by = await this.requireBy(entry, signed);
    if (statement.type !== "invite" && statement.type !== "add-key") return;
    const { time } = entry;
    const motion = this.proposedInvitations.get(id) ?? { id, statement, signatures: [], time, carried: false };
    motion.signatures.push({ by, name: by, time, keyKind: signature.kind, signature });
    this.proposedInvitations.set(id, motion);
  }

  private carry(id: unknown): void {
    const motion = this.proposedInvitations.get(id);
    if (motion && "publicKey" in motion.statement) this.invitations.set(motion.statement.publicKey, motion);
    this.proposedInvitations.delete(id);
  }

  private async checkRuling(entry: Entry, signed: SignedIn<"case.signed">): Promise<void> {
    const { statement } = signed;
    const decided = this.decisionFor(entry);
    const mismatch = Object.entries({
      case: statement.case === entry.case,
      ruling: statement.type === entry.act,
      action: statement.action === decided.action,
      decision: statement.effects === decided.blobs?.decision,
      "body of evidence": statement.evidence === decided.blobs?.evidence,
      hearing:
        statement.hearing === null
          ? statement.type === "reject" || decided.court !== true
          : statement.hearing === this.heard.get(entry.case),
      constitution: statement.constitution === decided.constitution,
    }).find(([, matches]) => !matches);
    if (mismatch) throw fault(`The signature is for another ${mismatch[0]} than the ledger records.`);
    await this.requireBy(entry, signed);
  }

  private decisionFor(entry: Entry): Entry {
    const decided = this.held.get(entry.case);
    if (!decided || decided.run !== entry.run) throw fault("The entry signs a case that is not held in its run.");
    return decided;
  }

  private async requireBy(entry: Entry, subject: Signed | string): Promise<string> {
    const anchor = { ledger: this.ledger, firstOwner: this.firstOwner ?? "" };
    const { person } = await traceSigner(this.chain, anchor, subject).catch((error: unknown) => {
      throw fault(messageOf(error));
    });
    if (entry.by !== person) throw fault(`The key belongs to ${person}, but the entry names someone else.`);
    return person;
  }
}
