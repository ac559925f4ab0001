import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { Client } from "@/lib/client/client";
import { createAgentKey, enrol, signCase, signIn } from "@/lib/client/signing";
import { keyPairFromCode, newInvitationCode } from "@/lib/authority/keys";
import { startServe } from "@/test/command-line";
import { quickestEngine } from "@/test/deployment";
import { freePort } from "@/test/free-port";
import { caseIn, connectGateway, filesystemServer, gatewayCommand, type GatewaySetup } from "@/test/mcp-client";
import { scratchFolder } from "@/test/scratch-folder";

const folder = scratchFolder({ held: "one", left: "one" });
const edits = [{ oldText: "one", newText: "one!" }];
const { key: ownerKey, signer } = keyPairFromCode(newInvitationCode());
let start: () => ReturnType<typeof startServe>;
let server: Awaited<ReturnType<typeof startServe>>;
let setup: GatewaySetup;

async function owner() {
  const { token } = await signIn({ client: new Client({ url: server.url }), signer });
  return { client: new Client({ url: server.url, token }), signer };
}

async function approve(id: string) {
  const by = await owner();
  await signCase(by, await by.client.call("getCaseFile", { id }), { type: "approve" });
}

beforeAll(async () => {
  const code = newInvitationCode();
  const { url, dataDir } = await quickestEngine.create({ mayHaveTables: true });
  const flags = ["--port", String(await freePort()), "--data", dataDir];
  start = () => startServe(flags, { COUNTERSIGN_SETUP_CODE: code, ...(url && { DATABASE_URL: url }) });
  server = await start();
  await enrol(new Client({ url: server.url }), { code, name: "Owner", key: ownerKey, label: "test" });
  const { key } = await createAgentKey(await owner(), { role: "filesystem" });
  setup = { url: server.url, key, upstream: [...filesystemServer, folder] };
});

afterAll(() => server.stop());

it("runs nothing while the server is dead, and a call that waited through it runs once approved", async () => {
  const gateway = await connectGateway(setup);
  onTestFinished(() => gateway.client.close());
  const { id, result } = await gateway.hold("edit_file", { path: "held", edits });

  await server.stop("SIGKILL");
  const late = await connectGateway(setup);
  onTestFinished(() => late.client.close());
  expect((await late.client.listTools()).tools.map(({ name }) => name)).toContain("write_file");
  const write = { path: "new", content: "a" };
  expect(await late.call("write_file", write)).toEqual({
    failed: true,
    text: expect.stringMatching(/cannot be reached.*NOT run/),
  });
  expect(existsSync(`${folder}/new`)).toBe(false);

  server = await start();
  await approve(id);
  expect((await result).failed).toBe(false);
  expect(readFileSync(`${folder}/held`, "utf8")).toBe("one!");
  expect((await late.call("write_file", write)).failed).toBe(false);
});

it("ends when its client leaves, and the call that was waiting never runs", async () => {
  // The official client follows a closed pipe with signals. This one only closes the pipe.
  const { command, args, env } = gatewayCommand(setup);
  const gateway = spawn(command, args, { env: env as never, stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void gateway.kill());
  const lines = createInterface(gateway.stdout)[Symbol.asyncIterator]();
  async function exchange(id: number, method: string, params: object) {
    gateway.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return JSON.parse((await lines.next()).value);
  }

  await exchange(1, "initialize", {
    protocolVersion: "2025-03-26",
    capabilities: {},
    clientInfo: { name: "a", version: "1" },
  });
  const call = { name: "edit_file", arguments: { path: "left", edits }, _meta: { progressToken: 1 } };
  const progress = await exchange(2, "tools/call", call);
  gateway.stdin.end();
  expect(await once(gateway, "exit")).toEqual([0, null]);
  await approve(caseIn(progress.params.message));
  expect(readFileSync(`${folder}/left`, "utf8")).toBe("one");
});
