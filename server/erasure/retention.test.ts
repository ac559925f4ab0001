import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { sign } from "@/lib/authority/signature";
import { hashJson } from "@/lib/base/hash";
import { DAY_MS } from "@/lib/base/time";
import { Client } from "@/lib/client/client";
import { createAgentKey, erasureDraft, move, second, signIn, type Signatory } from "@/lib/client/signing";
import { makeBlob } from "@/lib/log/entry";
import { legalHoldIdOf, type LegalHoldScope } from "@/lib/schema/retention";
import { verify } from "@/test/bundles";
import { openAgent, startDeployment, type Deployment, type Person } from "@/test/deployment";
import { forge, historyOf } from "@/test/forge";
import { tablesSaying } from "@/test/table-scan";
import { rebuild } from "../ithz/rebuild";
import { erasureEvent } from "./erase";
import { BLOBS_AT_ONCE, Retention } from "./retention";

const PACK = `pack: post
world: { sent: 0 }
tools:
  inbox: { kind: read, says: "Read {folder}" }
  stamp: { kind: write, effects: [{ add: sent, value: "1" }] }
  shred: { kind: destroy, says: "Shred {file}" }
roles:
  writer: { tools: [inbox, stamp, shred] }
`;
const DAYS = 30;

// One history, in which each test builds on those before it.
let gate: Deployment;
let retention: Retention;
let owner: Person, officer: Person, auditor: Person, approver: Person;
let period: { from: string; to: string };
const runs: Record<string, Awaited<ReturnType<typeof runSaying>>> = {};
const holds: Record<string, string> = {};

const isStored = async (word: string) => (await tablesSaying(gate.context.database, word)).length > 0;
const bundle = async (query = {}) => (await owner.client.send("exportBundle", { query })).text();
const place = async (by: Signatory, scope: LegalHoldScope) =>
  legalHoldIdOf((await move(by, { type: "place-legal-hold", scope, reason: "A dispute." })).id);
const byQuorum = async (draft: Parameters<typeof move>[1]) => second(officer, (await move(owner, draft)).statement);
async function settle() {
  while (await retention.step());
}
async function later(days: number) {
  gate.advance(days * DAY_MS);
  for (const person of [owner, officer, auditor, approver])
    person.client = new Client({ url: gate.url, token: (await signIn(person)).token });
}
async function runSaying(word: string, by = owner) {
  const { key } = await createAgentKey(by, { role: "writer" });
  const agent = await openAgent(gate.url, by, "writer", { key, instruction: `Help ${word}.`, cwd: `/srv/${word}` });
  const { id } = await agent.propose("inbox", { folder: word }, { redeem: true });
  await agent.client.call("report", { id, body: { ok: true, result: `From ${word}` } });
  return { ...agent, case: id };
}

beforeAll(async () => {
  gate = await startDeployment();
  retention = new Retention(gate.context);
  owner = gate.owner;
  await owner.apply(PACK);
  [officer, auditor, approver] = [
    await gate.person("security"),
    await gate.person("auditor"),
    await gate.person("approver"),
  ];
  await move(owner, { type: "set-quorum", size: 2 });
  for (const word of ["Plainword", "Longword", "Caseword", "Runword", "Haltword", "Waivedword", "Busyword"])
    runs[word] = await runSaying(word);
  runs.Personword = await runSaying("Personword", officer);
  await Promise.all(Array.from({ length: BLOBS_AT_ONCE / 2 }, () => runs.Longword.observe("More on Longword.")));
  await runs.Plainword.propose("stamp", {}, { redeem: true }).then(({ id }) =>
    runs.Plainword.client.call("report", { id, body: { ok: true } }),
  );
  const halt = (scope, reason: string) => owner.client.call("halt", { body: { scope, reason } });
  holds.halt = (await halt({ kind: "run", name: runs.Haltword.run }, "Haltword did it.")).id;
  await byQuorum({ type: "retract", halt: (await halt({ kind: "all" }, "Drillword")).id, reason: "Over." });
  const waiver = { role: "writer", tool: "shred", rules: ["S-4"], targets: null, attests: [], uses: 1, case: null };
  const expiresAt = new Date(Date.now() + 60 * DAY_MS).toISOString();
  await move(owner, { ...waiver, type: "waive", run: runs.Waivedword.run, expiresAt, reason: "For now." });
  const opening = { instruction: "", cwd: "/srv/Hostedword", roots: [] };
  const hosted = { run: "run_hosted", role: "writer", agent: runs.Busyword.id, via: "hosted", blobs: { opening } };
  await gate.context.store.write((tx) => tx.append({ type: "run.opened", ...hosted }));
  await later(2);
  const from = gate.context.now();
  runs.Periodword = await runSaying("Periodword");
  period = { from, to: gate.context.now() };
  await later(DAYS - 1);
  await runs.Busyword.observe("Still at work.");
  await later(2);
}, 60_000);
afterAll(() => gate.close());

it("lets one auditor place a legal hold, which stops an erasure that was already moved", async () => {
  const { blobs } = await owner.client.call("previewErasure", { body: { run: runs.Runword.run } });
  const { statement } = await move(owner, erasureDraft(blobs, "They asked."));
  holds.run = await place(auditor, { kind: "run", run: runs.Runword.run });
  await expect(second(officer, statement)).rejects.toThrow(holds.run);

  holds.case = await place(officer, { kind: "case", case: runs.Caseword.case, run: runs.Caseword.run });
  holds.person = await place(auditor, { kind: "person", person: officer.id });
  holds.period = await place(auditor, { kind: "period", ...period });
  await expect(place(approver, { kind: "all" })).rejects.toMatchObject({ code: "forbidden" });
  await expect(place(auditor, { kind: "run", run: "run_none" })).rejects.toMatchObject({ code: "not_found" });
  await expect(move(auditor, { type: "release-legal-hold", hold: holds.run, reason: "Over." })).rejects.toMatchObject({
    code: "forbidden",
  });
});

it("erases nothing until the quorum has signed, and then what the preview said, by itself", async () => {
  const preview = await owner.client.call("previewRetention", { body: { days: DAYS } });
  expect(preview).toMatchObject({ runs: 2, cases: 3, halts: 1, more: false });
  expect(preview.newest.toSorted()).toEqual([runs.Plainword.run, runs.Longword.run].sort());
  expect(preview.kept).toHaveLength(7);

  const { statement } = await move(owner, { type: "set-retention", days: DAYS, reason: "Our policy." });
  await settle();
  expect(await isStored("Plainword")).toBe(true);
  await second(officer, statement);
  await vi.waitFor(async () => expect(await isStored("Longword")).toBe(false), { timeout: 30_000, interval: 200 });
  await settle();

  for (const word of [...Object.keys(runs), "Drillword", "Hostedword"])
    expect(await isStored(word), word).toBe(!["Plainword", "Longword", "Drillword"].includes(word));
  expect((await runs.Busyword.propose("inbox", { folder: "new" })).status).toBe("allowed");
  expect(await owner.client.call("listErasures", { id: runs.Plainword.case })).toMatchObject({
    erasures: [{ reason: expect.stringContaining("Our policy."), by: [{ id: owner.id }, { id: officer.id }] }],
  });
  expect(await owner.client.call("previewRetention", { body: { days: DAYS } })).toMatchObject({ runs: 0, halts: 0 });
  const { entries } = await owner.client.call("listEntries", { query: { type: "blobs.erased" } });
  expect(Math.max(...entries.map(({ entry }) => entry.erased.length))).toBeLessThanOrEqual(BLOBS_AT_ONCE);
});

it("erases what had to wait, once the quorum lets it go", async () => {
  const { statement } = await move(owner, { type: "release-legal-hold", hold: holds.case, reason: "Settled." });
  await settle();
  expect(await isStored("Caseword")).toBe(true);
  await second(officer, statement);
  await byQuorum({ type: "retract", halt: holds.halt, reason: "Seen." });
  await settle();
  expect([await isStored("Caseword"), await isStored("Haltword"), await isStored("Runword")]).toEqual([
    false,
    false,
    true,
  ]);
});

it("stops under a hold on everything, and when the policy ends", async () => {
  const hold = await place(auditor, { kind: "all" });
  await later(DAYS + 1);
  await settle();
  await byQuorum({ type: "set-retention", days: null, reason: "Enough." });
  await byQuorum({ type: "release-legal-hold", hold, reason: "Settled." });
  await settle();
  expect(await isStored("Busyword")).toBe(true);
});

it("leaves no drift, and every kind of bundle verifies", async () => {
  const { database, store } = gate.context;
  expect((await rebuild(database, { check: true, seen: store.tree })).drift).toEqual([]);
  const { run, case: id } = runs.Plainword;
  for (const query of [{}, { run }, { case: id }, { case: runs.Busyword.case }, { to: period.from }, period])
    expect((await verify(await bundle(query))).failure, JSON.stringify(query)).toBeUndefined();
});

describe("the verifier", () => {
  let honest: string;
  beforeAll(async () => void (honest = await bundle()));

  /** Keeps the hashes of blobs that are gone. */
  const erasedHistoryOf = (text: string) =>
    historyOf(text).map((one) => {
      const erased = Object.keys(one.entry.blobs ?? {}).filter((name) => !(name in one.blobs));
      return {
        ...one,
        erased,
        blobs: { ...Object.fromEntries(erased.map((name) => [name, {}])), ...one.blobs },
        force: { blobs: one.entry.blobs },
      };
    });

  /** Erases a run's opening as the server would, just after the last entry that `after` picks. */
  async function failureOf(word: string, { after = (entry) => entry.days, holder = {}, fields = {} } = {}) {
    const history = erasedHistoryOf(honest);
    const opened = history.find(({ entry }) => entry.run === runs[word].run);
    const { seq, run, time, agent, blobs } = opened.entry;
    const { motion, days } = history.find(({ entry }) => entry.days).entry;
    const at = history.findLastIndex(({ entry }) => after(entry));
    const erased = [{ seq, name: "opening", hash: blobs.opening }];
    const holders = [{ seq, run, time, agent, ...holder }];
    const entry = { v: 1, type: "blobs.erased", time: history[at].entry.time, run, motion, days, erased, holders };
    opened.erased = ["opening"];
    const forged = [...history.slice(0, at + 1), { entry: { ...entry, ...fields }, blobs: {}, force: {} }];
    return (await verify(await forge(gate.context.identity.key, forged))).failure?.message;
  }

  it("takes an erasure that the policy covered", async () => {
    expect(await failureOf("Waivedword")).toBeUndefined();
  });

  it.each(["Run", "Person", "Period"])("fails one under a hold: %s", async (kind) => {
    expect(await failureOf(`${kind}word`)).toContain(holds[kind.toLowerCase()]);
  });

  it("fails one by hand under a hold, although the quorum signed it", async () => {
    const { blobs } = await owner.client.call("previewErasure", { body: { run: runs.Waivedword.run } });
    const hold = await place(auditor, { kind: "run", run: runs.Waivedword.run });
    const signed = async (by: Person) => ({ signed: await sign(statement, by.signer) });
    const statement = {
      v: 1,
      ledger: gate.context.identity.ledger,
      nonce: "n".repeat(16),
      ...erasureDraft(blobs, "No."),
    };
    const onMotion = { motion: hashJson(statement), act: "erase" };
    const events = [
      { type: "motion.signed", ...onMotion, by: owner.id, blobs: await signed(owner) },
      { type: "motion.signed", ...onMotion, by: officer.id, blobs: await signed(officer) },
      { type: "motion.carried", ...onMotion, needed: 2 },
      await gate.context.store.read((state) => erasureEvent(state, onMotion.motion, blobs)),
    ];
    const history = erasedHistoryOf(await bundle());
    const { time } = history.at(-1).entry;
    for (const { blobs: values, ...header } of events) {
      const made = values ? { signed: makeBlob(values.signed) } : {};
      history.push({ entry: { v: 1, time, ...header, ...(values && { blobs: {} }) }, blobs: made, force: {} });
    }
    expect((await verify(await forge(gate.context.identity.key, history))).failure?.message).toContain(hold);
  });

  it("fails one that hides whose run it was", async () => {
    expect(await failureOf("Personword", { holder: { agent: runs.Busyword.id } })).toMatch(/does not describe/);
    expect(await failureOf("Personword", { holder: { agent: undefined } })).toMatch(/does not say/);
    expect(await failureOf("Runword", { holder: { run: undefined } })).toMatch(/does not describe/);
  });

  it("fails one that came too soon, or under no policy", async () => {
    runs.Youngword = await runSaying("Youngword");
    await byQuorum({ type: "set-retention", days: 1, reason: "Shorter." });
    const ended = (entry) => entry.act === "release-legal-hold";
    expect(await failureOf("Waivedword", { after: ended })).toMatch(/policy that was not in force/);
    expect(await failureOf("Waivedword", { fields: { days: 1 } })).toMatch(/policy that was not in force/);
    honest = await bundle();
    const { entry } = historyOf(honest).findLast((one) => one.entry.act === "set-retention");
    const fields = { days: 1, motion: entry.motion };
    expect(await failureOf("Youngword", { after: () => true, fields })).toMatch(/sooner than/);
    const holder = { time: period.from };
    expect(await failureOf("Youngword", { after: () => true, fields, holder })).toMatch(/does not describe/);
  });
});
