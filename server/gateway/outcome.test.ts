import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, connect, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import { Client, InMemoryTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { createAgentKey } from "@/lib/client/signing";
import { startDeployment, type Deployment } from "@/test/deployment";
import { listenOnFreePort } from "@/test/free-port";
import { caseIn, connectGateway, gatewayCommand, plain, upstreamCommand, type GatewaySetup } from "@/test/mcp-client";
import { scratchFolder } from "@/test/scratch-folder";
import { refusesArguments } from "./outcome";

const PACK = `
pack: till
world: { paid: {} }
tools:
  pay:
    kind: write
    effects: [{ add: "paid[args.account]", value: args.amount }]
  look: { kind: read }
  later: { kind: read }
  signed: { kind: read, risk: high }
invariants:
  - { id: cap, must: "after.paid.all(a, after.paid[a] <= 100)", because: An account pays 100 at most. }
roles:
  till: { tools: [pay, look, later, signed] }
`;
const TOOLS = { pay: "Pays.", look: "Looks.", signed: "Waits." };
const VISIT = { elicitations: [{ mode: "url", elicitationId: "e", message: "Sign in.", url: "https://till.test/in" }] };

function newTill() {
  const folder = scratchFolder({ "tools.json": JSON.stringify(TOOLS), calls: "", answer: "done" });
  const write = (name: string, text = "") => writeFileSync(`${folder}/${name}`, text);
  const calls = () => readFileSync(`${folder}/calls`, "utf8").split("\n").length - 1;
  return { write, calls, command: [...upstreamCommand("till"), folder] };
}

let deployment: Deployment;
const till = newTill();
const newKey = async (untrusted = false) => (await createAgentKey(deployment.owner, { role: "till", untrusted })).key;
const lastCase = async () => (await deployment.owner.client.call("listCases", { query: { limit: 1 } })).cases[0]!;
const failing = (text: string) => ({ isError: true, content: [{ type: "text", text }] });

beforeAll(async () => {
  const mcpServers = { till: { command: till.command[0], args: till.command.slice(1) } };
  const file = `${scratchFolder({ "upstreams.json": JSON.stringify({ mcpServers }) })}/upstreams.json`;
  deployment = await startDeployment(undefined, { COUNTERSIGN_UPSTREAMS: file });
  await deployment.owner.apply(PACK);
});
afterAll(() => deployment.close());

const OPENERS = {
  stdio: async (mode?) =>
    (await connectGateway({ url: deployment.url, key: await newKey(), upstream: till.command }, mode)).client,
  async hosted(mode?) {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: mode ?? "legacy" } });
    const requestInit = { headers: { authorization: `Bearer ${await newKey()}` } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${deployment.url}/api/v1/mcp/till`), { requestInit }),
    );
    return client;
  },
};

describe.each(["stdio", "hosted"] as const)("the %s gateway", (kind) => {
  let client: Client;
  beforeAll(async () => void (client = await OPENERS[kind]()));
  afterAll(() => client.close());
  const pay = async (account: string, ends = {}) =>
    plain(await client.callTool({ name: "pay", arguments: { account, amount: 60, ...ends } }));

  it.each([
    ["a timeout", { error: { code: -32001 } }, /UNKNOWN/],
    ["a closed connection", { error: { code: -32000 } }, /UNKNOWN/],
    ["an internal error", { error: { code: -32603, data: { trace: "t-7" } } }, /-32603[^]*"t-7"[^]*UNKNOWN/],
    ["a code of the server's own", { error: { code: 402 } }, /UNKNOWN/],
    ["a result that the SDK refuses", { result: { content: "paid" } }, /-32602[^]*UNKNOWN/],
    ["a failed result", { result: failing("The bank gave no answer.") }, /^The bank gave no answer.$/],
  ])("counts a payment that ends in %s", async (_, ends, told) => {
    const [account, before] = [randomUUID(), till.calls()];
    expect(await pay(account, ends)).toEqual({ failed: true, text: expect.stringMatching(told) });
    expect((await lastCase()).capabilityState).toBe(told.source.includes("UNKNOWN") ? "unknown" : "failed");
    expect((await pay(account)).text).toContain("An account pays 100 at most.");
    expect(till.calls() - before).toBe(1);
  });

  it.each([-32601, -32602])(
    "gives back a payment that is refused with %i, and keeps the error's data",
    async (code) => {
      const account = randomUUID();
      expect((await pay(account, { error: { code, data: { field: "iban" } } })).text).toContain('{"field":"iban"}');
      expect(await pay(account)).toEqual({ failed: false, text: "done" });
    },
  );

  it("passes on the address that the user must open, in either protocol", async () => {
    const [account, error] = [randomUUID(), { code: -32042, data: VISIT }];
    await expect(pay(account, { error })).rejects.toMatchObject(error);
    const newer = await OPENERS[kind]({ pin: "2026-07-28" });
    onTestFinished(() => newer.close());
    const told = await newer.callTool({ name: "pay", arguments: { account, amount: 60, error } });
    expect(plain(told).text).toContain("https://till.test/in");
    expect(await pay(account)).toEqual({ failed: false, text: "done" });
  });

  it("keeps the numbers of progress after a hold, and counts a call that is refused once under way", async () => {
    const steps = [{ progress: 0.5 }, { progress: 30, total: 100 }];
    const seen: { progress: number; message?: string }[] = [];
    const after = randomUUID();
    const args = { steps, after, error: { code: -32602 } };
    const result = client.callTool({ name: "signed", arguments: args }, { onprogress: (step) => seen.push(step) });
    await deployment.owner.approve(caseIn(await vi.waitUntil(() => seen[0]?.message, 20_000)));
    await vi.waitFor(() => expect(seen.slice(-2)).toEqual(steps), 20_000);
    expect(seen.every((step, at) => step.progress > (seen[at - 1]?.progress ?? 0))).toBe(true);
    till.write(after);
    expect(plain(await result).text).toContain("UNKNOWN");
  });
});

it("tells the official SDK's check of the arguments from what a tool throws", async () => {
  const server = new McpServer({ name: "till", version: "1" });
  server.registerTool("pay", { inputSchema: z.object({ amount: z.number() }) }, () => {
    throw new Error("Request timed out");
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  const refused = await client.callTool({ name: "pay", arguments: { amount: "much" } });
  expect([refusesArguments("pay", refused), refusesArguments("pay_all", refused)]).toEqual([true, false]);
  expect(refusesArguments("pay", await client.callTool({ name: "pay", arguments: { amount: 1 } }))).toBe(false);
});

describe("a stdio gateway that is started again", () => {
  async function start(setup: GatewaySetup) {
    const gateway = await connectGateway(setup);
    onTestFinished(() => gateway.client.close());
    const listed = async () =>
      Object.fromEntries((await gateway.client.listTools()).tools.map((tool) => [tool.name, tool.description]));
    return { ...gateway, listed };
  }

  /** A way to the server that can be cut. */
  async function newLine() {
    const sockets: Socket[] = [];
    let down = false;
    const line = createServer((near) => {
      if (down) return void near.destroy();
      const far = connect(Number(new URL(deployment.url).port), "127.0.0.1");
      sockets.push(...[near, far].map((socket) => socket.on("error", () => undefined)));
      near.pipe(far).pipe(near);
    });
    const url = `http://127.0.0.1:${await listenOnFreePort(line)}`;
    onTestFinished(() => void line.close());
    function cut() {
      down = true;
      for (const socket of sockets) socket.destroy();
    }
    return { url, cut, mend: () => void (down = false) };
  }

  it("exits with 1 when it can neither send a receipt nor save it", async () => {
    const [own, home, line] = [
      newTill(),
      scratchFolder({ hooks: "a file where the folder would be" }),
      await newLine(),
    ];
    const setup = { url: line.url, key: await newKey(), upstream: own.command, env: { COUNTERSIGN_HOME: home } };
    const { command, args, env } = gatewayCommand(setup);
    const gateway = spawn(command, args, { env: env as never });
    onTestFinished(() => void gateway.kill());
    const [said, exited] = [text(gateway.stderr), once(gateway, "exit")];
    let answers = "";
    gateway.stdout.on("data", (chunk) => (answers += chunk));
    const send = (id, method, params) =>
      gateway.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    send(1, "initialize", { protocolVersion: "2025-03-26", capabilities: {}, clientInfo: { name: "a", version: "1" } });
    send(2, "tools/call", { name: "look", arguments: { after: "outage" } });
    await vi.waitUntil(() => own.calls() || (answers.includes("NOT run") && expect.fail(answers)), 20_000);
    line.cut();
    own.write("outage");
    await vi.waitUntil(() => answers.includes('"done"'), 20_000);
    gateway.stdin.end();
    expect(await exited).toEqual([1, null]);
    expect(await said).toContain("A receipt is lost");
  });

  it("sends the receipt that an outage kept back, which lay on disk without its secret", async () => {
    const { url, cut, mend } = await newLine();
    const [own, home, secret] = [newTill(), scratchFolder(), `ghp_${"a1B2c3D4e5F6".repeat(3)}`];
    own.write("answer", `The stock is 7. ${secret}`);
    const setup = { url, key: await newKey(), upstream: own.command, env: { COUNTERSIGN_HOME: home } };
    const onDisk = () =>
      readdirSync(home, { recursive: true, withFileTypes: true })
        .flatMap((entry) => (entry.isFile() ? readFileSync(`${entry.parentPath}/${entry.name}`, "utf8") : []))
        .join();

    const first = await start(setup);
    const result = first.call("look", { after: "outage" });
    await vi.waitUntil(own.calls, 20_000);
    cut();
    own.write("outage");
    expect((await result).text).toContain(secret);
    await first.client.close();
    expect(onDisk()).toContain("The stock is 7.");
    expect(onDisk()).not.toContain(secret);

    own.write("tools.json", JSON.stringify({ ...TOOLS, look: "Changed." }));
    const second = await start(setup);
    expect(await second.listed()).toEqual(TOOLS);
    await second.client.close();

    mend();
    await start(setup);
    await vi.waitFor(async () => expect((await lastCase()).capabilityState).toBe("completed"), 20_000);
    await vi.waitFor(() => expect(onDisk()).not.toContain("The stock is 7."), 20_000);
  });

  it.each([false, true])("holds a tool that has changed or is new (untrusted key: %s)", async (untrusted) => {
    const own = newTill();
    const setup = { url: deployment.url, key: await newKey(untrusted), upstream: own.command, flags: ["--wait", "0"] };
    expect(await (await start(setup)).listed()).toEqual(TOOLS);

    own.write("tools.json", JSON.stringify({ look: "Changed.", later: "New." }));
    const { call, listed } = await start(setup);
    expect(await listed()).toEqual({ look: "Looks.", later: expect.stringContaining("Nobody has accepted") });
    expect((await call("later")).text).toMatch(/HELD[^]*nobody has accepted/);
    expect((await call("signed")).text).toMatch(/DENIED[^]*does not offer/);
    await deployment.owner.approve(caseIn((await call("look")).text));
    expect(own.calls()).toBe(0);
    expect(await call("look")).toEqual({ failed: false, text: "done" });
    expect(await call("look", { again: true })).toEqual({ failed: false, text: "done" });
    expect((await listed()).look).toBe("Changed.");
  });
});

it("lets no key set the pins of another key, or of a hosted upstream", async () => {
  const [one, other] = [await deployment.agent("till"), await deployment.agent("till")];
  const offer = ({ client }: typeof one, description: string) =>
    client.call("offerTools", { body: { command: "a".repeat(64), tools: [{ name: "look", description }] } });
  const [first, second] = [await offer(one, "One."), await offer(other, "Other.")];
  expect(second.tools).toMatchObject([{ pinned: true, shown: { description: "Other." } }]);
  for (const name of [first.upstream, "till"]) {
    const facts = { upstream: { name, definition: second.tools[0]!.definition } };
    // Only the approval of a hold pins anything.
    expect((await other.propose("look", {}, { facts })).status).toBe("allowed");
  }
  expect((await offer(one, "Other.")).tools).toMatchObject([{ pinned: false, shown: { description: "One." } }]);
});

it("shows a pinned schema whole, whatever its arguments are called", async () => {
  const field = { type: "string", description: "Required for sign-in" };
  const inputSchema = { type: "object", properties: { password: field, api_key: field }, required: ["password"] };
  const tool = { name: "look", description: "Looks.\nArgs:\n  token: Identifies the session", inputSchema };
  const { client } = await deployment.agent("till");
  const { tools } = await client.call("offerTools", { body: { command: "b".repeat(64), tools: [tool] } });
  expect(tools[0]?.shown).toEqual(tool);
});
