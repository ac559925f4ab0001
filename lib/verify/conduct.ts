import { messageOf } from "@/lib/base/errors";
import { CALL } from "@/lib/schema/call";
import { ENTRY_TYPES } from "@/lib/schema/event";
import { coreInForce } from "@/lib/schema/records/governance";
import { Procedure } from "./procedure";
import { Fault, type Apart, type Check, type Verified, type VerifyOptions } from "./report";
import { checkRetention } from "./retention";
import { Signatures } from "./signatures";
import { Standing } from "./standing";
import { Tally } from "./tally";
import { takeUnsigned } from "./unsigned";

/** Checks what the entries say, once their links and hashes hold: signatures, decisions and procedure. */
export class Conduct {
  readonly signatures: Signatures;
  private readonly state = new Standing();
  private readonly tally = new Tally();
  private readonly procedure: Procedure;
  private next = 0;
  private isOpening = true;

  constructor(
    ledger: string,
    private readonly owner: string | undefined,
    onVoid: VerifyOptions["onVoid"],
  ) {
    this.procedure = new Procedure(this.state, this.tally, onVoid);
    this.signatures = new Signatures(this.state, this.tally, ledger, owner);
  }

  /** Only a signature has to be waited for. */
  take(verified: Verified): Promise<void> | undefined {
    const { seq, type } = verified.entry;
    if (seq !== this.next) this.procedure.skip(seq);
    this.procedure.corrections.pass(verified.entry);
    this.next = seq + 1;
    if (!ENTRY_TYPES.has(type)) this.tally.unknown++;
    else if (type !== "case.decided" && verified.entry.blobs?.[CALL] !== undefined)
      throw new Fault("format", "The entry has the blob of a call, and decides no case.");
    this.isOpening &&= seq === 0 || type === "pack.shipped";
    if (type === "pack.shipped" && !this.isOpening)
      throw new Fault("signatures", "A pack comes into force after the ledger's opening, and nobody signed for it.");
    try {
      this.signatures.requireTokens(verified);
      const checking = this.route(verified);
      if (seq === 0 || type === "core.upgraded") this.tally.cores.push({ core: coreInForce(this.state), seq });
      return checking?.catch((error: unknown) => {
        throw faultOf(error, type);
      });
    } catch (error) {
      throw faultOf(error, type);
    }
  }

  finish(): void {
    this.procedure.finish();
    if (this.owner !== undefined && this.signatures.firstOwner === null)
      throw new Fault("owner", "A first owner was given, but nobody has enrolled in this ledger.");
  }

  checks(): Check[] {
    return this.tally.checks(this.signatures);
  }

  apart(): Apart[] {
    return this.tally.apart();
  }

  private route(verified: Verified): Promise<void> | undefined {
    const { signatures, procedure } = this;
    switch (verified.entry.type) {
      case "key.enrolled":
        return signatures.enrol(verified);
      case "person.vouched":
        return signatures.vouch(verified);
      case "motion.signed":
        return signatures.signMotion(verified);
      case "motion.ended":
        return signatures.endMotion(verified);
      case "motion.carried":
        signatures.carry(verified);
        return;
      case "blobs.erased":
        if (verified.entry.days === undefined) signatures.enact(verified);
        else this.tally.retentions++;
        checkRetention(this.state, verified.entry, (run) => procedure.runs.openerOf(run));
        return;
      case "server-key.rotated":
        signatures.enact(verified);
        return;
      case "case.noted":
        return signatures.note(verified);
      case "case.signed":
        return signatures.act(verified).then((signed) => procedure.sign(verified, signed));
      default:
        takeUnsigned(this.state, verified);
        procedure.take(verified);
        return;
    }
  }
}

function faultOf(error: unknown, type: string): Fault {
  if (error instanceof Fault) return error;
  // The server's own rules refused it, or it names something that the ledger does not hold.
  const check = /^motion\.|^case\.signed$|^person\.vouched$/.test(type) ? "signatures" : "procedure";
  return new Fault(check, `The server should have refused this entry. ${messageOf(error)}`);
}
