import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { newKey } from "@/cli/key-file";
import { personIdIn } from "@/lib/authority/provider";
import { hashJson } from "@/lib/base/hash";
import { MINUTE_MS } from "@/lib/base/time";
import { createAgentKey, erasureDraft, move, signCorrection } from "@/lib/client/signing";
import { keyIdOf } from "@/lib/schema/person";
import { cases } from "@/lib/schema/records/cases";
import { legalHoldIdOf } from "@/lib/schema/retention";
import { escalate } from "@/server/notify/nudge";
import { changedFile, changesOf, lostFile } from "@/test/actual-changes";
import type { Gate } from "../gate";
import type { Cast } from "./cast";

/** A member's own agent: a hold that is routed and escalates, and one that an approver corrects. */
export async function workInTeams(gate: Gate, { owner, approver, member, agent }: Cast) {
  const { key } = await createAgentKey(member, { role: "routed", owner: member.id });
  const own = await agent("routed", { key });
  const { id, run } = await own.propose("purge", { what: "drafts" }, { said: "These are old." });
  gate.advance(16 * MINUTE_MS);
  await gate.context.store.write((tx) => {
    escalate(tx, cases.require(tx, id));
    tx.append({ type: "case.reminded", run, case: id });
  });
  await move(owner, { type: "set-groups", person: member.id, groups: ["web"] });

  const clerk = await agent("clerk");
  const first = await clerk.propose("purge", { what: "everything" }, { correctable: true });
  const changes = { what: "one folder" };
  const trial = await approver.client.call("tryCorrection", { id: first.id, body: { changes } });
  const file = await approver.client.call("getCaseFile", { id: first.id });
  await approver.approve((await signCorrection(approver, file, { changes, trial })).id);
  await clerk.propose("purge", changes, { redeem: true, requestId: "corrected" });
}

/** Calls that are one entry, with what they changed in files. One that changed the shared world is erased. */
export async function callAtOnce({ owner, agent }: Cast) {
  const clerk = await agent("clerk");
  async function call(run: typeof clerk, tool: string, args: object, changes?: object) {
    const { id } = await run.propose(tool, args, { redeem: true, said: "It was asked for." });
    await run.client.call("report", { id, body: { ok: true, result: "Done, see bo@example.org.", changes } });
    return id;
  }
  const id = await call(clerk, "shell", { command: "ls" }, changesOf(changedFile("/workspace/a.txt")));
  const late = { cause: "late", changes: changesOf(lostFile("/workspace/b.txt")) };
  await clerk.client.call("reportChanges", { id, body: late });
  await owner.client.call("dismissLoss", { id });
  await clerk.propose("mail", { to: "bo@example.org", body: "Hello." });

  const paid = await call(await clerk.open({ name: "paid and erased" }), "pay", { to: "A", amount: 7 });
  const { blobs } = await owner.client.call("previewErasure", { body: { case: paid } });
  await move(owner, erasureDraft(blobs, "Asked to."));
}

/** A retention policy and a legal hold, both of which end. */
export async function setTerms({ context, now }: Gate, { owner, officer, auditor }: Cast) {
  await move(owner, { type: "set-retention", days: 3650, reason: "Ten years." });
  await context.store.write((tx) => tx.append({ type: "retention.paused", until: now() }));
  const hold = await move(auditor, { type: "place-legal-hold", scope: { kind: "all" }, reason: "A dispute." });
  await move(officer, { type: "release-legal-hold", hold: legalHoldIdOf(hold.id), reason: "Settled." });
  await move(owner, { type: "set-retention", days: null, reason: "Keep it all." });
}

/** Entered below the sockets, since a provider would date its tokens by the real clock. */
export async function signOn({ context, now }: Gate, { owner }: Cast) {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const terms = { issuer: "https://provider.example", clientId: "countersign", claim: "groups", withinSeconds: 3600 };
  const keys = [{ ...(await exportJWK(publicKey)), kid: "1" }];
  const mapping = [{ from: "engineers", as: "member", groups: ["web"] }];
  await move(owner, { type: "trust-provider", trust: { ...terms, keys, mapping } });

  const { key } = newKey(undefined).pair;
  const enrolment = { v: 1, type: "enrol", ledger: context.identity.ledger, name: "Noor", key, label: "test key" };
  const iat = Math.floor(Date.parse(now()) / 1000);
  const claims = { iss: terms.issuer, sub: "noor", aud: terms.clientId, iat, exp: iat + 600, groups: ["engineers"] };
  const token = await new SignJWT({ ...claims, nonce: hashJson(enrolment) })
    .setProtectedHeader({ alg: "ES256", kid: "1" })
    .sign(privateKey);
  const person = personIdIn(claims);
  await context.store.write((tx) => {
    tx.append({
      type: "person.vouched",
      person,
      key: keyIdOf(key),
      as: "member",
      groups: ["web"],
      blobs: { token, enrolment },
    });
    tx.append({ type: "person.lapsed", person, cause: "refused" });
  });
  await move(owner, { type: "drop-provider" });
}
