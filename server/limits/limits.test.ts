import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request, ServerResponse } from "node:http";
import { setImmediate } from "node:timers/promises";
import { afterEach, describe, expect, it, vi } from "vitest";
import { apiOf } from "@/cli/hook/api";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { MAX_BODY_BYTES, SMALL_AT_ONCE } from "@/lib/base/limits";
import { Overlay } from "@/lib/base/state";
import { Client } from "@/lib/client/client";
import { connect } from "@/lib/client/sdk/index";
import { invite, signIn } from "@/lib/client/signing";
import * as tokens from "@/lib/policy/values/tokens";
import { rejectionsFor } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { enrolPerson, startDeployment, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { createApi } from "../api/dispatch";
import { addressOf } from "../api/attempts";
import { parseJson } from "../http/body";
import { fetchApi } from "../http/web-mount";
import { writeProjections } from "../ithz/commit";
import { serve } from "../serve";
import { readLimitSettings } from "../settings/limits";
import { readSettings } from "../settings/settings";
import { Rate } from "./rate";
import { Share } from "./share";

vi.setConfig({ testTimeout: 120_000 });

let gate: Deployment;
let close: (() => Promise<void>) | undefined;
afterEach(async () => {
  vi.restoreAllMocks();
  vi.useRealTimers();
  await close?.();
  close = undefined;
});

async function start(env = {}) {
  gate = await startDeployment(undefined, env);
  ({ close } = gate);
  await gate.owner.apply(PAYMENTS);
  return gate.agent("clerk");
}

const times = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
/** With no retries and no socket. */
const send = (token: string, path: string, body?: object, init: RequestInit = {}) =>
  fetchApi(
    createApi(gate.context),
    new Request(`${gate.url}/api/v1/${path}`, {
      ...{ method: body ? "POST" : "GET", body: body && JSON.stringify(body) },
      ...{ headers: { authorization: `Bearer ${token}` }, ...init },
    }),
  );

/** Keeps commands from the store until `resume`, and then lets them in as they came. */
function stallStore() {
  const { store } = gate.context;
  const write = store.write.bind(store);
  const { promise, resolve } = deferred();
  vi.spyOn(store, "refresh").mockImplementation(async () => store.tree);
  const writes = vi.spyOn(store, "write").mockImplementation((command) => promise.then(() => write(command)));
  return { queued: () => writes.mock.calls.length, resume: resolve };
}

function deferred() {
  let resolve = () => {};
  const promise = new Promise<void>((settle) => (resolve = settle));
  return { promise, resolve };
}

describe("a noisy key", () => {
  it.each([
    ["small calls", 300, 10, SMALL_AT_ONCE],
    ["large observations", 5, 600_000, 1],
  ])("puts only so many %s ahead of another key and of a halt", async (_, count, size, ahead) => {
    const noisy = await start({ COUNTERSIGN_MAX_REQUESTS: String(count) });
    const quiet = await gate.agent("viewer");
    const { queued, resume } = stallStore();
    let refused = 0;
    const flood = times(count + 3, async () => {
      const response = await send(noisy.key, `runs/${noisy.run}/observations`, {
        text: "a ".repeat(size / 2),
        source: "s",
      });
      if (response.status === 429 && response.headers.get("retry-after") === "1") refused++;
    });
    await until(() => expect([refused, queued() >= ahead]).toEqual([3, true]));
    const others = [
      quiet.propose("read_invoice"),
      gate.owner.client.call("halt", { body: { scope: { kind: "agent", name: noisy.id }, reason: "Noise." } }),
    ];
    await until(() => expect(queued()).toBeGreaterThanOrEqual(ahead + 2));
    resume();
    await Promise.all([...flood, ...others]);

    const { entries } = await gate.owner.client.call("listEntries", { query: { limit: 500 } });
    const types = entries.map(({ entry }) => entry.type).reverse();
    const observed = (some: string[]) => some.filter((type) => type === "run.observed").length;
    expect(observed(types)).toBe(count);
    for (const type of ["case.decided", "halt.issued"]) {
      expect(types).toContain(type);
      expect(observed(types.slice(0, types.indexOf(type)))).toBeLessThanOrEqual(ahead);
    }
  });

  it("spends nothing for a caller who left while in line, and still records what that caller read", async () => {
    const agent = await start();
    const { id, capability } = await agent.propose("read_invoice");
    const { queued, resume } = stallStore();
    const ahead = times(SMALL_AT_ONCE, () => agent.observe("a"));
    await until(() => expect(queued()).toBe(SMALL_AT_ONCE));

    const share = gate.context.traffic.shareOf(agent.id);
    const lined = vi.spyOn(share, "request");
    const left = vi.spyOn(ServerResponse.prototype, "emit");
    const closes = () => left.mock.calls.filter(([event]) => event === "close").length;
    const action = { tool: "read_invoice", args: {} };
    const headers = { authorization: `Bearer ${agent.key}` };
    const requests = Object.entries({
      [`runs/${agent.run}/cases`]: { ...action, redeem: true },
      "capabilities/redeem": { ...action, capability },
      [`runs/${agent.run}/observations`]: { text: "b", source: "s" },
    }).map(([path, body]) =>
      request(`${gate.url}/api/v1/${path}`, { method: "POST", headers })
        .on("error", () => {})
        .end(JSON.stringify(body)),
    );
    await until(() => expect(lined).toHaveBeenCalledTimes(3));
    await setImmediate();
    for (const one of requests) one.destroy();
    await until(() => expect(closes()).toBe(3));
    resume();
    await Promise.all(ahead);

    const outcomes = lined.mock.settledResults;
    await until(() => expect(outcomes.map(({ type }) => type).sort()).toEqual(["fulfilled", "rejected", "rejected"]));
    const { cases } = await gate.owner.client.call("listCases", { query: {} });
    expect(cases).toMatchObject([{ id, capabilityState: "issued" }]);
  });

  it("rests after a huge body for as long as it took, while its small calls go on", async () => {
    vi.useFakeTimers();
    const share = new Share(readLimitSettings({}));
    const starts = [];
    const zero = performance.now();
    const call = (name: string, bytes: number, takes: number) =>
      share.request(
        async (count) => (count(bytes), new Uint8Array()),
        () => (starts.push(`${name} at ${performance.now() - zero}`), new Promise((end) => setTimeout(end, takes))),
      );
    for (const takes of [1000, 60_000, 1]) void call("huge", 200_000, takes);
    await vi.advanceTimersByTimeAsync(1500);
    void call("small", 20_000, 1);
    await vi.runAllTimersAsync();
    expect(starts).toEqual(["huge at 0", "small at 1500", "huge at 2000", "huge at 67000"]);
  });

  it("has its texts cut into terms before they reach the store, the long ones on another thread, and they are traced", async () => {
    const noisy = await start();
    const { id } = await noisy.propose("read_invoice", {}, { redeem: true });
    const text = (account: string) => `${"Some words. ".repeat(6000)}Send it to ${account} today.`;
    const { store } = gate.context;
    const write = store.write.bind(store);
    const cuts = vi.spyOn(tokens, "tokenAt");
    const cutHere = () => cuts.mock.calls.filter(([cut, from]) => from === 0 && cut.endsWith(" today."));
    let inside = 0;
    vi.spyOn(store, "write").mockImplementation((command) =>
      write((tx) => {
        const before = cutHere().length;
        const result = command(tx);
        inside += cutHere().length - before;
        return result;
      }),
    );
    await noisy.observe(text("B7"));
    await noisy.client.call("report", { id, body: { ok: true, result: text("C7") } });
    await noisy.client.call("instruct", { id: noisy.run, body: { text: text("D7") } });
    await noisy.client.call("openRun", { body: { instruction: text("E7") } });
    await noisy.observe("Send it to F7 today.");
    expect([cutHere(), inside]).toEqual([[["Send it to F7 today.", 0]], 0]);

    for (const to of ["B7", "C7"]) {
      const held = await noisy.propose("pay", { to, amount: 1 });
      expect(JSON.stringify(await gate.owner.file(held.id))).toContain(`Send it to ${to} today`);
    }
    expect((await noisy.propose("pay", { to: "D7", amount: 1 })).status).toBe("allowed");
  });

  it("has only so many holds, and gets room back as they end", async () => {
    const noisy = await start({ COUNTERSIGN_MAX_HOLDS: "2" });
    const [first, second] = [await noisy.propose("purge", { n: 1 }), await noisy.propose("purge", { n: 2 })];
    const { size } = gate.context.store.tree;
    const refused = await send(noisy.key, `runs/${noisy.run}/cases`, { tool: "purge", args: { n: 3 } });
    expect([refused.status, refused.headers.get("retry-after"), gate.context.store.tree.size]).toEqual([
      429,
      "60",
      size,
    ]);
    expect((await noisy.propose("purge", { n: 1 }, { join: true })).id).toBe(first.id);
    expect((await noisy.propose("read_invoice", {}, { redeem: true })).redeemed).toBe(true);
    expect((await (await gate.agent("clerk")).propose("purge")).status).toBe("held");

    await gate.owner.reject(first.id, "No.");
    await gate.owner.approve(second.id);
    await noisy.redeem((await noisy.get(second.id)).capability, "purge", { n: 2 });
    await noisy.client.call("report", { id: second.id, body: { ok: true } });
    for (const n of [4, 5]) expect((await noisy.propose("purge", { n })).status).toBe("held");

    const run = await connect({ url: gate.url, key: noisy.key }).openRun("Tidy up.");
    const purge = vi.fn();
    await expect(run.guard("purge", purge)({ n: 6 })).rejects.toThrow(/NOT run[^]*already has 2 open holds/);
    expect(purge).not.toHaveBeenCalled();
  });

  it("does not slow another key's calls by its many rejections", async () => {
    const noisy = await start();
    const { store, database } = gate.context;
    const run = await store.read((state) => runs.require(state, noisy.run));
    const stored = new Overlay();
    for (let n = 0; n < 2100; n++) rejectionsFor(run).set(stored, String(n), { case: "case", reason: "No." });
    await writeProjections(database, stored);
    const quiet = await gate.agent("viewer");
    for (const n of [1, 2]) await quiet.propose("read_invoice", { n });
    const write = store.write.bind(store);
    const commands = [];
    vi.spyOn(store, "write").mockImplementation((command) => write((tx) => (commands.push(command), command(tx))));
    expect((await quiet.propose("read_invoice", { n: 3 })).status).toBe("allowed");
    expect(commands).toHaveLength(new Set(commands).size);
  });

  it("leaves another key's hold in sight", async () => {
    const noisy = await start();
    await Promise.all(times(25, (n) => noisy.propose("purge", { n, text: '\0"agent":"' + n + '"' })));
    const { id } = await (await gate.agent("clerk")).propose("purge");
    const ids = [];
    for (let cursor; cursor !== null;) {
      const page = await gate.owner.client.call("listHolds", { query: { limit: 7, cursor } });
      ids.push(...page.cases.map((one) => one.id));
      cursor = page.next;
    }
    expect([ids.indexOf(id), ids.length, new Set(ids).size]).toEqual([10, 26, 26]);
  });
});

describe("one caller", () => {
  it("has a burst, and then the rate", () => {
    const rate = new Rate(2, 3);
    const allowedAt = (now: number) => times(10, () => rate.wait(now) === 0 && !rate.spend(now)).filter(Boolean).length;
    expect([0, 499, 500, 1500, 60_000].map(allowedAt)).toEqual([3, 0, 1, 2, 3]);
  });

  it("can halt with no rate left", async () => {
    await start({ COUNTERSIGN_MAX_RATE: "20" });
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 5000);
    const answers = await Promise.all(times(25, () => send(gate.owner.token, "session")));
    expect(answers.filter(({ status }) => status === 429)).toHaveLength(5);
    expect((await send(gate.owner.token, "halts", { scope: { kind: "all" }, reason: "Stop." })).status).toBe(200);
  });

  it("has only so many waits", async () => {
    const agent = await start({ COUNTERSIGN_MAX_WAITS: "5" });
    const { id } = await agent.propose("purge");
    const waits = times(6, () => send(agent.key, `cases/${id}?wait=300`));
    expect((await Promise.race(waits)).status).toBe(429);
    expect((await agent.propose("read_invoice")).status).toBe("allowed");
    await gate.owner.reject(id, "No.");
    expect((await Promise.all(waits)).filter(({ ok }) => ok)).toHaveLength(5);
    expect((await agent.get(id, 1)).status).toBe("rejected");
  });

  it("may by default have a thousand waits, and a thousand calls beside them", async () => {
    const share = new Share(readLimitSettings({}));
    const { promise, resolve } = deferred();
    const waits = times(1000, () => share.wait(() => promise));
    expect(await Promise.all(times(1000, (n) => share.request(undefined, () => n)))).toEqual(times(1000, (n) => n));
    resolve();
    await Promise.all(waits);
  });

  it("has only so many streams", async () => {
    await start({ COUNTERSIGN_MAX_STREAMS: "2" });
    const open = () => fetch(`${gate.url}/api/v1/events`, { headers: { authorization: `Bearer ${gate.owner.token}` } });
    const streams = [await open(), await open(), await open()];
    expect(streams.map(({ status }) => status)).toEqual([200, 200, 429]);
    await streams[0].body.cancel();
    await until(async () => expect((await open()).status).toBe(200));
  });

  it("has only so many bytes of unfinished bodies, and they hold no turn", async () => {
    const share = new Share(readLimitSettings({}));
    const { promise, resolve } = deferred();
    const slow = (bytes: number) =>
      share.request(
        (count) => (count(bytes), promise.then(() => new Uint8Array())),
        () => "done",
      );
    const unfinished = [...times(32, () => slow(MAX_BODY_BYTES)), ...times(SMALL_AT_ONCE, () => slow(0))];
    await expect(slow(1)).rejects.toMatchObject({ code: "rate_limited" });
    expect(await share.request(undefined, () => "done")).toBe("done");
    resolve();
    await Promise.all(unfinished);
    expect(await slow(1)).toBe("done");
  });

  it("is cut off when its body is slow, gets its room back, and may wait for longer than that", async () => {
    gate = await startDeployment(undefined, { COUNTERSIGN_MAX_REQUESTS: "1" }, (options) =>
      serve({ ...options, arrivalMs: 600 }),
    );
    ({ close } = gate);
    await gate.owner.apply(PAYMENTS);
    const agent = await gate.agent("clerk");
    const { id } = await agent.propose("purge");
    const wait = agent.get(id, 60);
    const { size } = gate.context.store.tree;

    const slow = request(`${gate.url}/api/v1/runs/${agent.run}/cases`, {
      method: "POST",
      headers: { authorization: `Bearer ${agent.key}` },
    });
    // Whole as JSON, and never idle: only its end is missing.
    slow.on("error", () => {}).write(JSON.stringify({ tool: "read_invoice", args: {} }));
    const drip = setInterval(() => slow.write(" "), 50);
    const [answer] = await once(slow, "response").finally(() => clearInterval(drip));
    expect(answer.statusCode).toBe(408);

    await until(async () => expect((await send(agent.key, "manifest")).status).toBe(200));
    expect(gate.context.store.tree.size).toBe(size);
    await gate.owner.reject(id, "No.");
    expect((await wait).status).toBe("rejected");
  });

  it("is waited out by the client and by hooks", async () => {
    const agent = await start({ COUNTERSIGN_MAX_WAITS: "1" });
    const { id } = await agent.propose("purge");
    const waits = times(2, () => send(agent.key, `cases/${id}?wait=300`));
    await Promise.race(waits);
    const tries = vi.spyOn(gate.context.traffic.shareOf(agent.id), "wait");
    const hook = apiOf({ url: gate.url, key: agent.key });
    for (const call of [() => agent.get(id, 1), () => hook("getCase", { id, query: { wait: 1 } })]) {
      tries.mockClear();
      await expect(call()).rejects.toThrow("at most 1 open waits");
      expect(tries).toHaveBeenCalledTimes(3);
    }
    tries.mockClear();
    const patient = agent.get(id, 1);
    await until(() => expect(tries).toHaveBeenCalled());
    await gate.owner.reject(id, "No.");
    expect((await patient).status).toBe("rejected");
  });
});

describe("strangers", () => {
  const from = (address: string) =>
    new Client({
      url: gate.url,
      fetch: (url, init) => fetch(url, { ...init, headers: { "x-forwarded-for": address } }),
    });
  const guess = (address: string) =>
    from(address)
      .call("getInvitation", { id: "x" })
      .catch(({ code }) => code);

  it("run out of attempts, whatever address they claim, and lock nobody out", async () => {
    await start({ COUNTERSIGN_MAX_ATTEMPTS: "2" });
    gate.advance(60_000);
    const codes = await Promise.all(times(6, (n) => guess(`claimed-${n}`)));
    expect(codes.sort()).toEqual([...times(2, () => "bad_invitation"), ...times(4, () => "too_many")]);
    const stranger = { client: from("a"), signer: keyPairFromSeed(randomBytes(32)).signer };
    await expect(signIn(stranger)).rejects.toMatchObject({ code: "too_many" });

    for (let n = 0; n < 4; n++) await signIn(gate.owner);
    const { code } = await invite(gate.owner, { as: "approver" });
    await enrolPerson(gate.url, code, "New");
    gate.advance(60_000);
    await expect(enrolPerson(gate.url, code, "Again")).rejects.toMatchObject({ code: "bad_invitation" });
    expect((await send("", "session", { padding: "x".repeat(70_000) })).status).toBe(413);
  });

  it("lock nobody out by failing in that person's name", async () => {
    await start({ COUNTERSIGN_MAX_ATTEMPTS: "2" });
    gate.advance(60_000);
    const { client, signer } = gate.owner;
    const wrong = { client, signer: () => signer("00".repeat(32)) };
    const codes = [];
    for (let n = 0; n < 3; n++) codes.push(await signIn(wrong).catch(({ code }) => code));
    expect(codes).toEqual(["bad_signature", "bad_signature", "too_many"]);
    expect((await signIn(gate.owner)).person.id).toBe(gate.owner.id);
  });

  it("are told apart behind a declared proxy", async () => {
    await start({ COUNTERSIGN_MAX_ATTEMPTS: "1", COUNTERSIGN_PROXIES: "1" });
    const codes = [await guess("a"), await guess("claimed, a"), await guess("b")];
    expect(codes).toEqual(["bad_invitation", "too_many", "bad_invitation"]);
    expect(addressOf({ header: () => "claimed, 192.0.2.1:5000, inner", peer: "outer" }, 2)).toBe("192.0.2.1");
  });
});

it("refuses deep nesting before it parses, and counts no bracket in a text", () => {
  const parse = (text: string) => () => parseJson(Buffer.from(text));
  const nested = (depth: number, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);
  for (const text of [nested(64), nested(63, "{},[],{}"), nested(64, JSON.stringify(`"[{\\"[{`))])
    expect(parse(text)).not.toThrow();
  for (const text of [nested(65), '{"a":'.repeat(65), `["\\\\",${nested(64)}]`])
    expect(parse(text)).toThrow("nest at most 64 deep");
});

it.each([
  ["COUNTERSIGN_MAX_RATE", ({ limits }) => limits.perSecond],
  ["COUNTERSIGN_SEAT_TOKENS", ({ court }) => court.answerTokens],
  ["COUNTERSIGN_ANCHOR_MINUTES", ({ anchorMinutes }) => anchorMinutes],
])("reads %s like every other number", (name, pick) => {
  const read = (text?: string) => pick(readSettings({ [name]: text }));
  expect(["1200", " 1200\r", "1_200", "1,200"].map(read)).toEqual([1200, 1200, 1200, 1200]);
  expect(read(" ")).toBe(read());
  for (const text of ["fast", "30s", "0", "-1", "0x10", "1,5", "0,500", "Infinity", "9".repeat(20)])
    expect(() => read(text), text).toThrow(new RegExp(`${name} must be a (whole )?number from`));
});
