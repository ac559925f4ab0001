import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile, rm } from "node:fs/promises";
import { request } from "node:http";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { Client } from "@/lib/client/client";
import { routes } from "@/lib/client/routes/table";
import { MAX_BODY_BYTES } from "@/lib/base/limits";
import { sign } from "@/lib/authority/signature";
import { startDeployment, type Agent, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { fetchApi } from "../http/web-mount";
import { createApi } from "./dispatch";

let gate: Deployment;
let agent: Agent;

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PAYMENTS);
  agent = await gate.agent("clerk");
});
afterAll(() => gate.close());

/** Plain HTTP, since `fetch` will not send a Host or an Origin of our choosing. */
async function http(method: string, path: string, headers = {}, body?: string | Buffer) {
  const [response] = await once(request(gate.url + path, { method, headers }).end(body), "response");
  const streams = response.headers["content-type"].includes("event-stream");
  const text = streams ? (response.destroy(), "") : Buffer.concat(await response.toArray()).toString();
  const json = response.headers["content-type"] === "application/json" ? JSON.parse(text) : undefined;
  return { status: response.statusCode, headers: response.headers, json };
}
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
const post = (body: string | Buffer, path = "cases", headers = {}) =>
  http("POST", `/api/v1/runs/${agent.run}/${path}`, { ...bearer(agent.key), ...headers }, body);

describe("access", () => {
  it("hides one key's runs and cases from another, and capabilities from people", async () => {
    const { id, capability } = await agent.propose("read_invoice");
    for (const role of ["viewer", "clerk"]) {
      const { client } = await gate.agent(role);
      const attempts = [
        () => client.call("getCase", { id }),
        () => client.call("getRun", { id: agent.run }),
        () => client.call("instruct", { id: agent.run, body: { text: "x" } }),
        () => client.call("propose", { id: agent.run, body: { tool: "read_invoice", args: {} } }),
        () => client.call("report", { id, body: { ok: true } }),
      ];
      for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject({ code: "not_found" });
    }
    expect(capability).toBeDefined();
    expect(await gate.owner.client.call("getCase", { id })).not.toHaveProperty("capability");
  });

  it("checks the Host header", async () => {
    for (const host of ["rebound.example", "localhost.rebound.example", "rebound.example@localhost"]) {
      expect((await http("GET", "/api/health", { host })).json.error.code).toBe("bad_host");
    }
    expect((await http("GET", "/api/health", { host: "[::1]:1" })).status).toBe(200);
  });

  it("takes a cookie only from its own pages", async () => {
    const { ledger, now } = await agent.client.call("getInstance");
    const signed = await sign(
      { v: 1, type: "sign-in", ledger, nonce: "0123456789abcdef", time: now },
      gate.owner.signer,
    );
    const signIn = await http("POST", "/api/v1/session", {}, JSON.stringify({ ...signed, cookie: true }));
    expect(signIn.json.token).toBeUndefined();
    expect(signIn.headers["set-cookie"][0]).toMatch(/HttpOnly; SameSite=Strict/);
    const cookie = signIn.headers["set-cookie"][0].split(";")[0];
    const preview = (headers) =>
      http("POST", "/api/v1/constitution/preview", { cookie, ...headers }, '{"source":"pack: p"}');
    expect((await preview({ origin: gate.url })).status).toBe(200);
    for (const headers of [
      {},
      { origin: "null" },
      { origin: "http://localhost:1" },
      { origin: "https://other.example" },
    ]) {
      expect((await preview(headers)).json.error.code).toBe("cross_site");
    }
    expect((await http("GET", "/api/v1/export", { cookie, "sec-fetch-site": "same-site" })).status).toBe(403);
  });
});

describe("bad input", () => {
  const read = (args: string) => `{"tool":"read_invoice","args":${args}}`;

  it.each([
    ["cut-off JSON", '{"tool":', 400, /not JSON/],
    ["no body", "", 400, /not JSON/],
    ["bytes that are not UTF-8", Buffer.from(read('{"a":"\xff"}'), "latin1"), 400, /UTF-8/],
    ["a list", "[]", 400, /request must be an object/],
    ["a misspelt field", '{"tool":"pay","args":{},"redeme":true}', 400, /redeme/],
    ["arguments as text", read('"{}"'), 400, /"args" must be an object/],
    ["a NUL in a tool's name", '{"tool":"pay\\u0000","args":{}}', 400, /control characters/],
    ["a lone surrogate", read('{"a":["\\ud800"]}'), 400, /"args.a.0" holds a lone surrogate/],
    ["a lone surrogate in a key", read('{"\\udc00":1}'), 400, /lone surrogate/],
    ["a number that would be rounded", read('{"id":9007199254740993}'), 400, /Send it as text/],
    ["an infinite number", read('{"id":1e999}'), 400, /too large/],
    ["deep nesting", read(`{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`), 422, /nest at most 64/],
    ["a body over the limit", read(`{"a":"${"x".repeat(MAX_BODY_BYTES)}"}`), 413, /at most 4194304 bytes/],
  ])("refuses %s", async (_, body, status, message) => {
    expect(await post(body)).toMatchObject({ status, json: { error: { message: expect.stringMatching(message) } } });
  });

  it("refuses a body over the limit that does not declare its length", async () => {
    expect((await post("x".repeat(MAX_BODY_BYTES + 1), "cases", { "transfer-encoding": "chunked" })).status).toBe(413);
  });

  it("keeps a NUL, a long key and an object's own property names, in the ledger and in the world", async () => {
    for (const name of ["a\0b", "__proto__", "'; drop table records; --", randomBytes(8000).toString("hex")]) {
      const args = { name, value: { text: "\0" } };
      const { id } = await agent.propose("set_limit", args);
      expect((await gate.owner.file(id)).evidence.value.action.args).toEqual(args);
      await gate.owner.approve(id);
      await agent.redeem((await agent.get(id)).capability, "set_limit", args);
      expect((await agent.propose("set_limit", args)).diff.world[0]?.before).toEqual(args.value);
    }
  });

  it("mends read content instead of losing it", async () => {
    expect((await post('{"text":"cut \\ud83d","source":"a\\u0000"}', "observations")).status).toBe(200);
  });

  it("names the line of a bad pack", async () => {
    const body = { source: "pack: p\ntool: {}", file: "mine.yaml" };
    const message = 'mine.yaml:2: Unknown field "tool". Did you mean "tools"?';
    await expect(gate.owner.client.call("previewAmendment", { body })).rejects.toMatchObject({
      code: "bad_pack",
      message,
    });
  });

  it.each([
    "cases?limit=0",
    "cases?cursor=x",
    "cases?role=%00",
    "holds?cursor=x_y",
    "entries/x",
    "entries/99999",
    "cases/%00",
    "consistency?from=9&to=1",
  ])("answers GET %s with a 4xx", async (path) =>
    expect([400, 404]).toContain((await http("GET", `/api/v1/${path}`, bearer(gate.owner.token))).status),
  );
});

describe("proposals", () => {
  it("returns the same case for a repeated requestId, and 409 for other arguments", async () => {
    const more = { requestId: "r1", redeem: true };
    const both = await Promise.all([1, 2].map(() => agent.propose("pay", { to: "A", amount: 7 }, more)));
    expect(both.filter(({ redeemed }) => redeemed)).toHaveLength(1);
    expect(both[1]).toMatchObject({ id: both[0].id, capabilityState: "redeemed" });
    expect((await agent.propose("pay", { to: "A", amount: 1 })).diff.world[0]?.before).toBe(7);
    expect((await post('{"tool":"pay","args":{"to":"A","amount":8},"requestId":"r1"}')).status).toBe(409);
  });

  it("joins an open case, lets a retry through once, and starts afresh when the facts change", async () => {
    const retry = (facts) => agent.propose("purge", { t: 1 }, { join: true, redeem: true, facts });
    const stale = await retry({ rows: 1 });
    const { id } = await retry({ rows: 2 });
    expect((await agent.get(stale.id)).status).toBe("expired");
    expect((await retry({ rows: 2 })).id).toBe(id);
    await gate.owner.approve(id);
    const outcomes = await Promise.allSettled(Array.from({ length: 10 }, () => retry({ rows: 2 })));
    expect(outcomes.filter(({ value }) => value?.status === "allowed")).toHaveLength(1);
  });

  it("pages holds by urgency without a gap or a repeat", async () => {
    await Promise.all([1, 2, 3, 4, 5].map((n) => agent.propose("purge", { n })));
    const all = await gate.owner.client.call("listHolds");
    const paged = [];
    for (let cursor; cursor !== null;) {
      const page = await gate.owner.client.call("listHolds", { query: { limit: 2, cursor } });
      paged.push(...page.cases);
      cursor = page.next;
    }
    expect(paged).toEqual(all.cases);
    expect(paged).toHaveLength(all.total);
  });
});

describe("the route table", () => {
  it("answers the same through the web mount, in the shapes that it declares", async () => {
    const api = createApi(gate.context);
    const web = new Client({
      url: gate.url,
      token: gate.owner.token,
      fetch: (url, init) => fetchApi(api, new Request(url, init)),
    });
    const { id } = await agent.propose("purge");
    for (const name of [
      "getCase",
      "getCaseFile",
      "listCases",
      "listPeople",
      "listAgents",
      "getConstitution",
      "listEntries",
    ]) {
      const answer = await web.call(name, { id });
      expect(routes[name].answer.parse(answer)).toEqual(await gate.owner.client.call(name, { id }));
    }
  });

  it("is the OpenAPI document", async () => {
    const { paths } = await agent.client.call("getOpenApi");
    const operations = Object.values(paths).flatMap((methods) => Object.values(methods));
    expect(operations.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(routes).sort());
    expect(paths["/api/v1/runs/{id}/cases"].post.requestBody.content["application/json"].schema).toMatchObject({
      required: ["tool", "args"],
      properties: { args: { type: "object" } },
    });
  });

  it("streams the ledger's growth", async () => {
    const reader = (await gate.owner.client.send("watch")).body.pipeThrough(new TextDecoderStream()).getReader();
    const next = async () => JSON.parse((await reader.read()).value.replace("data: ", "")).size;
    const size = await next();
    await agent.propose("forbidden");
    expect(await next()).toBe(size + 1);
    await reader.cancel();
  });
});

it("runs the demo: one allowed, one held and one denied case, and the write once it is signed", async () => {
  const { run, held, folder } = await gate.owner.client.call("startDemo");
  const { cases } = await gate.owner.client.call("listCases", { query: { run } });
  expect(cases.map(({ status, demo }) => demo && status)).toEqual(["denied", "held", "allowed"]);
  const text = () => readFile(`${folder}/settings.yaml`, "utf8");
  expect(await text()).toContain("timeout_seconds: 5");
  await gate.owner.approve(held);
  await vi.waitFor(async () => expect((await gate.owner.file(held)).receipt?.ok).toBe(true), 30_000);
  expect(await text()).toContain("timeout_seconds: 30");
  await rm(folder, { recursive: true });
});
