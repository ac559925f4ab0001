import { createHmac } from "node:crypto";
import { sql } from "drizzle-orm";
import { erasureDraft, invite, move } from "@/lib/client/signing";
import { agentIdOf, newAgentKey } from "@/lib/authority/keys";
import { grantIdOf } from "@/lib/schema/statement";
import { agents, DEMO_ROLE } from "@/lib/schema/records/runs";
import { recordCancellation } from "@/server/hosted/cancellation";
import { recordOffer } from "@/server/core/pins";
import { rebuild } from "@/server/ithz/rebuild";
import type { Gate } from "../gate";
import type { Cast } from "./cast";

export const HMAC_KEY = "a shared key for tests";

/** Grants, halts, erasure and changes of people and keys. */
export async function govern(gate: Gate, { owner, officer, auditor, leaver, agent }: Cast) {
  const clerk = await agent("clerk");
  const { client } = owner;
  const terms = { role: "clerk", run: null, expiresAt: new Date(Date.parse(gate.now()) + 86_400_000).toISOString() };

  const scope = { tool: "purge", rules: ["S-4"], targets: null, attests: [], case: null };
  const waiver = await move(owner, { type: "waive", ...terms, ...scope, uses: 2, reason: "Tidying." });
  await clerk.act("purge", { what: "logs" });
  await client.call("revokeWaiver", { id: grantIdOf("waiver", waiver.id) });
  const covered = { waiver_id: "w", action_reviewed: "purge", expires_at: terms.expiresAt, max_uses: "1", uses: "0" };
  const row = { ...covered, approver: "ops", ticket_id: "T", reason_code: "tidy", conditions_verified: "verified" };
  const signature = createHmac("sha256", HMAC_KEY).update(Object.values(row).join("|")).digest("hex");
  await client.call("importWaivers", { body: { rows: [{ timestamp: gate.now(), ...row, signature }] } });
  await clerk.act("purge", { what: "caches" });

  const permit = await move(owner, { type: "permit", ...terms, tool: "mail", target: "press@*", reason: "Launch." });
  await clerk.act("mail", { to: "press@example.org", body: "News." });
  await client.call("revokePermit", { id: grantIdOf("permit", permit.id) });

  const halt = await client.call("halt", { body: { scope: { kind: "tool", name: "pay" }, reason: "Wait." } });
  await clerk.act("pay", { to: "A", amount: 6 });
  await move(officer, { type: "retract", halt: halt.id, reason: "Go on." });

  const forgotten = await (await clerk.open({ name: "erased" })).act("read", { path: "private.txt" });
  const plan = await client.call("previewErasure", { body: { case: forgotten } });
  await move(owner, erasureDraft(plan.blobs, "Asked to."));

  const { motion } = await invite(owner, { as: "auditor" });
  await client.call("withdrawInvitation", { id: motion.statement.publicKey });
  await move(owner, { type: "remove-person", person: leaver.id });
  await move(auditor, { type: "revoke-key", key: auditor.keyId });
  await move(officer, { type: "rotate-server-key", vkey: (await client.call("prepareServerKey")).vkey });
  return clerk;
}

/** What the demo, the hosted gateway and a rebuild record. The first two are entered below their folders and sockets. */
export async function operate({ context, now }: Gate, { owner }: Cast) {
  const { store, database } = context;
  const { hash } = newAgentKey();
  const lent = { agent: agentIdOf(hash), by: owner.id, role: DEMO_ROLE, hash };
  await store.write((tx) => tx.append({ type: "agent.lent", ...lent, blobs: { workspace: "/workspace" } }));
  await recordOffer(context, "files", [{ name: "look", description: "Looks.", inputSchema: { type: "object" } }]);
  await recordCancellation(context, { agent: await store.read((state) => agents.require(state, lent.agent)), id: 1 });
  await owner.client.call("revokeAgent", { id: lent.agent });

  await database.rows(sql`delete from records where scope = '"fired"'`);
  await rebuild(database, { check: false, seen: store.tree, now });
  await store.refresh();
}
