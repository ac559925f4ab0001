import { rm } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { sign } from "@/lib/authority/signature";
import { randomHex } from "@/lib/base/bytes";
import { MOTION_MS, REPEAT_MS } from "@/lib/base/limits";
import { shifted } from "@/lib/base/time";
import { amend } from "@/lib/client/amending";
import { Client } from "@/lib/client/client";
import { caseStatement, endMotion, move, second, signCase, signIn, signNote } from "@/lib/client/signing";
import { grantIdOf } from "@/lib/schema/statement";
import { download, verify } from "@/test/bundles";
import { startDeployment, type Agent, type Deployment, type Person } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { serve } from "../serve";

let gate: Deployment;
let agent: Agent;
let owner: Person, officer: Person, third: Person, approver: Person;

beforeAll(async () => {
  gate = await startDeployment();
  owner = gate.owner;
  await owner.apply(PAYMENTS);
  agent = await gate.agent("clerk");
  [officer, third] = [await gate.person("security", "Officer"), await gate.person("security", "Third")];
  approver = await gate.person("approver");
  await move(owner, { type: "set-quorum", size: 2 });
});
afterAll(() => gate.close());

const size = () => gate.context.store.tree.size;
const listed = () => owner.client.call("listMotions");
const halt = (reason: string, scope = { kind: "role", name: "viewer" }) =>
  owner.client.call("halt", { body: { scope, reason } });
const signed = (by: Person, draft) =>
  sign({ v: 1, ledger: gate.context.identity.ledger, nonce: randomHex(16), ...draft }, by.signer);
const packInForce = async () =>
  (await owner.client.call("getConstitution")).packs.find(({ name }) => name === "payments");

describe("the same act", () => {
  it("is one motion when two people retract at one instant, and keeps both reasons", async () => {
    const { id } = await halt("Odd traffic.");
    const answers = await Promise.all([
      move(owner, { type: "retract", halt: id, reason: "It was a test." }),
      move(officer, { type: "retract", halt: id, reason: "I checked the logs." }),
    ]);
    expect(answers.map(({ status }) => status).sort()).toEqual(["carried", "pending"]);
    const { statement, signatures } = answers.find(({ status }) => status === "carried");
    expect([statement.reason, signatures[1].reason].sort()).toEqual(["I checked the logs.", "It was a test."]);
    expect((await owner.client.call("getHalt", { id })).retracted.by).toHaveLength(2);
    expect(await listed()).toEqual({ motions: [], ended: [] });
  });

  it("joins whatever the order of a list, and the person then still signs through the broker", async () => {
    const regroup = (by: Person, groups: string[]) => move(by, { type: "set-groups", person: approver.id, groups });
    await regroup(owner, ["a", "b"]);
    expect((await regroup(officer, ["b", "a"])).status).toBe("carried");
    const { id } = await agent.propose("purge");
    await approver.approve(id);
    await agent.redeem((await agent.get(id)).capability, "purge");
    await regroup(owner, []);
    await regroup(officer, []);
  });

  it("joins a waiver that ends at about the same time, and no later than anyone asked", async () => {
    const now = gate.context.now();
    const terms = { type: "waive", role: "clerk", tool: "pay", rules: ["large-payment"], run: null, targets: null };
    const waive = (by: Person, ms: number) =>
      move(by, { ...terms, attests: [], uses: 1, case: null, reason: by.id, expiresAt: shifted(now, ms) });
    const first = await waive(owner, 3_600_000);
    const shorter = await waive(approver, 600_000);
    expect(shorter.id).not.toBe(first.id);
    await endMotion(approver, { type: "withdraw", motion: shorter.id, reason: "Too short." });
    expect(await waive(approver, 3_599_000)).toMatchObject({ id: first.id, status: "carried" });
    expect((await owner.client.call("listWaivers")).waivers).toMatchObject([
      { id: grantIdOf("waiver", first.id), expiresAt: shifted(now, 3_599_000) },
    ]);
    const args = { to: "A", amount: 1500 };
    await agent.redeem((await agent.propose("pay", args)).capability, "pay", args);
  });
});

describe("sending it again", () => {
  async function twice(send: () => Promise<unknown>) {
    const [first, second] = await Promise.all([send(), send()]);
    const before = size();
    expect([second, await send()]).toEqual([first, first]);
    expect(size()).toBe(before);
  }

  it("adds nothing to a motion, waiting or carried, and a joined statement serves no second one", async () => {
    const act = { type: "permit", role: "clerk", tool: "pay", target: "B", run: null, reason: "Known." };
    const draft = { ...act, expiresAt: shifted(gate.context.now(), 600_000) };
    const [made, joined] = [await signed(owner, draft), await signed(officer, draft)];
    await twice(() => owner.client.call("signMotion", { body: made }));
    await twice(() => officer.client.call("signMotion", { body: joined }));
    const again = await move(owner, { ...draft, reason: "Once more." });
    await officer.client.call("signMotion", { body: joined });
    expect((await listed()).motions).toMatchObject([{ id: again.id, missing: 1 }]);
    await twice(() => endMotion(owner, { type: "withdraw", motion: again.id, reason: "Once will do." }));
  });

  it("adds nothing when the same words are signed afresh, while what they made is in force", async () => {
    const { id } = await agent.propose("read_invoice");
    const terms = { type: "waive", role: "clerk", tool: "purge", rules: ["S-4"], run: agent.run, targets: null };
    const waive = (more = {}, ms = 3_600_000) => {
      const expiresAt = shifted(gate.context.now(), ms);
      return move(owner, { ...terms, attests: [], uses: 1, case: null, reason: "Tidying.", expiresAt, ...more });
    };
    const scope = { kind: "run", run: agent.run };
    const acts = () =>
      Promise.all([
        waive(),
        signNote(owner, id, "Seen."),
        move(owner, { type: "place-legal-hold", scope, reason: "A dispute." }),
      ]);
    const first = await acts();
    const before = size();
    gate.advance(90_000);
    expect([await acts(), size()]).toEqual([first, before]);

    await agent.propose("purge", { n: 0 });
    const others = [await waive(), await waive({ reason: "More." }), await waive({}, 7_200_000)];
    gate.advance(REPEAT_MS + 1000);
    others.push(await waive());
    expect(new Set([first[0], ...others].map(({ id }) => id)).size).toBe(5);
    for (const { id } of others) await owner.client.call("revokeWaiver", { id: grantIdOf("waiver", id) });
  });

  it("adds nothing to an approval, a rejection, a note or a halt", async () => {
    const [one, other] = [await agent.propose("purge", { n: 1 }), await agent.propose("purge", { n: 2 })];
    const [file, otherFile] = [await owner.file(one.id), await owner.file(other.id)];
    await twice(() => signCase(owner, file, { type: "approve" }));
    await twice(() => signCase(owner, otherFile, { type: "reject", reason: "No." }));
    const late = await sign(caseStatement(otherFile, { type: "reject", reason: "No." }), approver.signer);
    await expect(approver.client.call("signCase", { id: other.id, body: late })).rejects.toThrow("is rejected");
    const note = await signed(owner, { type: "note", case: one.id, text: "Seen." });
    await twice(() => owner.client.call("signNote", { id: one.id, body: note }));
    await twice(() => halt("Twice."));
  });
});

it("names the other halts that still stop the work", async () => {
  const [first, again] = [await halt("Twice."), await halt("For another reason.")];
  await halt("Elsewhere.", { kind: "tool", name: "close_account" });
  for (const by of [owner, officer]) await move(by, { type: "retract", halt: first.id, reason: "Fine." });
  expect((await owner.client.call("getHalt", { id: first.id })).others).toMatchObject([{ id: again.id }]);
});

describe("a motion that is not carried", () => {
  const endingOf = async (id: string) => (await listed()).ended.find((motion) => motion.id === id);

  it("is withdrawn only by its maker, and declined only by someone who could sign it", async () => {
    const { id, statement } = await move(owner, { type: "set-quorum", size: 3 });
    const end = (by: Person, type: string) => endMotion(by, { type, motion: id, reason: "We are too few." });
    await expect(end(officer, "withdraw")).rejects.toThrow("Only the person who made");
    await expect(end(approver, "decline")).rejects.toMatchObject({ code: "forbidden" });
    await end(officer, "decline");
    expect(await endingOf(id)).toMatchObject({ status: "declined", why: "Officer declined it: We are too few." });
    await expect(second(third, statement)).rejects.toThrow("Officer declined it");
  });

  it("is not declined by another team, if it is a waiver", async () => {
    await move(owner, { type: "set-quorum", size: 1 });
    await move(officer, { type: "set-quorum", size: 1 });
    const team = (name: string) => gate.person("approver", name, [name]);
    const [red, fellow, blue] = [await team("red"), await team("red"), await team("blue")];
    await move(owner, { type: "set-quorum", size: 2 });
    const terms = { role: "clerk", tool: "pay", rules: ["large-payment"], run: agent.run, targets: null, attests: [] };
    const expiresAt = shifted(gate.context.now(), 600_000);
    const { id } = await move(red, { type: "waive", ...terms, uses: 1, case: null, reason: "Known.", expiresAt });
    const decline = (by: Person) => endMotion(by, { type: "decline", motion: id, reason: "No." });
    expect((await blue.client.call("listMotions")).motions).toMatchObject([{ id, mayEnd: null }]);
    await expect(decline(blue)).rejects.toThrow("Neither you nor anyone whom you look after");
    expect((await decline(fellow)).status).toBe("declined");
  });

  it("is not declined by the person whom it removes, or by their fellow", async () => {
    const { id } = await move(owner, { type: "remove-person", person: third.id });
    for (const by of [third, officer])
      await expect(endMotion(by, { type: "decline", motion: id, reason: "No." })).rejects.toThrow("only by an owner");
  });

  it("is superseded by the narrowing part of a mixed amendment, whose rest waits", async () => {
    const waiting = await owner.apply(PAYMENTS.replace("<= 5000", "<= 9000"));
    const source = PAYMENTS.replace("purge, undescribed]", "undescribed]").replace(
      "[read_invoice] }",
      "[read_invoice, pay] }",
    );
    const draft = { pack: "payments", base: (await packInForce()).hash, source };
    expect(await amend(owner, draft)).toMatchObject({ status: "pending", narrowed: true });
    expect((await agent.propose("purge", { n: 3 })).status).toBe("denied");
    expect((await packInForce()).source).toMatch(/viewer: \{ tools: \[ ?read_invoice ?\] \}/);
    expect(await endingOf(waiting.id)).toMatchObject({ status: "superseded", says: "Amend the pack payments" });
    expect(await amend(officer, { ...draft, base: (await packInForce()).hash })).toMatchObject({ status: "carried" });
    expect((await packInForce()).source).toBe(source);
  });

  it("says why when what it is about has gone, or its time has", async () => {
    const regrouping = await move(owner, { type: "set-groups", person: third.id, groups: ["a"] });
    await move(officer, { type: "remove-person", person: third.id });
    expect(await endingOf(regrouping.id)).toMatchObject({
      says: "Put Third in a",
      why: expect.stringMatching(/removed/),
    });
    const { id } = await move(owner, { type: "set-quorum", size: 1 });
    gate.advance(MOTION_MS + 1000);
    owner.client = new Client({ url: gate.url, token: (await signIn(owner)).token });
    expect(await endingOf(id)).toMatchObject({ status: "lapsed" });
  });
});

it("leaves a ledger that verifies", async () => {
  expect(await verify(await download(gate))).toMatchObject({ ok: true });
});

it("says what is wrong with a field in a plain sentence", async () => {
  const quorum = (size: unknown) => move(owner, { type: "set-quorum", size });
  await expect(quorum(21)).rejects.toThrow(/^The field "size" must be at most 20\.$/);
  await expect(quorum("2")).rejects.toThrow(/^The field "size" must be a number\.$/);
  await expect(move(owner, { type: "retract", halt: "h", reason: " " })).rejects.toThrow(/^Give a reason\.$/);
  await expect(halt("x".repeat(2001))).rejects.toThrow(/^The field "reason" can have at most 2,000 characters\.$/);
});

it("starts one demo for a double click, and finishes it after a restart", async () => {
  const first = await startDeployment();
  const start = () => first.owner.client.call("startDemo");
  const [demo, twin] = await Promise.all([start(), start()]);
  expect([twin, await start()]).toEqual([demo, demo]);
  await first.close();
  const { url, close } = await serve(first.options);
  try {
    const client = new Client({ url, token: first.owner.token });
    const file = () => client.call("getCaseFile", { id: demo.held });
    await signCase({ client, signer: first.owner.signer }, await file(), { type: "approve" });
    await vi.waitFor(
      async () => expect((await client.call("listAgents")).agents).toMatchObject([{ revoked: true }]),
      30_000,
    );
    expect((await file()).receipt.ok).toBe(true);
  } finally {
    await close();
    await rm(demo.folder, { recursive: true });
  }
});

it("finds the changes of roles behind any number of other amendments", async () => {
  officer.client = new Client({ url: gate.url, token: (await signIn(officer)).token });
  const source = "pack: bare\ntools: { idle: { kind: read } }";
  if ((await amend(owner, { pack: "bare", base: null, source })).status === "pending")
    await amend(officer, { pack: "bare", base: null, source });
  const latest = async (of?: "roles") =>
    (await owner.client.call("listAmendments", { query: { of, limit: 1 } })).amendments;
  expect(await latest()).toMatchObject([{ pack: "bare", manifests: [] }]);
  expect(await latest("roles")).toMatchObject([{ pack: "payments", manifests: [{ role: "viewer" }] }]);
});

it("tells what a list held when a run changed it", async () => {
  const pack = `pack: guests
world: { guests: [Ann] }
tools: { add: { kind: write, effects: [{ append: guests, value: args.name }] } }
roles: { host: { tools: [add] } }`;
  for (const by of [owner, officer]) await amend(by, { pack: "guests", base: null, source: pack });
  const host = await gate.agent("host", { instruction: "Add Bob." });
  await host.redeem((await host.propose("add", { name: "Bob" })).capability, "add", { name: "Bob" });
  const { moments } = await owner.client.call("listChanges", { id: host.run });
  expect(moments).toMatchObject([{ lists: [{ name: "guests", items: ["Ann"] }] }]);
});
