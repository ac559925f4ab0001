import { randomBytes } from "node:crypto";
import { sql } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { Client } from "@/lib/client/client";
import { caseStatement, createAgentKey, invite, move, second } from "@/lib/client/signing";
import { INVITATION_MS, SESSION_MS } from "@/lib/base/limits";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { keyIdOf, personIdOf } from "@/lib/schema/person";
import { sign } from "@/lib/authority/signature";
import { cases } from "@/lib/schema/records/cases";
import { keys } from "@/lib/schema/records/people";
import { enrolPerson, SETUP_CODE, startDeployment, type Agent, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { tablesSaying } from "@/test/table-scan";
import { verifyClearance } from "../broker/clearance";
import { idOf } from "../ithz/record-rows";

let gate: Deployment;
let agent: Agent;
const refused = (code: string) => ({ code });

beforeEach(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PAYMENTS);
  agent = await gate.agent("clerk");
});
afterEach(() => gate.close());

describe("signing a case", () => {
  it("takes two people for a critical action, however many keys one of them holds", async () => {
    const { id } = await agent.propose("close_account");
    const laptop = await enrolPerson(gate.url, (await invite(gate.owner, { person: gate.owner.id })).code, "ignored");
    expect(laptop.id).toBe(gate.owner.id);
    expect((await gate.owner.approve(id)).status).toBe("held");
    expect(await gate.owner.approve(id)).toMatchObject({ status: "held", signatures: [{ id: gate.owner.id }] });
    await expect(laptop.approve(id)).rejects.toMatchObject(refused("already_signed"));
    for (const kind of ["auditor", "security"] as const) {
      await expect((await gate.person(kind)).approve(id)).rejects.toMatchObject(refused("forbidden"));
    }
    const waiting = agent.get(id, 30);
    await (await gate.person("approver")).approve(id);
    expect(await waiting).toMatchObject({
      status: "allowed",
      verdict: "CONDITIONAL_PASS",
      capability: expect.any(String),
    });
  });

  it("makes a signature worthless for another case, ledger, decision or signer", async () => {
    const { owner } = gate;
    const [first, twin] = [await agent.propose("purge"), await agent.propose("purge")];
    const signed = await sign(caseStatement(await owner.file(first.id), { type: "approve" }), owner.signer);
    const forTwin = caseStatement(await owner.file(twin.id), { type: "approve" });
    const rejection = await sign(
      caseStatement(await owner.file(twin.id), { type: "reject", reason: "No" }),
      owner.signer,
    );
    const bodies = [
      signed,
      { statement: forTwin, signature: signed.signature },
      { statement: forTwin, signature: rejection.signature },
      await sign({ ...forTwin, ledger: "elsewhere" }, owner.signer),
      await sign({ ...forTwin, effects: signed.statement.effects }, owner.signer),
      await sign(forTwin, keyPairFromSeed(randomBytes(32)).signer),
      await sign(forTwin, (await gate.person("approver")).signer),
    ];
    for (const body of bodies) {
      await expect(owner.client.call("signCase", { id: twin.id, body })).rejects.toMatchObject(
        refused("bad_signature"),
      );
    }
    expect(await agent.get(twin.id)).toMatchObject({ status: "held", signatures: [] });
  });

  it("tells the agent why it was rejected, and does not ask again in that run", async () => {
    const { id } = await agent.propose("purge", { table: "a" });
    await gate.owner.reject(id, "We need that table");
    expect(await agent.get(id)).toMatchObject({
      status: "rejected",
      closed: { reason: "We need that table", by: { name: "Owner" } },
    });
    expect(await agent.propose("purge", { table: "a" })).toMatchObject({
      status: "denied",
      because: expect.stringContaining("We need that table"),
    });
    expect((await agent.propose("purge", { table: "b" })).status).toBe("held");
    expect((await (await gate.agent("clerk", { key: agent.key })).propose("purge", { table: "a" })).status).toBe(
      "held",
    );
  });

  it("lets rejections, halts and the workspace span all runs of an untrusted key", async () => {
    const first = await gate.agent("clerk", { untrusted: true, cwd: "/srv/a" });
    const next = await gate.agent("clerk", { key: first.key, cwd: "/" });
    expect((await next.client.call("getRun", { id: next.run })).cwd).toBe("/srv/a");
    await gate.owner.reject((await first.propose("purge")).id, "No");
    expect((await next.propose("purge")).status).toBe("denied");
    await first.propose("pay", { to: "blocked", amount: 1 });
    expect((await next.propose("read_invoice")).status).toBe("halted");
    expect((await agent.propose("read_invoice")).status).toBe("allowed");
  });

  it("voids an approval once its signer is removed", async () => {
    const approver = await gate.person("approver");
    const [uncollected, collected] = [await agent.propose("purge"), await agent.propose("purge")];
    for (const { id } of [uncollected, collected]) await approver.approve(id);
    const { capability } = await agent.get(collected.id);
    await move(gate.owner, { type: "remove-person", person: approver.id });
    await expect(approver.client.call("getSession")).rejects.toMatchObject(refused("unauthenticated"));
    await expect(agent.redeem(capability, "purge")).rejects.toThrow(/since been revoked/);
    expect((await agent.get(uncollected.id)).status).toBe("expired");
  });
});

describe("an approval forged in the database", () => {
  async function overwrite(id: string, change: object) {
    const record = { ...(await gate.context.store.read((state) => cases.require(state, id))), ...change };
    await gate.context.database.rows(
      sql`update cases set status = 'allowed', value = ${JSON.stringify(record)} where id = ${id}`,
    );
    return record;
  }

  it("yields no capability from a status, a count or a capability written by hand", async () => {
    const { id } = await agent.propose("close_account");
    await gate.owner.approve(id);
    await overwrite(id, { status: "allowed", verdict: "PASS", approvals: 0 });
    await expect(agent.get(id)).rejects.toThrow(/lacks the signature of one person/);
    await overwrite(id, {
      capability: { state: "issued", issuedAt: "2026-01-01T00:00:00Z", expiresAt: "2999-01-01T00:00:00Z", mac: "0" },
    });
    await expect(agent.get(id)).rejects.toMatchObject(refused("bad_capability"));
  });

  it("yields none from another case's signature, or from a key that does not chain to the first owner", async () => {
    const [real, target] = [await agent.propose("purge"), await agent.propose("purge")];
    await gate.owner.approve(real.id);
    const { signatures } = await gate.context.store.read((state) => cases.require(state, real.id));
    await overwrite(target.id, { status: "allowed", signatures });
    await expect(agent.get(target.id)).rejects.toThrow(/lacks the signature of one person/);

    const { key, signer } = keyPairFromSeed(randomBytes(32));
    const approver = await gate.person("approver");
    const { motion } = await gate.context.store.read((state) => keys.require(state, approver.keyId));
    const enrolment = await sign(
      { v: 1, type: "enrol", ledger: gate.context.identity.ledger, name: "X", key, label: "x" },
      signer,
    );
    const planted = { id: keyIdOf(key), person: personIdOf(key), enrolment, motion, revoked: false };
    await gate.context.database.rows(
      sql`insert into records values (${idOf("key")}, ${idOf(planted.id)}, null, ${JSON.stringify(planted)})`,
    );
    const signed = await sign(caseStatement(await gate.owner.file(target.id), { type: "approve" }), signer);
    const forged = await overwrite(target.id, { signatures: [{ ...signatures[0], signed }] });
    await expect(verifyClearance(gate.context, forged)).rejects.toThrow(/does not chain to the first owner/);
    await expect(agent.get(target.id)).rejects.toMatchObject(refused("bad_signature"));
  });

  it("is checked again at redemption", async () => {
    const { id } = await agent.propose("purge");
    await gate.owner.approve(id);
    const { capability } = await agent.get(id);
    await overwrite(id, { signatures: [] });
    await expect(agent.redeem(capability, "purge")).rejects.toMatchObject(refused("bad_signature"));
  });
});

describe("enrolment and sign-in", () => {
  it("takes each code once, and none that is wrong, withdrawn, expired or from a removed inviter", async () => {
    const officer = await gate.person("security");
    const [used, withdrawn, expired] = await Promise.all([1, 2, 3].map(() => invite(gate.owner, { as: "approver" })));
    const orphaned = await invite(officer, { as: "approver" });
    const rivals = await Promise.allSettled([1, 2].map(() => enrolPerson(gate.url, used.code, "Rival")));
    expect(rivals.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
    await gate.owner.client.call("withdrawInvitation", { id: withdrawn.motion.statement.publicKey });
    await move(gate.owner, { type: "remove-person", person: officer.id });
    for (const code of [SETUP_CODE, "a guess", used.code, withdrawn.code, orphaned.code]) {
      await expect(enrolPerson(gate.url, code, "Late")).rejects.toMatchObject(refused("bad_invitation"));
    }
    gate.advance(INVITATION_MS);
    await expect(enrolPerson(gate.url, expired.code, "Late")).rejects.toMatchObject(refused("bad_invitation"));
  });

  it("takes a sign-in once, and ends a session on sign-out or in time", async () => {
    const anyone = new Client({ url: gate.url });
    const { ledger, now } = await anyone.call("getInstance");
    const body = await sign({ v: 1, type: "sign-in", ledger, nonce: "0123456789abcdef", time: now }, gate.owner.signer);
    const client = new Client({ url: gate.url, token: (await anyone.call("signIn", { body })).token });
    await client.call("signOut");
    await expect(client.call("getSession")).rejects.toMatchObject(refused("unauthenticated"));
    await expect(anyone.call("signIn", { body })).rejects.toThrow(/used already/);
    gate.advance(SESSION_MS);
    await expect(anyone.call("signIn", { body })).rejects.toThrow(/too old/);
    await expect(gate.owner.client.call("getSession")).rejects.toMatchObject(refused("unauthenticated"));
  });

  it("stores agent keys hashed, and a revocation takes the key's open cases with it", async () => {
    const { id } = await agent.propose("purge");
    expect(await tablesSaying(gate.context.database, agent.key)).toEqual([]);
    await gate.owner.client.call("revokeAgent", { id: agent.id });
    await expect(agent.propose("read_invoice")).rejects.toMatchObject(refused("unauthenticated"));
    await expect(gate.owner.approve(id)).rejects.toMatchObject(refused("not_held"));
  });
});

describe("governance", () => {
  it("lets nobody reach past their kind", async () => {
    const [approver, auditor, officer] = [
      await gate.person("approver"),
      await gate.person("auditor"),
      await gate.person("security"),
    ];
    const halt = await approver.client.call("halt", { body: { scope: { kind: "all" }, reason: "Stop" } });
    const attempts = [
      () => move(approver, { type: "retract", halt: halt.id, reason: "Go" }),
      () => invite(approver, { as: "approver" }),
      () => invite(officer, { person: gate.owner.id }),
      () => createAgentKey(approver, { role: "clerk" }),
      () => auditor.apply(PAYMENTS.replace("list_payees, pay,", "list_payees,")),
    ];
    for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject(refused("forbidden"));
    expect((await invite(officer, { as: "owner" })).motion).toMatchObject({ status: "pending", missing: 1 });
  });

  it("makes loosening and retraction wait for the quorum, and narrowing apply at once", async () => {
    const officer = await gate.person("security");
    await move(gate.owner, { type: "set-quorum", size: 2 });
    const narrower = PAYMENTS.replace("list_payees, pay,", "list_payees,");
    expect((await gate.owner.apply(narrower)).status).toBe("carried");
    const wider = await gate.owner.apply(PAYMENTS);
    expect(await second(gate.owner, wider.statement)).toEqual(wider);
    expect((await agent.propose("pay", { to: "A", amount: 1 })).status).toBe("denied");
    await second(officer, wider.statement);

    expect((await agent.propose("pay", { to: "blocked", amount: 1 })).status).toBe("halted");
    const { halts } = await officer.client.call("listHalts");
    const retraction = await move(officer, { type: "retract", halt: halts[0].id, reason: "A test" });
    expect((await agent.propose("read_invoice")).status).toBe("halted");
    expect((await officer.client.call("listMotions")).motions).toMatchObject([{ id: retraction.id, missing: 1 }]);
    await second(gate.owner, retraction.statement);
    expect((await agent.propose("read_invoice")).status).toBe("allowed");

    await gate.owner.apply(narrower);
    await second(officer, wider.statement);
    expect((await agent.propose("pay", { to: "A", amount: 1 })).status).toBe("denied");
  });

  it("makes the removal of a subagent's role wait for the quorum", async () => {
    const [approver, officer] = [await gate.person("approver"), await gate.person("security")];
    await move(gate.owner, { type: "set-quorum", size: 2 });
    const pay = async () =>
      (await agent.propose("pay", { to: "A", amount: 1 }, { facts: { subagent: "viewer" } })).status;
    const removal = await approver.apply(PAYMENTS.replace("  viewer: { tools: [read_invoice] }", ""));
    expect(removal.status).toBe("pending");
    await second(gate.owner, removal.statement);
    expect(await pay()).toBe("denied");
    await second(officer, removal.statement);
    expect(await pay()).toBe("allowed");
  });

  it("keeps the live world through an amendment, and refuses a stale one", async () => {
    await agent.propose("pay", { to: "A", amount: 900 }, { redeem: true });
    const { base } = await gate.owner.client.call("previewAmendment", { body: { source: PAYMENTS } });
    await gate.owner.apply(PAYMENTS.replace("<= 5000", "<= 1000"));
    expect((await agent.propose("pay", { to: "A", amount: 200 })).rules).toEqual(["daily-limit"]);
    await expect(move(gate.owner, { type: "amend", pack: "payments", base, source: PAYMENTS })).rejects.toThrow(
      /has changed/,
    );
  });

  it("refuses to lock itself out, and a halt on a misspelt name", async () => {
    await expect(move(gate.owner, { type: "set-quorum", size: 2 })).rejects.toThrow(/cannot be met/);
    await expect(move(gate.owner, { type: "revoke-key", key: gate.owner.keyId })).rejects.toThrow(/no owner/);
    const body = { scope: { kind: "role", name: "clerc" }, reason: "Stop" } as const;
    await expect(gate.owner.client.call("halt", { body })).rejects.toThrow(/Did you mean "clerk"/);
  });
});
