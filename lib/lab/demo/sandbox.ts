import { keyPairFromSeed } from "@/lib/authority/keys";
import { sign, verifySigned } from "@/lib/authority/signature";
import { hashJson } from "@/lib/base/hash";
import type { Hearing } from "@/lib/schema/hearing";
import { keyIdOf } from "@/lib/schema/person";
import type { CaseStatement, Signed } from "@/lib/schema/statement";
import type { Judged } from "@/lib/gate/steps";

// Signing without people. The statement and the signature are a deployment's; the keys are enrolled nowhere.

export type SignedAct = Signed<CaseStatement>;
/** A signature as a link carries it, without its statement. */
export type OfferedAct = { case: string; signature: Extract<SignedAct["signature"], { kind: "ed25519" }> };
export type Answer = CaseStatement["type"];

/** No deployment has this name, so none would accept what is signed here. */
const LEDGER = "lab-sandbox";

export function statementOn(
  id: string,
  { decision, evidence }: Judged,
  type: Answer,
  hearing?: Hearing,
): CaseStatement {
  const about = {
    v: 1,
    ledger: LEDGER,
    case: id,
    action: hashJson(evidence.action),
    effects: hashJson(decision),
    evidence: hashJson(evidence),
    hearing: hearing ? hashJson(hearing) : null,
    constitution: evidence.constitution,
  } as const;
  return type === "approve"
    ? { ...about, type, attests: decision.conditions }
    : { ...about, type, reason: "Rejected in the sandbox." };
}

/** Signs with a key that is made for this one signature and then dropped. */
export async function signInSandbox(statement: CaseStatement): Promise<OfferedAct> {
  const { signature } = await sign(statement, keyPairFromSeed(crypto.getRandomValues(new Uint8Array(32))).signer);
  return { case: statement.case, signature: signature as OfferedAct["signature"] };
}

/** The signed acts that verify and cover exactly this statement, one for each key. */
export async function actsOn(statement: CaseStatement, offered: readonly OfferedAct[]): Promise<SignedAct[]> {
  const valid = new Map<string, SignedAct>();
  for (const { signature } of offered.filter((act) => act.case === statement.case)) {
    const act = { statement, signature };
    if (await verifySigned(act, { kind: "ed25519", publicKey: signature.publicKey }))
      valid.set(keyIdOf(signature), act);
  }
  return [...valid.values()];
}
