import { createHmac } from "node:crypto";
import { rm } from "node:fs/promises";
import { expect, vi } from "vitest";
import { move, second } from "@/lib/client/signing";
import { grantIdOf } from "@/lib/schema/statement";
import { changedFile, changesOf, lostFile } from "./actual-changes";
import { startDeployment } from "./deployment";
import { PAYMENTS } from "./packs";

const HMAC_KEY = "a shared key";
const PACK = `${PAYMENTS}  watched: { tools: [purge, close_account], mode: observe }\n  routed: { tools: [close_account], approvers: [finance] }\nagentteamsWaivers: true\n`;
const STRICT = `
pack: strict
passkeys: true
tools: { wipe: { kind: destroy } }
roles: { keeper: { tools: [wipe] } }
`;

/** An honest deployment in which most kinds of thing have happened. `ids` names its cases and motions. */
export async function eventfulLedger() {
  const gate = await startDeployment(undefined, { AGENTTEAMS_WAIVER_SIGNING_KEY: HMAC_KEY });
  const { owner } = gate;
  await owner.apply(PACK);
  await owner.apply(STRICT);
  const [officer, approver] = [await gate.person("security"), await gate.person("approver")];
  const [auditor, leaver] = [await gate.person("auditor"), await gate.person("approver", "Leaver")];
  const [clerk, watched, keeper] = [await gate.agent("clerk"), await gate.agent("watched"), await gate.agent("keeper")];
  const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
  const ids: Record<string, string> = {};
  const act = async (name: string, tool: string, args = {}, signers = [], agent = clerk) => {
    const { id } = await agent.propose(tool, { ...args, ref: name });
    for (const signer of signers) await signer.approve(id);
    const { capability } = await agent.get(id);
    if (capability) await agent.redeem(capability, tool, { ...args, ref: name });
    return (ids[name] = id);
  };

  await act("allowed", "pay", { to: "A", amount: 1 });
  const changes = changesOf(lostFile("/srv/notes.txt"));
  await clerk.client.call("report", {
    id: await act("lossy", "pay", { to: "A", amount: 1 }),
    body: { ok: true, changes },
  });
  await approver.client.call("dismissLoss", { id: ids.lossy });
  const undone = { cause: "undo", changes: changesOf(changedFile("/srv/notes.txt", { how: "added" })) } as const;
  await approver.client.call("reportChanges", { id: ids.lossy, body: undone });
  ids.atOnce = (await clerk.propose("pay", { to: "A", amount: 1 }, { redeem: true })).id;
  await clerk.client.call("report", { id: ids.atOnce, body: { ok: true } });
  await act("denied", "unheard_of");
  await act("observed", "close_account", {}, [], watched);
  await act("passkey", "wipe", {}, [], keeper);
  await act("critical", "close_account", {}, [owner, approver]);
  await act("signed", "purge", {}, [leaver]);
  await owner.reject(await act("rejected", "purge"), "No.");
  await act("held", "purge");

  const scope = { role: "clerk", tool: "purge", rules: ["S-4"], run: null, targets: null, attests: [] };
  const waiver = await move(owner, { type: "waive", ...scope, uses: 1, expiresAt, case: null, reason: "Tidying." });
  ids.waiver = grantIdOf("waiver", waiver.id);
  await act("waived", "purge");
  await act("beyond", "purge");
  const terms = { waiver_id: "w", action_reviewed: "purge", expires_at: expiresAt, max_uses: "1", uses: "0" };
  const row = { ...terms, approver: "ops", ticket_id: "T", reason_code: "tidy", conditions_verified: "verified" };
  const signature = createHmac("sha256", HMAC_KEY).update(Object.values(row).join("|")).digest("hex");
  await owner.client.call("importWaivers", { body: { rows: [{ timestamp: expiresAt, ...row, signature }] } });
  await act("hmac", "purge");

  const demo = await owner.client.call("startDemo");
  await owner.approve(demo.held);
  await vi.waitFor(async () => {
    const { agents } = await owner.client.call("listAgents");
    expect(agents.find((agent) => agent.demo).revoked).toBe(true);
  }, 30_000);
  await rm(demo.folder, { recursive: true });

  await move(owner, { type: "remove-person", person: leaver.id });
  await move(auditor, { type: "revoke-key", key: auditor.keyId });
  await owner.client.call("revokeAgent", { id: watched.id });
  await move(owner, { type: "set-quorum", size: 2 });
  const carry = async (motion) => (await second(officer, motion.statement)).id;
  const halt = await owner.client.call("halt", { body: { scope: { kind: "tool", name: "pay" }, reason: "Wait." } });
  await act("halted", "pay", { to: "A", amount: 2 });
  ids.retraction = await carry(await move(owner, { type: "retract", halt: halt.id, reason: "Go on." }));
  await act("resumed", "pay", { to: "A", amount: 3 });
  ids.loosening = await carry(await owner.apply(PACK.replace("<= 5000", "<= 9000")));
  await act("last", "purge", {}, [approver]);
  return { gate, ids, run: clerk.run, people: { owner, officer, approver, auditor, leaver } };
}
