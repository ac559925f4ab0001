import { ed25519 } from "@noble/curves/ed25519.js";
import { agentIdOf, keyPairFromCode, newAgentKey, newInvitationCode } from "@/lib/authority/keys";
import { sign } from "@/lib/authority/signature";
import { randomHex } from "@/lib/base/bytes";
import { hashJson } from "@/lib/base/hash";
import { canonical } from "@/lib/base/json";
import { Overlay } from "@/lib/base/state";
import { Transaction } from "@/lib/fold/transaction";
import { decide } from "@/lib/gate/decide";
import { recordCase } from "@/lib/gate/steps";
import { blobLine, BUNDLE_FORMAT, BUNDLE_NAME, entryLine, sealed, type Heading } from "@/lib/log/bundle";
import { signCheckpoint, verifierKey } from "@/lib/log/checkpoint";
import { hashEntry } from "@/lib/log/entry";
import { Frontier } from "@/lib/log/merkle";
import { constitutionInForce } from "@/lib/policy/constitution";
import { hashAction } from "@/lib/schema/action";
import { CORE_VERSION } from "@/lib/schema/evidence";
import { keyIdOf, personIdOf } from "@/lib/schema/person";
import { linesOf, type Copy } from "./copy";

export type Sample = {
  text: string;
  /** What a witness would have kept. */
  checkpoint: string;
  /** What someone who holds the server's key can do to any copy. */
  signAgain: (copy: Copy) => Promise<string>;
};

const ledger = "countersign/sample";
const PACK = `pack: payments
tools:
  pay: { kind: write, says: "Pay {amount} EUR to {to}" }
rules:
  - { id: large-payment, tool: pay, when: args.amount > 1000, then: hold, because: Large payments need a person. }
roles:
  clerk: { tools: [pay] }
`;

/** A small ledger with fresh keys, made by the code that the server uses. */
export async function makeSample(): Promise<Sample> {
  const { secretKey, publicKey } = ed25519.keygen();
  const vkey = verifierKey(ledger, publicKey);
  const signer = (message: Uint8Array): Uint8Array => ed25519.sign(message, secretKey);

  async function bundle(hashes: string[], lines: string[]): Promise<{ text: string; checkpoint: string }> {
    const tree = new Frontier();
    for (const hash of hashes) tree.append(hash);
    const checkpoint = signCheckpoint({ origin: ledger, size: tree.size, root: tree.root() }, publicKey, signer);
    const heading: Heading = { bundle: BUNDLE_NAME, v: BUNDLE_FORMAT, vkey, checkpoint, selection: {} };
    let text = "";
    for await (const line of sealed([canonical(heading), ...lines], signer)) text += line;
    return { text, checkpoint };
  }

  const { appended } = await history(vkey);
  const lines = appended.flatMap(({ text, blobs }) => [
    entryLine(text),
    ...Object.keys(blobs)
      .sort()
      .map((name) => blobLine(name, blobs[name] ?? "")),
  ]);
  return {
    ...(await bundle(
      appended.map(({ hash }) => hash),
      lines,
    )),
    async signAgain({ blocks }) {
      const unsealed = blocks.flatMap(linesOf).slice(0, -1);
      return (
        await bundle(
          blocks.map(({ entry }) => hashEntry(entry)),
          unsealed,
        )
      ).text;
    },
  };
}

/** An agent is told to pay, a person rejects the payment that it proposes, and the right one passes. */
async function history(vkey: string): Promise<Transaction> {
  const now = new Date().toISOString();
  const tx = new Transaction(new Overlay(), { size: 0, hash: null, time: now, governance: null }, now);
  tx.append({ type: "ledger.opened", ledger, vkey, core: CORE_VERSION });
  tx.append({ type: "pack.shipped", blobs: { source: PACK } });

  const { key, signer } = keyPairFromCode(newInvitationCode());
  const [by, role] = [personIdOf(key), "clerk"];
  const common = { v: 1, ledger } as const;
  const invitation = keyPairFromCode(newInvitationCode()).signer;
  const enrolment = await sign({ ...common, type: "enrol", name: "Owner", key, label: "Sample" }, invitation);
  tx.append({ type: "key.enrolled", by, key: keyIdOf(key), blobs: { signed: enrolment } });

  const { hash } = newAgentKey();
  const terms = { nonce: randomHex(16), hash, role, label: role, untrusted: false, workspace: null };
  const signed = await sign({ ...common, ...terms, type: "create-agent-key" }, signer);
  const motion = { motion: hashJson(signed.statement), act: signed.statement.type };
  tx.append({ ...motion, type: "motion.signed", by, blobs: { signed } });
  tx.append({ ...motion, type: "motion.carried", needed: 1 });

  const on = { run: `run_${randomHex(10)}`, case: `case_${randomHex(10)}` };
  const opening = { instruction: "Pay 420 EUR to Northwind.", cwd: null, roots: [], name: null };
  tx.append({ type: "run.opened", run: on.run, role, agent: agentIdOf(hash), via: "api", blobs: { opening } });

  const action = { tool: "pay", args: { amount: 4200, to: "Northwind" } };
  const { decision, evidence } = decide(constitutionInForce(tx), tx, { run: on.run, now, action, facts: {} });
  const { constitution } = evidence;
  const request = { salt: randomHex(16), requestId: null };
  const held = recordCase(
    tx,
    { id: on.case, request, action: hashAction(action, request.salt) },
    { evidence, decision },
  );
  const reason = "The invoice is for 420 EUR.";
  const subject = { case: on.case, action: held.action, effects: held.decision, evidence: held.evidence, constitution };
  const act = await sign({ ...common, ...subject, type: "reject", hearing: null, reason }, signer);
  tx.append({ ...on, type: "case.signed", by, act: "reject", blobs: { signed: act } });
  tx.append({ ...on, type: "case.closed", status: "rejected", by, blobs: { reason } });

  const again = { tool: "pay", args: { amount: 420, to: "Northwind" } };
  const salt = randomHex(16);
  const made = { id: `case_${randomHex(10)}`, request: { salt, requestId: null }, action: hashAction(again, salt) };
  const judged = decide(constitutionInForce(tx), tx, { run: on.run, now, action: again, facts: {} });
  recordCase(tx, { ...made, redeem: true }, judged);
  return tx;
}
