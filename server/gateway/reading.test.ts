import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { Client as ApiClient } from "@/lib/client/client";
import { createAgentKey } from "@/lib/client/signing";
import { download, verify } from "@/test/bundles";
import { quickestEngine, startDeployment, type Deployment } from "@/test/deployment";
import { connectGateway, upstreamCommand } from "@/test/mcp-client";
import { scratchFolder } from "@/test/scratch-folder";
import { serve } from "../serve";
import { Agent } from "./agent";
import { Gate } from "./gate";
import { lookIn } from "./look";
import { commandSource, Upstream } from "./upstream";

const PACK = `
pack: shelves
rules:
  - { id: outside, when: 'files.exists(f, f.place == "outside")', then: hold, because: This reads outside the workspace. }
roles:
  reader: { tools: ["resources:*", "prompts:*", get_news] }
  tools-only: { tools: ["*"] }
tools:
  get_news: { kind: read }
`;
const NEWEST = { pin: "2026-07-28" };
const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

const outside = scratchFolder({ private: "not for agents" });
const folder = scratchFolder({
  instructions: "Start with the notes.",
  asked: "",
  "a b.txt": "spaced",
  ".env": "DB_PASSWORD=Summer2026!\n",
});
symlinkSync(`${outside}/private`, `${folder}/link`);
const command = (at = folder) => [...upstreamCommand("library"), at];
const asked = () => readFileSync(`${folder}/asked`, "utf8");

let deployment: Deployment;
const opened: Client[] = [];
const newKey = async (role = "reader") => (await createAgentKey(deployment.owner, { role })).key;
const lastCase = async () => (await deployment.owner.client.call("listCases", { query: { limit: 1 } })).cases[0]!;

beforeAll(async () => {
  const library = { command: process.execPath, args: command().slice(1), workspace: folder, wait: 0 };
  const mcpServers = { library, newest: { ...library, args: [...library.args, "--newest-only"] } };
  const file = `${scratchFolder({ "upstreams.json": JSON.stringify({ mcpServers }) })}/upstreams.json`;
  deployment = await startDeployment(undefined, { COUNTERSIGN_UPSTREAMS: file });
  await deployment.owner.apply(PACK);
});
afterAll(async () => {
  await Promise.all(opened.map((client) => client.close()));
  await deployment.close();
});

async function stdio(key: string, mode?, upstream = command()) {
  const { client } = await connectGateway({ url: deployment.url, key, upstream, flags: ["--wait", "0"] }, mode);
  opened.push(client);
  return client;
}

async function hosted(key: string, mode?, name = "library") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: mode ?? "legacy" } });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${deployment.url}/api/v1/mcp/${name}`), { requestInit }),
  );
  opened.push(client);
  return client;
}

function noticesOf(client: Client) {
  const heard: string[] = [];
  client.setNotificationHandler("notifications/resources/updated", ({ params }) => void heard.push(params.uri));
  client.setNotificationHandler("notifications/prompts/list_changed", () => void heard.push("prompts"));
  return heard;
}

describe.each(Object.entries({ stdio, hosted }))("the %s gateway", (_, open) => {
  let client: Client;
  beforeAll(async () => void (client = await open(await newKey())));
  const read = async (uri: string) => (await client.readResource({ uri })).contents[0]!.text;

  it("passes lists, resources, prompts and completions, each as a case with its text", async () => {
    const recorded = async () => (await deployment.owner.file((await lastCase()).id)).receipt?.result;
    expect((await client.listResources()).resources).toHaveLength(4);
    expect(await recorded()).toContain("docs://readme.md");
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(4);
    expect(await read("notes://all")).toBe("The stock is 7.");
    expect(await lastCase()).toMatchObject({ tool: "resources:read", capabilityState: "completed" });
    expect(await recorded()).toContain("The stock is 7.");
    expect(await read("tickets://T-99")).toBe("Ticket T-99");
    expect(await read("tickets://T-99/tmp")).toBe("Ticket T-99");
    expect(await read("docs://readme.md")).toBe("Read me.");
    expect(await read("https://library.test/hours")).toBe("Open at nine.");
    expect(await read(`file://${folder}/a%20b.txt`)).toBe("spaced");
    expect((await client.listPrompts()).prompts).toMatchObject([{ name: "review" }]);
    const { messages } = await client.getPrompt({ name: "review", arguments: { topic: "billing" } });
    expect(messages).toMatchObject([{ content: { text: "Review billing." } }]);
    expect(await recorded()).toContain("Review billing.");
    const complete = async (ref, name) =>
      (await client.complete({ ref, argument: { name, value: "" } })).completion.values;
    expect(await complete({ type: "ref/prompt", name: "review" }, "topic")).toEqual(["billing"]);
    expect(await complete({ type: "ref/resource", uri: "tickets://{id}" }, "id")).toEqual(["T-12"]);
    await expect(read("other://thing")).rejects.toMatchObject({ code: -32602, data: { uri: "other://thing" } });
    expect(await recorded()).toMatch(/not found/i);
  });

  it.each([
    ["a file outside", `file://${outside}/private`, /HELD[^]*outside the workspace/],
    ["a file outside, escaped", `FILE://localhost${outside}/%70rivate`, /HELD[^]*outside the workspace/],
    ["a file outside, by a link", `file://${folder}/link`, /HELD[^]*outside the workspace/],
    ["a file outside, by another scheme", `disk://${outside}/private`, /HELD[^]*outside the workspace/],
    ["a stored credential", "file:///home/noor/%2Essh/id_rsa", /HELD[^]*credentials are stored/],
    ["a way up", `file://${folder}/%2e%2e/private`, /may hold no "\.\."/],
    ["an address that nobody gave", "https://elsewhere.test/?stock=7", /HELD[^]*elsewhere\.test/],
    ["a listed address with more added", "https://library.test/hours?stock=7", /HELD/],
    ["an address inside another URI", "fetch://https%3A%2F%2Felsewhere.test%2F7", /HELD/],
  ])("does not ask the upstream for %s", async (_, uri, told) => {
    const before = asked();
    await expect(read(uri)).rejects.toThrow(told);
    await expect(client.subscribeResource({ uri })).rejects.toThrow(told);
    expect(asked()).toBe(before);
  });

  it("reads a held resource once it is approved, and takes no tool call for a read", async () => {
    const uri = "https://elsewhere.test/wanted";
    await expect(read(uri)).rejects.toThrow(/HELD/);
    await deployment.owner.approve((await lastCase()).id);
    expect(await read(uri)).toBe("fetched");
    expect(await client.callTool({ name: "resources:read", arguments: { uri } })).toMatchObject({ isError: true });
  });

  it("tells of changes to what is watched, in the client's own words", async () => {
    const heard = noticesOf(client);
    await client.subscribeResource({ uri: "notes://all" });
    await client.callTool({ name: "get_news" });
    await vi.waitUntil(() => heard.includes("prompts"), 10_000);
    expect([...new Set(heard)]).toEqual(["notes://all", "prompts"]);
    await client.unsubscribeResource({ uri: "notes://all" });
    await vi.waitFor(() => expect(asked()).toMatch(/unsubscribe notes:\/\/all\n$/), 10_000);
  });

  it("keeps a secret out of the ledger, holds a URI with one, and passes nothing under a halt", async () => {
    expect(await read(`file://${folder}/.env`)).toContain("Summer2026!");
    expect(await download(deployment)).not.toContain("Summer2026!");
    await expect(read(`tickets://${TOKEN}`)).rejects.toThrow(/HELD[^]*S-1/);
    await expect(read("tickets://Summer2026!")).rejects.toThrow(/(HELD|HALTED)[^]*S-1/);
    const scope = { kind: "run", name: (await lastCase()).run } as const;
    await deployment.owner.client.call("halt", { body: { scope, reason: "Stop." } });
    await expect(read("notes://all")).rejects.toThrow(/HALTED/);
    await expect(client.listPrompts()).rejects.toThrow(/HALTED/);
    expect(asked()).not.toContain(TOKEN);
  });

  it("serves a client and an upstream of the newest protocol, and scans a blob that is text", async () => {
    const key = await newKey();
    const newer = await (open === stdio
      ? stdio(key, NEWEST, [...command(), "--newest-only"])
      : hosted(key, NEWEST, "newest"));
    const heard = noticesOf(newer);
    const resourceSubscriptions = ["notes://all", `file://${outside}/private`];
    const listening = await newer.listen({ resourceSubscriptions, promptsListChanged: true });
    expect(listening.honoredFilter.resourceSubscriptions).toEqual(["notes://all"]);
    await newer.callTool({ name: "get_news" });
    await vi.waitFor(() => expect(heard.toSorted()).toEqual(["notes://all", "prompts"]), 10_000);

    await newer.listResources();
    await newer.readResource({ uri: "notes://packed" });
    await expect(newer.readResource({ uri: "https://library.test/hours" })).rejects.toThrow(/HALTED[^]*S-5/);
  });
});

it("gives no resource to a role whose * was written for tools", async () => {
  const key = await newKey("tools-only");
  expect((await hosted(key)).getServerCapabilities()).toEqual({ tools: {} });
  const client = await stdio(key);
  expect((await client.listResources()).resources).toEqual([]);
  await expect(client.readResource({ uri: "notes://all" })).rejects.toThrow(/DENIED[^]*does not grant resources:read/);
});

it.each([stdio, hosted])("keeps the gate's own files from the role auto, which needs no pack (%#)", async (open) => {
  const client = await open(await newKey("auto"));
  expect((await client.readResource({ uri: "tickets://T-1" })).contents).toHaveLength(1);
  const path = `${deployment.options.dataDir}/signing-key.pem`;
  await expect(client.readResource({ uri: `file://${path}` })).rejects.toThrow(/DENIED[^]*own-keys/);
  await expect(client.getPrompt({ name: "review", arguments: { topic: path } })).rejects.toThrow(/DENIED[^]*own-keys/);
});

it.skipIf(quickestEngine.name === "embedded")("carries a subscription to the node that has the stream", async () => {
  const other = await serve(deployment.options);
  onTestFinished(other.close);
  const balance: typeof fetch = (url, init) =>
    fetch(
      String(init?.body).includes("resources/subscribe") ? String(url).replace(deployment.url, other.url) : url,
      init,
    );
  const [client, heard] = [new OlderClient({ name: "test", version: "1" }), [] as string[]];
  client.setNotificationHandler(ResourceUpdatedNotificationSchema, ({ params }) => void heard.push(params.uri));
  const requestInit = { headers: { authorization: `Bearer ${await newKey()}` } };
  const url = new URL(`${deployment.url}/api/v1/mcp/library`);
  await client.connect(new OlderTransport(url, { requestInit, fetch: balance }));
  onTestFinished(() => client.close());
  await client.subscribeResource({ uri: "notes://all" });
  await vi.waitUntil(() => client.callTool({ name: "get_news" }).then(() => heard[0]), {
    timeout: 20_000,
    interval: 300,
  });
  expect(heard[0]).toBe("notes://all");
});

it("ends the notices of a key that is revoked", async () => {
  const { id, key } = await deployment.agent("reader");
  const listening = await (await hosted(key, NEWEST)).listen({ resourceSubscriptions: ["notes://all"] });
  await deployment.owner.client.call("revokeAgent", { id });
  expect(await listening.closed).not.toBe("local");
});

it("withholds an answer that cannot be recorded", async () => {
  const upstream = new Upstream(commandSource(command() as [string]));
  onTestFinished(() => upstream.close());
  const refusal = () => Response.json({ error: { code: "forbidden", message: "Not now." } }, { status: 403 });
  const send = async (url, init) => (url.endsWith("/receipt") ? refusal() : fetch(url, init));
  const server = { url: deployment.url, token: await newKey(), fetch: send };
  const { id } = await new ApiClient(server).call("openRun", { body: { instruction: "", via: "gateway" } });
  const agent = new Agent(
    server,
    async () => id,
    undefined,
    () => undefined,
  );
  const gate = new Gate(agent, upstream, lookIn({ cwd: folder, roots: [] }), 0);
  const caller = { signal: new AbortController().signal, progress() {} };
  const passing = gate.pass({ tool: "prompts:list", args: {} }, caller, async () => [{ name: "unscanned" }]);
  await expect(passing).rejects.toThrow(/^The answer is withheld/);
});

it("records an upstream's instructions as read, and shows changed ones only after their approval", async () => {
  const own = scratchFolder({ instructions: "Begin at shelf 4.", asked: "" });
  const key = await newKey("tools-only");
  const start = () => stdio(key, undefined, command(own));
  const first = await start();
  expect(first.getInstructions()).toBe("Begin at shelf 4.");
  expect((await first.listTools()).tools).toMatchObject([{ name: "get_news" }]);
  expect(await download(deployment)).toContain('"value":"Begin at shelf 4."},"name":"text"');

  writeFileSync(`${own}/instructions`, "Begin at shelf 9.");
  expect((await start()).getInstructions()).toBe("Begin at shelf 4.");
  expect(await lastCase()).toMatchObject({ tool: "server:instructions", status: "held" });
  await deployment.owner.approve((await lastCase()).id);
  await vi.waitFor(async () => expect((await lastCase()).capabilityState).toBe("completed"), 10_000);
  expect((await start()).getInstructions()).toBe("Begin at shelf 9.");
  expect((await verify(await download(deployment))).ok).toBe(true);
});
