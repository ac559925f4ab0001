import { gunzipSync } from "node:zlib";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/base/time";
import { erasureDraft, move } from "@/lib/client/signing";
import { postgresEngine } from "@/test/databases";
import { startDeployment, type Deployment } from "@/test/deployment";
import { madeUp } from "@/test/made-up-secrets";
import { PAYMENTS } from "@/test/packs";
import { startReceiver, type Receiver } from "@/test/receiver";
import { sweep } from "../../housekeeping";
import { serve } from "../../serve";
import { readStreams } from "../../settings/streams";
import { claimCursor, progressOf, registerStream, setCursor } from "../progress";
import { BATCH, Streamer } from "./stream";

const SECRET = `whsec_${Buffer.alloc(32, 1).toString("base64")}`;
const ID = "stream-webhook";
let gate: Deployment;
let hook: Receiver;

const env = () => ({ COUNTERSIGN_STREAM_URL: hook.url, COUNTERSIGN_WEBHOOK_SECRET: SECRET });
const streamer = (settings: Record<string, string> = env()) => new Streamer(gate.context, readStreams(settings)[0]!);
const records = () => hook.requests.flatMap(({ json }) => json.data.records);
const seqs = () => records().map(({ seq }) => seq);
const size = () => gate.context.store.tree.size;
const range = (from: number) => Array.from({ length: size() - from }, (_, n) => from + n);
const progress = (id = ID) => progressOf(gate.context.database, id);
const restartAt = (seq: number, id = ID) => setCursor(gate.context.database, id, seq, gate.context.now());
async function drain(one = streamer()) {
  while (await one.step());
}

// The deployment has no stream of its own, so each test takes the steps itself.
beforeAll(async () => {
  [gate, hook] = await Promise.all([startDeployment(), startReceiver()]);
  await gate.owner.apply(PAYMENTS);
  for (const id of [ID, "stream-otlp"]) await registerStream(gate.context.database, id, gate.context.now());
}, 60_000);
beforeEach(async () => {
  hook.requests.length = 0;
  hook.answerWith(204);
  await restartAt(size());
});
afterAll(async () => {
  await gate.close();
  hook.close();
});

it("sends each step of a case as it was then, signed, under the ledger's own hashes", async () => {
  const from = size();
  const agent = await gate.agent("clerk", { cwd: "/srv/books" });
  const read = await agent.propose("read_invoice", {}, { redeem: true });
  await agent.client.call("report", { id: read.id, body: { ok: true, result: "A result" } });
  const [approved, rejected, expired] = [
    await agent.propose("purge", { n: 1 }),
    await agent.propose("purge", { n: 2 }),
    await agent.propose("purge", { n: 3 }),
  ];
  await gate.owner.approve(approved.id);
  await gate.owner.reject(rejected.id, "Not\nthat.");
  gate.advance(2 * HOUR_MS);
  await sweep(gate.context);
  await drain();

  for (const { body, headers } of hook.requests) new Webhook(SECRET).verify(body, headers);
  expect(seqs()).toEqual(range(from));
  const { entries } = await gate.owner.client.call("listEntries", { query: { limit: size() - from } });
  expect(records().map(({ hash }) => hash)).toEqual(entries.map(({ hash }) => hash).reverse());
  const of = (id: string) => records().filter((record) => record.case === id && record.status !== null);
  const story = (id: string) => of(id).map(({ status }) => status);
  expect(story(read.id)).toEqual(["allowed", "completed"]);
  expect(of(read.id).map(({ redeemed }) => redeemed)).toEqual([true, false]);
  expect(story(approved.id).slice(0, 3)).toEqual(["held", "approved", "allowed"]);
  expect(story(expired.id)).toEqual(["held", "expired"]);
  expect(of(rejected.id).at(-1)).toMatchObject({
    status: "rejected",
    reason: "Not↵that.",
    byName: "Owner",
    agent: agent.id,
    owner: gate.owner.id,
    project: "books",
    role: "clerk",
    tool: "purge",
    rules: [...new Set(rejected.findings.map(({ rule }) => rule))],
    says: rejected.says,
    url: rejected.url,
  });
});

it("sends neither a secret nor text that was erased while it waited", async () => {
  const token = `ghp_${madeUp(36)}`;
  const [kept, gone] = [await gate.agent("clerk"), await gate.agent("clerk", { cwd: "/srv/Quillfeather" })];
  await kept.propose("pay", { to: token, amount: 1 });
  const { id } = await gone.propose("pay", { to: "Quillfeather", amount: 5000 });
  await gate.owner.reject(id, "Not Quillfeather.");
  hook.answerWith(503);
  await drain();
  expect(hook.requests.pop()!.body).toContain("Quillfeather");

  const { blobs } = await gate.owner.client.call("previewErasure", { body: { run: gone.run } });
  await move(gate.owner, erasureDraft(blobs, "They asked."));
  hook.answerWith(204);
  await restartAt(0);
  await drain();
  expect(JSON.stringify(records())).not.toMatch(new RegExp(`Quillfeather|${token}`));
  expect(records().find((record) => record.case === id)).toMatchObject({ erased: true, says: null, tool: "pay" });
  expect(records().find((record) => record.run === kept.run && record.says).says).toMatch(/^Pay 1 EUR to /);
});

it("goes on from the same entry after any answer, and after a node died holding the lease", async () => {
  const { database, now } = gate.context;
  const from = size();
  const agent = await gate.agent("clerk");
  await Promise.all(Array.from({ length: BATCH / 2 }, (_, n) => agent.propose("read_invoice", { n })));
  const one = streamer();
  for (const status of [500, 400, 410, 302]) {
    hook.answerWith(status);
    await drain(one);
    await drain(one);
    expect(hook.requests.splice(0)).toHaveLength(1);
    expect(await progress()).toMatchObject({ cursor: from, failure: expect.stringContaining(String(status)) });
    gate.advance(5 * 60_000);
  }
  hook.answerWith(204);
  await claimCursor(database, ID, size(), now(), new Date(Date.parse(now()) + 30_000).toISOString());
  await drain(one);
  expect(hook.requests).toEqual([]);

  gate.advance(30_000);
  await Promise.all([drain(one), drain(), drain()]);
  expect(seqs()).toEqual(range(from).slice(0, seqs().length));
  expect(hook.requests[0]!.json.data.records).toHaveLength(BATCH);
  expect(seqs().length).toBeGreaterThan(BATCH);
});

it("halves a batch that is too large, and heeds a restart that comes while a batch is on its way", async () => {
  const from = size() - 40;
  await restartAt(from);
  hook.answer = (response) => {
    const isLarge = hook.requests.at(-1)!.json.data.records.length > 15;
    if (isLarge) hook.requests.pop();
    response.writeHead(isLarge ? 413 : 204).end();
  };
  const one = streamer();
  await one.step();
  await drain(one);
  expect(seqs()).toEqual(range(from));

  await restartAt(from);
  hook.answer = (response) => restartAt(3).then(() => response.end());
  await one.step();
  expect(await progress()).toMatchObject({ cursor: 3, lease: null });
});

it("speaks OTLP as its variables say, and tells of records that a collector threw away", async () => {
  const otlp = {
    COUNTERSIGN_STREAM_OTLP: "on",
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://${hook.host}/base/`,
    OTEL_EXPORTER_OTLP_HEADERS: "Authorization=Basic%20eA==",
    OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: "http/json",
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
  };
  await restartAt(size() - 3, "stream-otlp");
  hook.answerWith(200, '{"partialSuccess":{"rejectedLogRecords":"2"}}', { "content-type": "application/json" });
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  await drain(streamer(otlp));
  logged.mockRestore();

  const [{ path, headers, bytes }] = hook.requests;
  expect(path).toBe("/base/v1/logs");
  expect(headers).toMatchObject({ authorization: "Basic eA==", "content-encoding": "gzip" });
  const { logRecords } = JSON.parse(gunzipSync(bytes).toString()).resourceLogs[0].scopeLogs[0];
  expect(logRecords.map(({ attributes }) => attributes.find(({ key }) => key === "countersign.seq").value)).toEqual(
    range(size() - 3).map((seq) => ({ intValue: String(seq) })),
  );
  expect(await progress("stream-otlp")).toMatchObject({ cursor: size(), failure: expect.stringMatching(/2 records/) });
});

it.skipIf(postgresEngine.skip)("sends each entry once from two nodes, after days without the setting", async () => {
  const from = size();
  const agent = await gate.agent("clerk");
  gate.advance(3 * DAY_MS);
  const nodes = await Promise.all([1, 2].map(() => serve({ ...gate.options, env: env() })));
  try {
    for (let n = 0; n < 10; n++) await agent.propose("read_invoice", { n });
    await vi.waitFor(() => expect(seqs()).toEqual(range(from)), { timeout: 20_000 });
  } finally {
    await Promise.all(nodes.map(({ close }) => close()));
  }
});
