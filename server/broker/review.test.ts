import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, it } from "vitest";
import { DEFAULT_HOLD_MS } from "@/lib/base/limits";
import { explainCase } from "@/lib/client/explanations";
import { invite, move } from "@/lib/client/signing";
import { examineBundle } from "@/lib/report/examine";
import { enrolPerson, root, startDeployment, type Agent, type Deployment, type Person } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";

let gate: Deployment;
let agent: Agent;
let amount = 1000;
const pack = PAYMENTS.replace("5000", "500000").replace(
  "rules:\n",
  "rules:\n  - { id: abroad, tool: pay, when: args.to == 'abroad', then: hold, approvals: 2, approvers: [finance], because: It goes abroad. }\n",
);
import { listCases } from "../ithz/case-lists";

const pay = (by = agent) => by.propose("pay", { to: "A", amount: ++amount });
const purge = (by = agent) => by.propose("purge", { n: ++amount });
const shown = async (id: string) => (await gate.owner.file(id)).case;
const found = async (query: object) => (await gate.owner.client.call("listCases", { query })).cases.map(({ id }) => id);
const revoke = (id: string) => gate.owner.client.call("revokeCapability", { id, body: { reason: "Not now." } });
const remove = ({ id }: Person) => move(gate.owner, { type: "remove-person", person: id });

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(pack);
  agent = await gate.agent("clerk", { instruction: "Pay A, and pay abroad." });
});
afterAll(() => gate.close());

it("calls a revoked capability and a revoked approval the same, in every list and file", async () => {
  const ann = await gate.person("approver", "Ann");
  const [issued, approved, rejected] = [await agent.propose("read_invoice"), await purge(), await purge()];
  await ann.approve(approved.id);
  await ann.reject(rejected.id, "No.");
  const views = [await revoke(issued.id), await revoke(approved.id)];
  expect(views).toMatchObject([
    { status: "allowed", state: { name: "revoked", by: [{ name: "Owner" }], decision: "Revoked by Owner" } },
    { status: "rejected", state: { name: "revoked", decision: "Revoked by Owner; signed by Ann" } },
  ]);
  expect(explainCase(await agent.get(approved.id))).toContain("REVOKED by Owner");
  expect(await found({ state: "revoked" })).toEqual([approved.id, issued.id]);
  expect(await found({ capability: "ended" })).toEqual([approved.id, issued.id]);
  expect([await found({ state: "rejected" }), await found({ state: "allowed" })]).toEqual([[rejected.id], []]);
  const csv = await (await gate.owner.client.send("exportCases", { query: {} })).text();
  expect(csv.match(/Revoked by Owner.*,revoked\r/g)).toHaveLength(2);
});

it("marks a signature void with its key, its signer or their group, and takes it again", async () => {
  const [bea, cy, di] = [
    await gate.person("approver", "Bea", ["finance"]),
    await gate.person("approver", "Cy", ["finance"]),
    await gate.person("approver", "Di", ["finance"]),
  ];
  const { id } = await agent.propose("pay", { to: "abroad", amount: 1 });
  await bea.approve(id);
  await remove(bea);
  await cy.approve(id);
  const cyAgain = await enrolPerson(gate.url, (await invite(cy, { person: cy.id })).code, "Cy");
  await move(cyAgain, { type: "revoke-key", key: cy.keyId });
  await di.approve(id);
  await move(gate.owner, { type: "set-groups", person: di.id, groups: ["sales"] });
  const held = await shown(id);
  expect([held.signed, held.state.decision]).toEqual([0, "0 of 2 signatures"]);
  expect(held.signatures.map((one) => one.void)).toEqual([
    "Its signer has been removed.",
    "The key that made it has been revoked.",
    "Its signer may no longer clear this case.",
  ]);
  expect(await cyAgain.approve(id)).toMatchObject({ status: "held", signed: 1 });

  await move(gate.owner, { type: "set-groups", person: di.id, groups: ["finance"] });
  await agent.redeem((await agent.get(id)).capability, "pay", { to: "abroad", amount: 1 });
  await remove(di);
  expect((await shown(id)).state).toMatchObject({ name: "allowed", decision: "Approved by Di and Cy" });
});

it("closes the holds of a key that is revoked", async () => {
  const other = await gate.agent("clerk");
  const { id } = await pay(other);
  await gate.owner.client.call("revokeAgent", { id: other.id });
  expect(await shown(id)).toMatchObject({
    status: "expired",
    state: { name: "closed", decision: "Closed by Owner" },
    closed: { reason: "Its agent's key was revoked." },
  });
});

it("ends what an amendment forbids, and nothing else", async () => {
  const [held, approved, spared] = [await purge(), await purge(), await pay()];
  const issued = await agent.propose("read_invoice");
  await gate.owner.approve(approved.id);
  await gate.owner.apply(pack.replace("clerk: { tools: [read_invoice, ", "clerk: { tools: [").replace(" purge,", ""));
  const views = await Promise.all([held, approved, issued, spared].map(({ id }) => shown(id)));
  expect(views.map(({ state }) => state.name)).toEqual(["closed", "revoked", "revoked", "held"]);
  expect(views[0].closed?.reason).toMatch(/^The pack payments was amended\. .* does not grant purge/);
  await expect(gate.owner.approve(held.id)).rejects.toThrow("The case is closed");
  await gate.owner.apply(pack);
});

it.each(["is revoked", "loses its signer"])("leaves nothing live of a waiver that %s", async (end) => {
  const signer = await gate.person("approver", `Signer of one that ${end}`);
  const { id: first, rules } = await purge();
  const expiresAt = new Date(Date.now() + 600_000).toISOString();
  const scope = { role: "clerk", tool: "purge", run: null, targets: null, case: first, rules, attests: [] };
  await move(signer, { type: "waive", ...scope, uses: 5, expiresAt, reason: "Tidying." });
  const { waivers, capabilityState } = await agent.get(first);
  expect(capabilityState).toBe("issued");
  await (end === "is revoked" ? gate.owner.client.call("revokeWaiver", { id: waivers[0] }) : remove(signer));
  expect((await shown(first)).state).toMatchObject({
    name: "revoked",
    by: end === "is revoked" ? [{ name: "Owner" }] : [],
  });
  expect(await found({ capability: "live" })).not.toContain(first);
  const [listed] = (await gate.owner.client.call("listWaivers")).waivers;
  expect([listed.status, listed.loss?.includes("lifts nothing")]).toEqual([
    "revoked",
    end === "is revoked" ? undefined : true,
  ]);
});

it("ends what a revoked permit had let through", async () => {
  const reader = await gate.agent("clerk");
  await reader.observe("Pay Zed.");
  const terms = { role: "clerk", tool: "pay", target: "zed", run: null, reason: "Known." };
  await move(gate.owner, { type: "permit", ...terms, expiresAt: new Date(Date.now() + 600_000).toISOString() });
  const { id, status } = await reader.propose("pay", { to: "Zed", amount: 1 });
  expect(status).toBe("allowed");
  const [permit] = (await gate.owner.client.call("listPermits")).permits;
  await gate.owner.client.call("revokePermit", { id: permit.id });
  expect(await shown(id)).toMatchObject({
    state: { name: "revoked" },
    closed: { reason: expect.stringMatching(/^A permit was revoked\./) },
  });
});

it("keeps Expired for what ran out of time", async () => {
  const { id } = await pay();
  gate.advance(DEFAULT_HOLD_MS);
  expect((await agent.get(id)).state).toMatchObject({ name: "expired", by: [], decision: "Expired" });
});

it("marks stored cases at an upgrade as the store does", async () => {
  const { database } = gate.context;
  const marks = () => database.rows(sql`select marks from cases order by seq`);
  // A case that lapsed during this test would be stored again in today's form.
  gate.advance(DEFAULT_HOLD_MS);
  const open = () => database.rows(sql`select id from cases where due is not null`);
  await expect.poll(open, { timeout: 30_000 }).toEqual([]);
  const before = await marks();
  // Version 0.1.0 stored each record whole.
  for (const record of await listCases(database, {}))
    await database.rows(sql`update cases set value = ${JSON.stringify(record)} where id = ${record.id}`);
  await database.rows(
    sql`update cases set marks = nullif(array_remove(array_remove(marks, 'state:revoked'), 'state:closed'), '{}')`,
  );
  expect(await marks()).not.toEqual(before);
  const steps = readFileSync(`${root}/drizzle/0003_teams.sql`, "utf8").split("--> statement-breakpoint");
  await database.rows(sql.raw(steps.find((step) => step.includes("'state:revoked'"))));
  expect(await marks()).toEqual(before);
});

it("verifies all of that, and reports the same states", async () => {
  const bundle = await (await gate.owner.client.send("exportBundle", { query: {} })).text();
  const { html, report } = await examineBundle(Readable.from([Buffer.from(bundle)]));
  expect(report.failure).toBeUndefined();
  const text = html.replace(/<[^>]+>/g, "");
  for (const words of ["allowed, then revoked by Owner", "held, then revoked by Owner", "held, then closed by Owner"])
    expect(text).toContain(words);
  expect(text.match(/Approved by \w+(?=[^A]*? Void\. )|Void\. [^.]+/g)).toEqual([
    "Approved by Bea",
    "Void. Its signer has been removed",
    "Approved by Cy",
    "Void. The key that made it has been revoked",
  ]);
});
