import { once } from "node:events";
import { rm } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import postgres from "postgres";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { routes } from "@/lib/client/routes/table";
import { SESSION_MS } from "@/lib/base/limits";
import { postgresEngine } from "@/test/databases";
import { quickestEngine, startDeployment } from "@/test/deployment";
import { freePort } from "@/test/free-port";
import { PAYMENTS } from "@/test/packs";
import { createApi } from "../api/dispatch";
import { keepHouse } from "../housekeeping";
import { fetchApi } from "../http/web-mount";
import { logError } from "../log";
import { pruneSessions } from "../people/sessions";
import { serve } from "../serve";
import { readOperationsSettings } from "../settings/operations";
import { operate } from "./operate";
import { routeName } from "./route-name";

const TOKEN = "a-token-for-the-scraper";
afterEach(() => vi.restoreAllMocks());

async function start(env: Record<string, string> = { COUNTERSIGN_METRICS_TOKEN: TOKEN }) {
  const gate = await startDeployment(quickestEngine, env);
  let closed: Promise<void> | undefined;
  const close = () => (closed ??= gate.close());
  onTestFinished(close);
  await gate.owner.apply(PAYMENTS);
  const get = (path: string, token = "") => fetch(gate.url + path, { headers: { authorization: `Bearer ${token}` } });
  const scrape = async () => (await get("/api/metrics", TOKEN)).text();
  return { gate, close, get, scrape, agent: await gate.agent("clerk") };
}

function captureLog() {
  const spy = vi.spyOn(console, "error").mockImplementation(() => undefined);
  return () => spy.mock.calls.map(([line]) => JSON.parse(line));
}

it("names every route, and nothing else", () => {
  for (const [name, { method, path }] of Object.entries(routes))
    expect(routeName(method, path.replace(":id", "some_id"))).toBe(name);
  expect(routeName("POST", "/api/v1/mcp/anything")).toBe("mcp");
  expect(routeName("GET", "/api/v1/cases/a/b/c")).toBe("unknown");
});

it("refuses a level that does not exist, and a token that could be guessed", () => {
  expect(() => readOperationsSettings({ COUNTERSIGN_LOG: "loud" })).toThrow("error, info, debug");
  expect(() => readOperationsSettings({ COUNTERSIGN_METRICS_TOKEN: "short" })).toThrow("at least 16");
});

it("by default logs no request and serves no metrics", async () => {
  const lines = captureLog();
  const { agent, get } = await start({});
  await agent.propose("read_invoice", {}, { redeem: true });
  expect((await get("/api/metrics")).status).toBe(404);
  expect(lines()).toEqual([]);
});

it("logs each request on demand, with nothing that a caller wrote", async () => {
  const lines = captureLog();
  const { agent, get } = await start({ COUNTERSIGN_LOG: "Debug" });
  await agent.propose("private_tool", { note: "private" });
  await get("/api/private?code=private");
  logError("GET /api/v1/cases?q=private", await new Response("private").json().catch((error) => error));
  expect(lines().slice(-3)).toMatchObject([
    { level: "debug", doing: "propose", status: 200, ms: expect.any(Number) },
    { level: "debug", doing: "unknown", status: 404 },
    { level: "error", doing: "GET /api/v1/cases", error: expect.stringContaining("SyntaxError") },
  ]);
  expect(JSON.stringify(lines())).not.toMatch(/private|cs[ks]_/);
});

it("counts for the holder of the token alone, under no label that an agent chose", async () => {
  const { gate, agent, get, scrape } = await start();
  for (const token of ["", `${TOKEN}x`, agent.key, gate.owner.token])
    expect((await get("/api/metrics", token)).status).toBe(401);
  await agent.propose("read_invoice");
  const { id } = await agent.propose("purge");
  expect(await scrape()).toContain('countersign_cases{status="allowed"} 1\n');
  await gate.owner.reject(id, "No");
  await agent.propose("read_invoice", { again: true });
  await agent.propose("close_account");
  await gate.owner.client.call("halt", { body: { scope: { kind: "tool", name: "chosen" }, reason: "Stop" } });
  await get("/api/chosen");
  const text = await scrape();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'countersign_request_duration_seconds_count{route="propose",status="200"} 4',
      'countersign_request_duration_seconds_count{route="unknown",status="404"} 1',
      'countersign_cases{status="allowed"} 2',
      'countersign_cases{status="rejected"} 1',
      "countersign_open_holds 1",
      "countersign_standing_halts 1",
      "countersign_commit_failures_total 0",
      `countersign_ledger_entries ${gate.context.store.tree.size}`,
    ]),
  );
  expect(text).not.toContain("chosen");
});

it.skipIf(postgresEngine.skip)("is live but not ready while the database is away", async () => {
  captureLog();
  const { gate, get, scrape } = await start();
  const url = new URL(gate.options.databaseUrl!);
  const name = url.pathname.slice(1);
  const admin = postgres(new URL("postgres", url).href, { max: 1 });
  onTestFinished(() => admin.end());
  await admin`alter database ${admin(name)} allow_connections false`;
  await admin`select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = ${name}`;
  expect([(await get("/api/live")).status, (await get("/api/ready")).status]).toEqual([200, 503]);
  const text = await scrape();
  expect(text).toContain("countersign_database_up 0");
  expect(text).toMatch(/^countersign_commit_failures_total [1-9]/m);
  expect(text).not.toContain("countersign_open_holds");
  await admin`alter database ${admin(name)} allow_connections true`;
  await expect.poll(async () => (await get("/api/ready")).status, { timeout: 15_000 }).toBe(200);
});

it.skipIf(postgresEngine.skip)("is neither healthy nor ready while the database is read-only or full", async () => {
  captureLog();
  const { gate, get, agent } = await start();
  const admin = postgres(gate.options.databaseUrl!, { max: 1, onnotice: false });
  onTestFinished(() => admin.end());
  const probes = () =>
    Promise.all(["ready", "health"].map(async (name) => (await (await get(`/api/${name}`)).json()).error?.message));
  const both = (cause: string) => [expect.stringContaining(cause), expect.stringContaining(cause)];
  const { tree } = gate.context.store;

  // Like a full disk, it fails only what adds a row.
  await admin.unsafe(`
    create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end';
    create trigger no_room before insert on blobs for each row execute function no_room()`);
  await expect(agent.propose("read_invoice")).rejects.toThrow("The database is full");
  expect(await probes()).toEqual(both("is full"));
  await admin`drop trigger no_room on blobs`;
  expect(await probes()).toEqual([undefined, undefined]);
  expect(await admin`select seq from blobs where seq < 0 union select seq from entries where seq < 0`).toEqual([]);
  expect(gate.context.store.tree).toEqual(tree);

  const name = new URL(gate.options.databaseUrl!).pathname.slice(1);
  await admin`alter database ${admin(name)} set default_transaction_read_only = on`;
  await admin`select pg_terminate_backend(pid) from pg_stat_activity where datname = ${name} and pid <> pg_backend_pid()`;
  await expect.poll(probes, { timeout: 15_000 }).toEqual(both("is read-only"));
  expect((await get("/api/live")).status).toBe(200);
});

it("is not ready without the first owner's fingerprint, or the key that the ledger names", async () => {
  captureLog();
  const { gate, get, agent } = await start();
  await rm(join(gate.options.dataDir, "first-owner.txt"));
  const unvouched = vi.spyOn(gate.context.identity.key, "vouchFor").mockReturnValue("another ledger's");
  expect(await (await get("/api/ready")).text()).toContain("first-owner.txt is missing");
  unvouched.mockRestore();
  expect((await get("/api/ready")).status).toBe(200);
  await gate.context.store.write((tx) =>
    tx.append({ type: "server-key.rotated", vkey: "another", handover: "", motion: "" }),
  );
  expect(await (await get("/api/ready")).text()).toContain("does not hold the key");
  for (const redeem of [false, true])
    await expect(agent.propose("read_invoice", {}, { redeem })).rejects.toThrow("does not hold the key");
  expect((await get("/api/health")).status).toBe(200);
});

it("at shutdown releases waiters, answers a request that is half sent, and keeps what it answered", async () => {
  const { gate, agent, close } = await start();
  const { store } = gate.context;
  const held = await agent.propose("purge");
  const idle = store.events.listenerCount("grew");
  const waiting = agent.get(held.id, 300);
  await expect.poll(() => store.events.listenerCount("grew")).toBeGreaterThan(idle);
  const headers = { authorization: `Bearer ${agent.key}`, expect: "100-continue" };
  const slow = request(`${gate.url}/api/v1/runs/${agent.run}/cases`, { method: "POST", headers });
  await once(slow, "continue");

  const closed = close();
  expect((await waiting).status).toBe("held");
  const api = operate(gate.context, createApi(gate.context));
  expect(await (await fetchApi(api, new Request(`${gate.url}/api/ready`))).text()).toContain("stopping");
  // Long enough for a server that did not wait to have closed its database.
  await new Promise((resolve) => setTimeout(resolve, 300));
  const [response] = await once(slow.end('{"tool":"read_invoice","args":{},"redeem":true}'), "response");
  const answer = (await json(response)) as { id: string };
  expect(answer).toMatchObject({ status: "allowed", redeemed: true });
  await closed;

  expect((await gate.context.identity.lastCheckpoint()).size).toBe(store.tree.size);
  const again = await serve(gate.options);
  onTestFinished(again.close);
  expect(await again.context.database.rows(sql`select status from cases where id = ${answer.id}`)).toEqual([
    { status: "allowed" },
  ]);
});

it("cuts off a request that outlasts the drain, before the last checkpoint", async () => {
  const lines = captureLog();
  const { gate, agent, close } = await start();
  const headers = { authorization: `Bearer ${agent.key}`, expect: "100-continue" };
  const stuck = request(`${gate.url}/api/v1/runs/${agent.run}/cases`, { method: "POST", headers });
  await once(stuck, "continue");
  const cut = once(stuck, "error");
  vi.spyOn(gate.context.checkpoints, "latest").mockImplementation(() => cut as never);

  const closed = close();
  const now = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + 10_000);
  await closed;
  expect(await cut).toMatchObject([{ code: "ECONNRESET" }]);
  expect(lines()).toContainEqual(expect.objectContaining({ error: "Requests cut off after 10 seconds: 1." }));
});

it("goes on with its other chores while one fails, and does not call that one mended", async () => {
  const lines = captureLog();
  const { context } = (await start()).gate;
  const stop = new AbortController();
  const checkpoints = { latest: () => Promise.reject(new Error("The disk is full.")) };
  const callDocket = vi
    .fn()
    .mockRejectedValueOnce(new Error("Just once."))
    .mockImplementation(() => stop.abort());
  await keepHouse({ ...context, checkpoints, court: { callDocket }, closing: stop.signal } as never);
  expect(lines()).toMatchObject([
    { level: "error", doing: "signing a checkpoint" },
    { level: "error", doing: "starting hearings" },
    { level: "info", doing: "starting hearings", message: "Working again." },
  ]);
});

it("prunes a session only once it has expired", async () => {
  const { gate } = await start();
  const left = async () => {
    await pruneSessions(gate.context);
    return gate.context.database.rows(sql`select 1 from sessions`);
  };
  expect(await left()).toHaveLength(1);
  gate.advance(2 * SESSION_MS);
  expect(await left()).toHaveLength(0);
});

it.skipIf(postgresEngine.skip)("answers a call that came while it was starting", async () => {
  const { gate, agent } = await start({});
  const port = await freePort();
  const admin = postgres(gate.options.databaseUrl, { max: 1 });
  onTestFinished(() => admin.end());
  await admin.unsafe("begin; lock table drizzle.__drizzle_migrations");
  const starting = serve({ ...gate.options, port });
  onTestFinished(async () => (await starting).close());
  const blocked = () => admin`select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))`;
  await expect.poll(blocked, { timeout: 15_000 }).not.toHaveLength(0);

  const headers = { authorization: `Bearer ${agent.key}`, "content-type": "application/json", expect: "100-continue" };
  const call = request(`http://127.0.0.1:${port}/api/v1/runs/${agent.run}/cases`, { method: "POST", headers });
  const answered = once(call, "response");
  await once(call, "continue");
  call.end(JSON.stringify({ tool: "read_invoice", args: {} }));
  await admin`commit`;
  expect(await json((await answered)[0])).toMatchObject({ status: "allowed" });
});
