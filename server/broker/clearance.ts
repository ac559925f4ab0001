import { sameJson } from "@/lib/encoding/json";
import { messageOf, Refusal } from "@/lib/errors";
import { gatherChain, traceSigner } from "@/lib/people/chain";
import { keyIdOf } from "@/lib/people/key";
import { may } from "@/lib/people/kind";
import type { CaseStatement } from "@/lib/people/statement";
import { keys, type CaseRecord } from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";
import type { Context } from "../context";
import { readCaseBlob } from "../ithz/entries";

export function isAbout(statement: CaseStatement, record: CaseRecord): boolean {
  return sameJson(
    [
      statement.case,
      statement.action,
      statement.effects,
      statement.evidence,
      statement.hearing,
      statement.constitution,
    ],
    [record.id, record.action, record.decision, record.evidence, null, record.constitution],
  );
}

/** Whether enough people have signed with keys that still stand. */
export function isSignedEnough(state: StateReader, record: CaseRecord): boolean {
  const standing = record.signatures.filter(
    ({ signed }) => keys.get(state, keyIdOf(signed.signature))?.revoked === false,
  );
  return standing.length >= record.approvals;
}

/**
 * Proves from signatures alone that a held case was approved. It believes no status, name or count
 * in the database: the number of people needed comes from the decision that they signed.
 */
export async function verifyClearance({ store, database, identity }: Context, record: CaseRecord): Promise<void> {
  const { approvals, conditions } = (await readCaseBlob(database, record, "decision")).value;
  const signatures = record.signatures.map(({ signed }) => signed);
  const keyIds = signatures.map(({ signature }) => keyIdOf(signature));
  const chain = await store.read((state) => gatherChain(state, keyIds));
  const anchor = { ledger: identity.ledger, firstOwner: await identity.firstOwner() };
  const refuse = (why: string): Refusal =>
    new Refusal("bad_signature", `The approval of ${record.id} is not valid. ${why}`);

  const approvers = new Set<string>();
  for (const signed of signatures) {
    const { person, kind } = await traceSigner(chain, anchor, signed).catch((error: unknown) => {
      throw refuse(messageOf(error));
    });
    const { statement } = signed;
    const approves =
      statement.type === "approve" && isAbout(statement, record) && sameJson(statement.attests, conditions);
    if (approves && may(kind, "approve")) approvers.add(person);
  }
  const needed = Math.max(1, approvals);
  if (approvers.size < needed) throw refuse(`It has ${approvers.size} of the ${needed} signatures that it needs.`);
}
