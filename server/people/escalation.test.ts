import { afterAll, beforeAll, expect, it } from "vitest";
import { sign } from "@/lib/authority/signature";
import { holdingOf, scopeLike } from "@/lib/authority/waiver-scope";
import { randomHex } from "@/lib/base/bytes";
import { caseStatement, move, signCorrection } from "@/lib/client/signing";
import { cases } from "@/lib/schema/records/cases";
import { download, verify } from "@/test/bundles";
import { startDeployment, type Deployment, type Person } from "@/test/deployment";
import { forge, historyOf } from "@/test/forge";
import { verifyClearance } from "../broker/clearance";
import { Nudger } from "../notify/nudge";

const PACK = `
pack: office
tools: { note: { kind: write }, pay: { kind: write }, both: { kind: write }, law: { kind: write }, rise: { kind: write }, wipe: { kind: write, risk: high } }
rules:
  - { id: look, tool: note, then: hold, because: Someone looks. }
  - { id: money, tool: [pay, both], then: hold, approvers: finance, escalate: { after: 15, to: Security }, seenBy: finance, because: Money. }
  - { id: huge, tool: pay, when: "args.n > 1000", then: hold, approvers: red, escalate: { after: 5, to: security }, because: Much. }
  - { id: safe, tool: both, then: hold, approvers: security, because: Safety. }
  - { id: law, tool: law, then: hold, approvers: finance, because: Law. }
  - { id: rise, tool: rise, when: "args.n > 0", then: hold, approvers: finance, seenBy: finance, escalate: { after: 15, to: security }, because: Pay. }
roles:
  desk: { tools: ["*"], openTo: "*", escalate: { after: 10, to: [security] } }
`;

let gate: Deployment;
let key: string;
let red: Person, finance: Person, security: Person;
let serial = 0;

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PACK);
  red = await gate.person("member", "Red", ["red"]);
  finance = await gate.person("approver", "Finance", ["finance"]);
  security = await gate.person("approver", "Security", ["security"]);
  ({ key } = await gate.ownAgent(red, "desk"));
});
afterAll(() => gate.close());

async function hold(tool: string) {
  const args = { n: ++serial };
  // A case that was sent to a group brings its run along, so each has its own.
  const agent = await gate.agent("desk", { key });
  const held = await agent.propose(tool, args);
  return { ...held, agent, run: async () => agent.redeem((await agent.get(held.id)).capability, tool, args) };
}
const approval = async (person: Person, id: string) =>
  sign(caseStatement(await gate.owner.file(id), { type: "approve" }), person.signer);
const approve = async (person: Person, id: string) =>
  person.client.call("signCase", { id, body: await approval(person, id) });
async function correct(person: Person, id: string, n: number) {
  const changes = { n };
  const trial = await person.client.call("tryCorrection", { id, body: { changes } });
  return signCorrection(person, await person.file(id), { changes, trial });
}
const refused = { code: expect.stringMatching(/^(forbidden|not_found)$/) };
async function wait(minutes: number) {
  gate.advance(minutes * 60_000);
  await Promise.all([1, 2].map(() => new Nudger(gate.context).step()));
}

it.each([
  ["pay", 15],
  ["note", 10],
  ["wipe", 10],
])("lets the second group clear %s from minute %i, and not before", async (tool, minutes) => {
  const { id, time, escalations, run } = await hold(tool);
  const at = new Date(Date.parse(time) + minutes * 60_000).toISOString();
  expect(escalations).toEqual([{ at, to: ["security"], done: false }]);
  await wait(minutes - 1);
  await expect(approve(security, id)).rejects.toMatchObject(refused);
  const listed = async () => (await security.client.call("listHolds", { query: {} })).cases.map((held) => held.id);
  await expect(security.file(id)).rejects.toMatchObject({ code: "not_found" });
  await wait(1);
  expect(await listed()).toContain(id);
  const file = await security.file(id);
  expect(file.case.escalations).toEqual([{ at, to: ["security"], done: true }]);
  expect(file.entries.filter(({ entry }) => entry.type === "case.escalated")).toHaveLength(1);
  expect(file.barred).toMatchObject({ approve: null, reject: null, waive: expect.any(String) });
  expect((await approve(security, id)).status).toBe("allowed");
  await run();
});

it("does not escalate what is settled, or a rule with approvers of its own by its role's word", async () => {
  const [settled, law] = [await hold("pay"), await hold("law")];
  await approve(finance, settled.id);
  await wait(20);
  for (const { id } of [settled, law]) expect((await gate.owner.file(id)).case.escalations).toEqual([]);
  await expect(approve(security, law.id)).rejects.toMatchObject(refused);
});

it("never lets the second group waive", async () => {
  const { id } = await hold("pay");
  await wait(15);
  const { case: held, decision } = await gate.owner.file(id);
  const scope = scopeLike({ ...held, ...holdingOf(decision.value), cwd: null });
  const expiresAt = new Date(Date.parse(gate.context.now()) + 60_000).toISOString();
  await expect(move(security, { type: "waive", ...scope, case: id, uses: 1, expiresAt, reason: "x" })).rejects.toThrow(
    "Only someone in finance can waive",
  );
});

it("counts no signature that was made for another demand before the time", async () => {
  const { id, run } = await hold("both");
  await approve(security, id);
  await approve(security, id);
  await wait(15);
  expect((await security.file(id)).awaitsReader).toBe(true);
  expect((await gate.owner.file(id)).case).toMatchObject({
    status: "held",
    waitsFor: "one person in finance or security",
  });
  expect((await approve(security, id)).status).toBe("allowed");
  await run();
});

it("lets the second group sign its own correction, unless another rule then holds it", async () => {
  const [{ id, agent }, other] = [await hold("pay"), await hold("pay")];
  await wait(15);
  const made = await correct(security, id, -1);
  expect((await approve(security, made.id)).status).toBe("allowed");
  await agent.redeem((await agent.propose("pay", { n: -1 })).capability, "pay", { n: -1 });
  const huge = await correct(security, other.id, 1e6);
  expect(huge.escalations).toMatchObject([{ done: false }, { done: false }]);
  await expect(approve(security, huge.id)).rejects.toMatchObject(refused);
});

it("keeps a correction that no rule holds with the group that made it, and as hidden as its case", async () => {
  const team = await gate.person("approver", "Team", ["red"]);
  for (const [person, minutes] of [
    [finance, 0],
    [security, 15],
  ] as const) {
    const { id, agent } = await hold("rise");
    await wait(minutes);
    const made = await correct(person, id, -1);
    await expect(team.file(made.id)).rejects.toMatchObject({ code: "not_found" });
    await expect(approve(red, made.id)).rejects.toMatchObject(refused);
    expect((await approve(person, made.id)).status).toBe("allowed");
    await agent.redeem((await agent.propose("rise", { n: -1 })).capability, "rise", { n: -1 });
  }
});

it("has the verifier hold a correction to its case's clock and people", async () => {
  const { id } = await hold("pay");
  await correct(finance, id, -1);
  const bundle = await download(gate);
  const faultOf = async (change) => {
    const history = historyOf(bundle);
    const { entry, blobs } = history.findLast(({ entry }) => entry.corrects === id);
    change(blobs.evidence.value.correction, entry);
    return JSON.stringify(await verify(await forge(gate.context.identity.key, history)));
  };
  const backdate = (correction, entry) => (correction.heldSince = entry.heldSince = "2001-01-01T00:00:00.000Z");
  expect(await faultOf(backdate)).toContain("escalates sooner");
  expect(await faultOf((correction) => (correction.routing.approvers = ["red"]))).toContain("goes to other people");
  expect(await faultOf((correction) => delete correction.seenBy)).toContain("goes to other people");
});

it("binds the broker, whatever the database says of the time", async () => {
  const { id } = await hold("pay");
  const record = await gate.context.store.read((state) => cases.require(state, id));
  const signatures = [{ signed: await approval(security, id), escalated: 15, time: "2999-01-01T00:00:00.000Z" }];
  const altered = { ...record, time: "2001-01-01T00:00:00.000Z", escalated: 15, signatures };
  await expect(verifyClearance(gate.context, altered)).rejects.toThrow("one person in finance");
});

it("binds the verifier", async () => {
  const [early, late] = [await hold("pay"), await hold("pay")];
  const tooSoon = await approval(security, early.id);
  await approve(finance, early.id);
  await wait(15);
  await approve(security, late.id);
  const bundle = await download(gate);
  expect(await verify(bundle)).toMatchObject({ ok: true });

  const faultOf = async (change) => {
    const history = historyOf(bundle);
    const signing = history.find(({ entry }) => entry.type === "case.signed" && entry.case === early.id);
    signing.entry.by = security.id;
    signing.blobs.signed = { salt: randomHex(16), value: tooSoon };
    change(history, signing);
    return JSON.stringify(await verify(await forge(gate.context.identity.key, history)));
  };
  expect(await faultOf(() => {})).toContain("Only someone in finance can approve this.");
  const escalateEarly = (history, signing) => {
    const { time, run } = signing.entry;
    const entry = { v: 1, type: "case.escalated", time, run, case: early.id, after: 15, to: ["security"] };
    history.splice(history.indexOf(signing), 0, { entry, blobs: {}, force: {} });
  };
  expect(await faultOf(escalateEarly)).toContain("escalates before its time");
});

it.each([
  ["note", ", escalate: { after: 10, to: [security] }", ""],
  ["pay", "after: 15", "after: 30"],
])("voids the second group's approval of %s when an amendment takes it back", async (tool, from, to) => {
  const { id } = await hold(tool);
  await wait(15);
  await approve(security, id);
  await gate.owner.apply(PACK.replace(from, to));
  expect((await gate.owner.file(id)).case).toMatchObject({ state: { name: "revoked" }, capabilityState: null });
  await gate.owner.apply(PACK);
});

it("warns of an escalation that could reach nobody", async () => {
  const source = PACK.replace("after: 15, to: Security", "after: 60, to: securty");
  const { warnings } = await gate.owner.client.call("previewAmendment", { body: { source } });
  expect(warnings).toEqual([expect.stringContaining("money expire before"), expect.stringContaining('"securty"')]);
});
