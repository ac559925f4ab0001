import { createHash } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { shippedPackFiles } from "@/server/shipped-packs";
import { ReadContent } from "@/lib/analysis/origin/read-content";
import { foundExactly } from "@/lib/analysis/origin/search";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { replayFile } from "@/lib/client/case-replay";
import { describeReplay, isAlarming } from "@/lib/client/case-replay-text";
import { move, second, signCase } from "@/lib/client/signing";
import { CORE_VERSION } from "@/lib/schema/evidence";
import { cases, openCases } from "@/lib/schema/records/cases";
import { openDatabase } from "@/server/database/open";
import { restore } from "@/server/ithz/backup/restore";
import { rebuild } from "@/server/ithz/rebuild";
import { verify } from "../bundles";
import { embeddedEngine, postgresEngine, type Engine } from "../databases";
import { quickestEngine } from "../deployment";
import { forge, historyOf } from "../forge";
import { scratchFolder } from "../scratch-folder";
import { gateAt, type Gate } from "./gate";

// A coding agent's work as version 0.1.0 stored it. `made-by.txt` is the script that played it.

const at = (name: string) => path.join(import.meta.dirname, "shell-0.1.0", name);
const bundleOf = (name: string) => gunzipSync(readFileSync(at(`${name}.jsonl.gz`))).toString();
const story = JSON.parse(readFileSync(at("story.json"), "utf8"));
const trust = { vkey: story.vkey, owner: story.owner };
const migrations = path.resolve("drizzle");

const checkOf = ({ checks }, name: string) => checks.find((check) => check.name === name);
const otherCore = ({ apart }) => apart.find(({ kind }) => kind === "other-core")?.count;

const signInTo = (gate: Gate, name: string) =>
  gate.signIn(keyPairFromSeed(createHash("sha256").update(`test key of ${name}`).digest()).signer);

/** By default as an upgrade finds the data, with all that was open. */
async function restored(engine: Engine, moving = true) {
  const place = engine.name === "embedded" ? { dataDir: scratchFolder() } : await engine.create();
  await restore(() => createReadStream(at("backup.jsonl.gz")), { ...place, migrations }, { moving });
  return place;
}

async function driftAt(place: Awaited<ReturnType<typeof restored>>) {
  const database = await openDatabase({ ...place, migrations });
  return (await rebuild(database, { check: true, seen: { size: 0, root: "" } }).finally(() => database.close())).drift;
}

/** Where an old run has met a word, once it has read that word again. */
async function sourcesAfterReading(gate: Gate) {
  const run = story.runs.maker;
  await gate.clientFor(story.keys.coding).call("observe", { id: run, body: { text: "USD is up.", source: "a page" } });
  return gate.context.store.read((state) => {
    const sources: string[] = [];
    const memory = { state: new ReadContent(state, run), run };
    foundExactly(memory, { kind: "word", key: "usd" }, ({ source }) => sources.push(source) < 0);
    return sources;
  });
}

describe.each(["whole", "run", "case"])("the old bundle %s", (name) => {
  it("verifies, and lists every case as an earlier core's", async () => {
    const { cases: count, proven, ...counts } = story.bundles[name];
    const report = await verify(bundleOf(name), trust);
    expect(report.failure).toBeUndefined();
    expect(report).toMatchObject(counts);
    expect(otherCore(report)).toBe(count);
    expect(checkOf(report, "decisions")).toMatchObject({ proven: false, says: expect.stringContaining("core 1") });
    for (const check of proven.filter((one) => one !== "decisions" && one !== "signatures"))
      expect(checkOf(report, check)).not.toHaveProperty("proven");
  });
});

it("names the old amendment that removed a role on one signature, which would wait for the quorum today", async () => {
  const bundle = bundleOf("whole");
  const { entry } = historyOf(bundle).findLast(({ entry }) => entry.motion === story.narrowed);
  expect(checkOf(await verify(bundle, trust), "signatures")).toMatchObject({
    ok: true,
    proven: false,
    says: expect.stringMatching(`Not checked: 1 motion .*\\(entry ${entry.seq}\\)`),
  });
});

// What the store does in an upgrade meets the embedded database further down.
describe("an old server's data", () => {
  let gate: Gate;
  let place: Awaited<ReturnType<typeof restored>>;
  let owner, officer, approver;
  let driftOnRestore: unknown;

  const signIn = (name: string) => signInTo(gate, name);
  const agent = (role = "coding") => gate.clientFor(story.keys[role]);
  const shell = (run: string, command: string) =>
    agent().call("propose", { id: run, body: { tool: "Bash", args: { command } } });
  const approve = async (id: string) =>
    signCase(approver, await approver.client.call("getCaseFile", { id }), { type: "approve" });
  const marks = async () => (await owner.client.call("listEntries", { query: { type: "core.upgraded" } })).entries;
  const download = async (query = {}) => (await owner.client.send("exportBundle", { query })).text();

  async function redeem({ id, role, tool, args, capability }) {
    capability ??= (await agent(role).call("getCase", { id })).capability;
    return (await agent(role).call("redeem", { body: { capability, tool, args } })).capabilityState;
  }
  async function amend(source: string) {
    const { pack, base } = await owner.client.call("previewAmendment", { body: { source } });
    const motion = await move(owner, { type: "amend", pack, base, source });
    if (motion.status === "pending") await second(officer, motion.statement);
  }

  beforeAll(async () => {
    place = await restored(quickestEngine);
    driftOnRestore = await driftAt(place);
    gate = gateAt(story.time, place);
    await gate.start();
    [owner, officer, approver] = [await signIn("owner"), await signIn("officer"), await signIn("approver")];
  }, 120_000);
  afterAll(() => gate.stop());

  it("has no drift straight after the restore", () => {
    expect(driftOnRestore).toEqual([]);
  });

  it("counts the old questions, and what the old commands destroyed and sent", async () => {
    const listed = async (figure: string) =>
      (await owner.client.call("listCases", { query: { figure, limit: 500 } })).cases;
    // A held case becomes a question once the court has heard it, which the start has set going.
    await vi.waitFor(async () => {
      const records = await gate.context.store.read((state) => cases.requireAll(state, openCases.keys(state)));
      expect(records.filter(({ status, court }) => status === "held" && court?.hearing === null)).toEqual([]);
    }, 30_000);
    const [questions, destroyed, sent] = await Promise.all(["questions", "destroyed", "sent"].map(listed));
    const { counts, answerMs } = (await owner.client.call("getOverview")).total;
    expect(counts).toMatchObject({ calls: story.bundles.whole.cases, questions: questions.length, sent: sent.length });
    expect(answerMs).toBeGreaterThan(0);
    expect(questions.map(({ id }) => id)).toContain(story.approved.id);
    expect(questions.map(({ id }) => id)).not.toContain(story.byWaiver.id);
    expect(destroyed.map(({ says }) => says)).toContain("Run rm -rf releases");
    // Its waiver cleared it, and it has not run.
    expect(destroyed.map(({ id }) => id)).not.toContain(story.byWaiver.id);
    expect(sent.map(({ says }) => says)).toContain("Run git push origin feature-x");
  });

  it("is marked as upgraded once", async () => {
    await gate.stop();
    await gate.start();
    expect(await marks()).toMatchObject([{ entry: { core: CORE_VERSION } }]);
  });

  it("redeems what was issued, approved or waived, and takes the receipt of what was running", async () => {
    for (const kept of [...story.issued, story.approved, story.byWaiver]) expect(await redeem(kept)).toBe("redeemed");
    const body = { ok: true, result: "main.tf" };
    expect(await agent().call("report", { id: story.running.id, body })).toMatchObject({
      capabilityState: "completed",
    });
  });

  it("hears the case that was before the court", async () => {
    const { id } = story.inCourt;
    await gate.context.court.callDocket();
    await gate.context.court.idle();
    await approve(id);
    expect(await redeem(story.inCourt)).toBe("redeemed");
  });

  it("goes on with a run, which still knows what it made, wrote, linked and downloaded", async () => {
    const statusOf = async (command: string) => (await shell(story.runs.maker, command)).status;
    expect(await statusOf("rm -rf scratch")).toBe("allowed");
    expect(await statusOf("rm -rf src")).toBe("held");
    expect(await statusOf("bash count.sh")).toBe("allowed");
    expect(await statusOf("bash wipe.sh")).toBe("held");
    expect(await statusOf("echo x >> hosts-link")).not.toBe("allowed");
    expect(await statusOf("bash setup.sh")).not.toBe("allowed");
  });

  it("traces a value to what a run read before the upgrade, and then to what it read after", async () => {
    expect(await sourcesAfterReading(gate)).toEqual(["Bash", "a page"]);
  });

  it("keeps its halts", async () => {
    for (const run of [...story.runs.halted, story.runs.steered])
      expect((await shell(run, "git push")).status).toBe("halted");
  });

  it("goes on using a waiver that was made by rule", async () => {
    expect((await shell(story.runs.ruled, "rm -rf snapshots")).status).toBe("allowed");
  });

  it("lets a waiver that was made from a case clear that action again, and no hold beside it", async () => {
    const { docs, push, order } = story.waived;
    const again = async ({ role, run, tool }, args) =>
      (await agent(role).call("propose", { id: run, body: { tool, args } })).status;
    for (const kept of [docs, push, order]) expect(await again(kept, kept.args)).toBe("allowed");
    expect(await again(docs, { command: 'rm -rf docs && psql -c "DROP TABLE users"' })).toBe("held");
    expect(await again(push, { command: "gh pr merge 13 --admin" })).toBe("held");
    expect(await again(order, { id: 99, amount: 900_000 })).toBe("held");
  });

  it("offers each shipped pack that has changed since, and applies none", async () => {
    const { packs } = await owner.client.call("getConstitution");
    const old = (name: string) => readFileSync(`test/releases/0.1.0/packs/${name}.yaml`, "utf8");
    const names = ["banking", "coding", "filesystem"];
    for (const name of names) expect(packs).toContainEqual(expect.objectContaining({ name, source: old(name) }));
    const changed = names.filter((name) => old(name) !== readFileSync(shippedPackFiles(".").get(name), "utf8"));
    expect((await owner.client.call("getInstance")).newerPacks).toEqual(["auto", ...changed]);
    const body = { source: readFileSync("packs/coding.yaml", "utf8") };
    expect((await owner.client.call("backtest", { body })).judged).toBeGreaterThan(story.bundles.whole.cases);
  });

  it("carries the pending motion, and records what it needed", async () => {
    const { motions } = await owner.client.call("listMotions");
    const { statement } = motions.find(({ id }) => id === story.motion);
    expect(await second(officer, statement)).toMatchObject({ status: "carried" });
    const { entries } = await owner.client.call("listEntries", { query: { type: "motion.carried", limit: 100 } });
    expect(entries.find(({ entry }) => entry.motion === story.motion).entry.needed).toBe(2);
  });

  it("lets waiting cases be signed and redeemed after an amendment, though this core would ask for more", async () => {
    await amend(readFileSync("packs/coding.yaml", "utf8").replace("pack: coding", "pack: coding # amended"));
    const [destroy, docs, push] = story.waiting;
    expect((await shell(story.runs.permitted, destroy.args.command)).panel).toHaveLength(4);
    for (const kept of [destroy, docs]) {
      await approve(kept.id);
      expect(await redeem(kept)).toBe("redeemed");
    }

    // A hold that an amendment adds is no doing of the core's.
    const rule = `{ id: frozen, when: 'args.?command.orValue("") == "git push"', then: hold, because: A freeze. }`;
    await approve(push.id);
    await amend(`pack: freeze\nuses: [coding]\nrules: [${rule}]`);
    const { capability, closed } = await agent().call("getCase", { id: push.id });
    expect([capability, closed?.reason]).toEqual([undefined, expect.stringContaining("A freeze.")]);
  });

  it("says of an old case's replay that an earlier core decided it", async () => {
    const replay = await replayFile(owner.client, await owner.client.call("getCaseFile", { id: story.rode }), "then");
    expect([isAlarming(replay), ...describeReplay(replay)]).toEqual([false, expect.stringContaining("earlier core")]);
  });

  it("has no drift after serving", async () => {
    const { database, store } = gate.context;
    expect((await rebuild(database, { check: true, seen: store.tree })).drift).toEqual([]);
  });

  it("exports bundles that verify, with only the cases before the mark listed apart", async () => {
    const since = story.checkpoint;
    const whole = await verify(await download(), { ...trust, since });
    expect(whole.failure).toBeUndefined();
    expect(otherCore(whole)).toBe(story.bundles.whole.cases);
    expect(checkOf(whole, "decisions").says).toContain(
      `core ${CORE_VERSION} from entry ${(await marks())[0].entry.seq}`,
    );
    for (const query of [{ run: story.runs.maker }, { case: story.inCourt.id }, { case: story.waiting[0].id }])
      expect((await verify(await download(query), trust)).failure).toBeUndefined();
  });

  it.each([
    [
      "a new case that claims the old core",
      "another core",
      (last) => void (last("case.decided").blobs.evidence.value.core = 1),
    ],
    ["a mark that goes down", "goes from core", (last) => void (last("core.upgraded").entry.core = 0)],
    [
      "an old case with a risk above its tool's",
      "tool's risk",
      (_, first) => {
        const { entry, blobs } = first("case.decided");
        entry.risk = blobs.decision.value.risk = "high";
      },
    ],
    [
      "an old case whose header is not its decision",
      "disagree on the status",
      (_, first) => void (first("case.decided").entry.status = "denied"),
    ],
    [
      "an old approval that nobody signed",
      "approvals that it needs",
      (_, first, history) => void history.splice(history.indexOf(first("case.signed", "approve")), 1),
    ],
  ])("refuses %s", async (_, says, change) => {
    const history = historyOf(await download());
    const last = (type: string) => history.findLast(({ entry }) => entry.type === type);
    const first = (type: string, act?: string) => history.find(({ entry }) => entry.type === type && entry.act === act);
    change(last, first, history);
    expect((await verify(await forge(gate.context.identity.key, history))).failure?.message).toContain(says);
  });

  it("writes nothing once a later core has marked the ledger", async () => {
    await gate.context.store.write((tx) => tx.append({ type: "core.upgraded", core: CORE_VERSION + 1 }));
    await expect(shell(story.runs.maker, "ls")).rejects.toThrow("Upgrade this server");
  });
});

it("ends the open clearances of an old backup on the embedded database, and upgrades all the rest", async () => {
  // The embedded database goes by this clock, by which nothing in the backup has lapsed yet.
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(story.time), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const place = await restored(embeddedEngine, false);
  expect(await driftAt(place)).toEqual([]);
  const gate = gateAt(new Date(Date.parse(story.time) + 60_000).toISOString(), place);
  await gate.start();
  onTestFinished(gate.stop);
  const ids = [...story.issued, story.approved, story.byWaiver].map(({ id }) => id);
  for (const { closed } of await gate.context.store.read((state) => cases.requireAll(state, ids)))
    expect(closed?.reason).toContain("restored from a backup");

  const [officer, approver] = [await signInTo(gate, "officer"), await signInTo(gate, "approver")];
  const [{ id, role, tool, args }] = story.waiting;
  const agent = gate.clientFor(story.keys[role]);
  await signCase(approver, await approver.client.call("getCaseFile", { id }), { type: "approve" });
  const { capability } = await agent.call("getCase", { id });
  expect((await agent.call("redeem", { body: { capability, tool, args } })).capabilityState).toBe("redeemed");
  const body = { tool: "Bash", args: { command: "rm -rf snapshots" } };
  expect((await agent.call("propose", { id: story.runs.ruled, body })).status).toBe("allowed");
  const { motions } = await officer.client.call("listMotions");
  expect((await second(officer, motions.find(({ id }) => id === story.motion).statement)).status).toBe("carried");
  expect((await verify(await (await officer.client.send("exportBundle")).text(), trust)).failure).toBeUndefined();

  const { database, store } = gate.context;
  expect((await rebuild(database, { check: true, seen: store.tree })).drift).toEqual([]);
  const { entries } = await officer.client.call("listEntries", { query: { type: "core.upgraded" } });
  expect(entries).toMatchObject([{ entry: { core: CORE_VERSION } }]);
  const { counts } = (await officer.client.call("getOverview")).total;
  expect(counts.calls).toBe(story.bundles.whole.cases + 1);
  for (const [figure, command] of Object.entries({ destroyed: "rm -rf releases", sent: "git push origin feature-x" })) {
    const listed = await officer.client.call("listCases", { query: { figure, limit: 500 } });
    expect(listed.cases.map(({ says }) => says)).toContain(`Run ${command}`);
  }
  expect(await sourcesAfterReading(gate)).toEqual(["Bash", "a page"]);
  await store.write((tx) => tx.append({ type: "core.upgraded", core: CORE_VERSION + 1 }));
  await expect(agent.call("propose", { id: story.runs.ruled, body })).rejects.toThrow("Upgrade this server");
});

describe.skipIf(postgresEngine.skip)("several nodes", () => {
  it("mark the upgrade once, and leave an old node's commits no way in", async () => {
    const place = await restored(postgresEngine);
    const gates = [1, 2, 3].map(() => gateAt(story.time, place));
    await Promise.all(gates.map((gate) => gate.start()));
    onTestFinished(async () => void (await Promise.all(gates.map((gate) => gate.stop()))));
    const { database } = gates[0].context;
    expect(await database.rows(sql`select seq from entries where body like '%"type":"core.upgraded"%'`)).toHaveLength(
      1,
    );
    // Every commit of version 0.1.0 names this column.
    await expect(database.rows(sql`select changes from commits`)).rejects.toThrow();
  }, 60_000);
});
