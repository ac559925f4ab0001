import { holderOf, requirePasskey, requireSigner } from "@/lib/authority/holder";
import { awaited, routedOf, whyNot, whyNotReject } from "@/lib/authority/routing";
import { Refusal } from "@/lib/base/errors";
import { sameJson } from "@/lib/base/json";
import { COLLECT_MS } from "@/lib/base/limits";
import type { Transaction } from "@/lib/fold/transaction";
import { keyIdOf } from "@/lib/schema/person";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { people, type PersonRecord } from "@/lib/schema/records/people";
import type { CaseStatement, Signed } from "@/lib/schema/statement";
import { stateNameIn } from "@/lib/schema/case-state";
import { approversOf, isAbout, isSignedEnough } from "../broker/clearance";
import { requireHeard } from "../broker/hearing";
import { lapse } from "../broker/lapse";
import type { Context } from "../context";
import { readCaseBlob } from "../ithz/blobs";
import { findCase } from "../lookup";
import { verifySigner } from "./signer";

/** The case that takes a rejected one's place. `open` decides it, in the rejection's commit. */
type Correction = { case: string; reason: string; open: (tx: Transaction) => void };

/** For a statement that is about this case. The bytes may differ, as a passkey never signs twice alike. */
function isRepeat(record: CaseRecord, person: PersonRecord, { statement, signature }: Signed<CaseStatement>): boolean {
  const { status, closed, signatures } = record;
  if (statement.type === "reject")
    return status === "rejected" && closed?.by === person.id && closed.reason === statement.reason;
  return signatures.some(
    ({ signed }) => keyIdOf(signed.signature) === keyIdOf(signature) && sameJson(signed.statement, statement),
  );
}

/** Records an approval or a rejection. One rejection closes a case; it clears when enough people have approved. */
export async function signCase(
  context: Context,
  person: PersonRecord,
  id: string,
  signed: Signed<CaseStatement>,
  correction?: Correction,
): Promise<CaseRecord> {
  const { statement } = signed;
  if (statement.type === "reject" && statement.correction !== undefined && !correction)
    throw new Refusal("bad_request", "A correction is signed at the case's /correction, with its changes.");
  await verifySigner(context, signed, person);
  const seen = await context.store.read((state) => findCase(state, id));
  if (statement.type === "approve" && seen.status === "held") requireHeard(seen);
  if (!isAbout(statement, seen))
    throw new Refusal("bad_signature", "This signature is not for this case as it stands.");
  const { conditions, passkeys } = (await readCaseBlob(context.database, seen, "decision")).value;
  if (statement.type === "approve" && !sameJson(statement.attests, conditions)) {
    throw new Refusal(
      "bad_signature",
      `An approval must attest to exactly these conditions: ${JSON.stringify(conditions)}`,
    );
  }

  if ((statement.type === "approve" || correction) && passkeys) requirePasskey(signed);

  return context.store.write((tx) => {
    requireSigner(tx, signed);
    const record = lapse(tx, cases.require(tx, id));
    // After an escalation, the same approval can meet a demand that it did not meet before.
    const isAwaited = (): boolean =>
      awaited(tx, approversOf(tx, record), routedOf(tx, record)).some(({ id }) => id === person.id);
    if (!correction && isRepeat(record, person, signed) && !(record.status === "held" && isAwaited())) return record;
    if (record.status !== "held")
      return new Refusal("not_held", `The case is ${stateNameIn(record)}, so it cannot be signed.`);
    const [signer, held] = [people.require(tx, person.id), routedOf(tx, record)];
    const why =
      statement.type === "reject" && !correction ? whyNotReject(tx, signer, held) : whyNot(tx, signer, "approve", held);
    if (why !== undefined) throw new Refusal("forbidden", why);
    const earlier = record.signatures.find(({ by }) => by === person.id);
    const stands = earlier && holderOf(tx, keyIdOf(earlier.signed.signature));
    if (statement.type === "approve" && stands && !isAwaited()) {
      throw new Refusal("already_signed", "You have signed this case already. It needs another person.");
    }

    const on = { run: record.run, case: id };
    tx.append({
      ...on,
      type: "case.signed",
      by: person.id,
      act: statement.type,
      correctedAs: correction?.case,
      blobs: { signed },
    });
    if (statement.type === "reject") {
      tx.append({
        ...on,
        type: "case.closed",
        status: "rejected",
        by: person.id,
        blobs: { reason: correction?.reason ?? statement.reason },
      });
      correction?.open(tx);
    } else if (isSignedEnough(tx, cases.require(tx, id))) {
      tx.append({ ...on, type: "case.cleared", status: "allowed", expiresAt: tx.after(COLLECT_MS) });
    }
    return cases.require(tx, id);
  });
}
