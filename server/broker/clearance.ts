import { peopleSigning } from "@/lib/authority/holder";
import { countFor, describeRoutes, routedOf, unmetBy, type Signer, type Someone } from "@/lib/authority/routing";
import { termsOfWaiver } from "@/lib/authority/waiver";
import { holdingOf } from "@/lib/authority/waiver-scope";
import { isRefusal, messageOf, Refusal } from "@/lib/base/errors";
import { sameJson } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import type { Transaction } from "@/lib/fold/transaction";
import { routesFor } from "@/lib/schema/decision";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { waivers } from "@/lib/schema/records/governance";
import { runs } from "@/lib/schema/records/runs";
import { escalationsOf, type Route } from "@/lib/schema/routing";
import type { CaseStatement, Signed } from "@/lib/schema/statement";
import type { Context } from "../context";
import { isDatabaseError } from "../database-errors";
import { readCaseBlob } from "../ithz/blobs";
import type { Settings } from "../settings/settings";
import { signedHearing, verifiedConclusion } from "./hearing";
import { traceOwner, traceSigners } from "./signers";
import { coverFrom } from "./waive";

export function isAbout(statement: CaseStatement, record: CaseRecord): boolean {
  // A refusal need not wait for the court.
  const hearing = statement.type === "reject" && statement.hearing === null ? null : signedHearing(record);
  return sameJson(
    [
      statement.case,
      statement.action,
      statement.effects,
      statement.evidence,
      statement.hearing,
      statement.constitution,
    ],
    [record.id, record.action, record.decision, record.evidence, hearing, record.constitution],
  );
}

/** Those whose approval was made with a key that still stands. */
export const approversOf = (state: StateReader, { signatures }: CaseRecord): Signer[] =>
  signatures.flatMap(({ signed, escalated = 0 }) =>
    peopleSigning(state, [signed]).map((person) => ({ ...person, escalated })),
  );

export function isSignedEnough(state: StateReader, record: CaseRecord): boolean {
  return unmetBy(state, approversOf(state, record), routedOf(state, record)).length === 0;
}

/** Why a case's clearance no longer holds, if it does not. */
export function lapsedClearance(tx: Transaction, settings: Settings, record: CaseRecord): string | undefined {
  if (record.waivers.length === 0) {
    if (isSignedEnough(tx, record)) return undefined;
    const isRevoked = approversOf(tx, record).length < record.signatures.length;
    return isRevoked ? "A key that signed it has since been revoked." : "Someone who signed it may no longer clear it.";
  }
  const used = waivers.requireAll(tx, record.waivers);
  const covering = coverFrom(tx, settings, record, used);
  if (covering) return undefined;
  const hasEnded = used.some(({ revoked, expiresAt }) => revoked !== null || expiresAt <= tx.now);
  return `The waiver that cleared it ${hasEnded ? "has since expired or been revoked" : "has lost a signature that it needs"}.`;
}

/** The refusal of `verifyClearance`, for a caller that first asks whether the clearance has merely lapsed. */
export const flawIn = (context: Context, record: CaseRecord): Promise<Refusal | undefined> =>
  verifyClearance(context, record).then(
    () => undefined,
    (error: unknown) => {
      if (isRefusal(error) && error.code === "bad_signature") return error;
      throw error;
    },
  );

/** How far a hold had escalated at a signature. The signed evidence and the clock bound what the database says. */
async function escalatedBy(
  { database, now }: Context,
  record: CaseRecord,
  routes: Route[] | undefined,
  { time, escalated }: CaseRecord["signatures"][number],
): Promise<number> {
  if (escalated === undefined) return 0;
  const { value: evidence } = await readCaseBlob(database, record, "evidence");
  const passed = escalationsOf({ routes, time: evidence.correction?.heldSince ?? evidence.now }).filter(
    ({ at }) => at <= time && at <= now(),
  );
  return Math.min(escalated, passed.at(-1)?.after ?? 0);
}

/**
 * Proves from signatures alone that a held case was approved or waived. It believes no status, name or count
 * in the database: what was needed comes from the decision, and who signed from the chain to the first owner.
 */
export async function verifyClearance(context: Context, record: CaseRecord): Promise<void> {
  const refuse = (why: string): Refusal =>
    new Refusal("bad_signature", `The approval of ${record.id} is not valid. ${why}`);
  const invalid = (error: unknown): never => {
    throw isRefusal(error) || isDatabaseError(error) ? error : refuse(messageOf(error));
  };
  const decided = (await readCaseBlob(context.database, record, "decision")).value;
  const decision = await verifiedConclusion(context.database, record, decided).catch(invalid);
  const trace = (signatures: Signed[]): Promise<Someone[]> =>
    traceSigners(context, signatures, decision.passkeys).catch(invalid);
  if (decision.status !== "held") throw refuse(`The case was ${decision.status}, not held.`);
  const { risk, approvals, court } = decision;
  const rules = decision.findings.map(({ rule }) => rule);
  const owner = await traceOwner(context, record.agent).catch(invalid);
  const routed = { risk, approvals, court, rules, routes: routesFor(decided), seenBy: decided.seenBy, owner };

  if (record.waivers.length === 0) {
    const approves = ({ statement }: Signed<CaseStatement>): boolean =>
      statement.type === "approve" && isAbout(statement, record) && sameJson(statement.attests, decision.conditions);
    const signers: Signer[] = [];
    for (const signature of record.signatures.filter(({ signed }) => approves(signed))) {
      const escalated = await escalatedBy(context, record, routed.routes, signature).catch(invalid);
      signers.push(...(await trace([signature.signed])).map((person) => ({ ...person, escalated })));
    }
    const unmet = await context.store.read((state) => unmetBy(state, signers, routed));
    if (unmet.length > 0) throw refuse(`It lacks the signature of ${describeRoutes(unmet)} who may give it.`);
    return;
  }

  const { cwd, used } = await context.store.read((state) => ({
    cwd: runs.require(state, record.run).cwd,
    used: waivers
      .requireAll(state, record.waivers)
      .map((waiver) => termsOfWaiver(state, waiver, { sharedKey: context.settings.waiverKey })),
  }));
  const held = { ...record, ...holdingOf(decision), risk: decision.risk, digest: decision.digest, cwd };
  let standing = held.holds;
  for (const terms of used) {
    const signers = await trace(terms.signatures);
    const before = standing;
    standing = await context.store.read((state) =>
      before.filter((hold) => !terms.lifts(held, hold, countFor(state, signers, "waive", routed, hold))),
    );
  }
  if (standing.length > 0) throw refuse("Its waivers do not lift all its holds.");
}
