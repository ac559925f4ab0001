import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { createAgentKey, move, signCase, type Act } from "@/lib/client/signing";
import { DEFAULT_HOLD_MS, MAX_BODY_BYTES } from "@/lib/base/limits";
import { startDeployment, type Deployment, type Person } from "@/test/deployment";
import {
  caseIn,
  connectGateway,
  filesystemServer,
  gatewayCommand,
  sampleServer,
  type GatewaySetup,
} from "@/test/mcp-client";
import { scratchFolder } from "@/test/scratch-folder";

let deployment: Deployment;
let owner: Person;
let setup: GatewaySetup;
let gateway: Awaited<ReturnType<typeof connectGateway>>;
const [folder, secondFolder, outside] = [scratchFolder(), scratchFolder(), scratchFolder({ secret: "outside" })];

beforeAll(async () => {
  deployment = await startDeployment();
  owner = deployment.owner;
  const { key } = await createAgentKey(owner, { role: "filesystem" });
  setup = { url: deployment.url, key, upstream: [...filesystemServer, folder, secondFolder] };
  gateway = await connectGateway(setup, { pin: "2026-07-28" });
});

afterAll(async () => {
  await gateway.client.close();
  await deployment.close();
});

const read = (path: string) => readFileSync(path, "utf8");
const fileOf = (id: string) => owner.client.call("getCaseFile", { id });
const rule = async (id: string, act: Act = { type: "approve" }) => signCase(owner, await fileOf(id), act);
const lastCase = async () => (await owner.client.call("listCases", { query: { limit: 1 } })).cases[0]!;

async function another(changes: Partial<GatewaySetup>) {
  const connected = await connectGateway({ ...setup, ...changes });
  onTestFinished(() => connected.client.close());
  return connected;
}

/** An edit of an existing file that leaves a mark each time it runs. */
function existing(name: string) {
  const path = `${folder}/${name}`;
  writeFileSync(path, "one");
  return { path, edits: [{ oldText: "one", newText: "one!" }] };
}

describe("ordinary work", () => {
  it("passes a read through, and records its receipt", async () => {
    const { path } = existing("read");
    expect(await gateway.call("read_text_file", { path: "read" })).toEqual({ failed: false, text: "one" });
    const file = await fileOf((await lastCase()).id);
    expect(file.evidence.value.action.args).toEqual({ path });
    expect(file).toMatchObject({ case: { capabilityState: "completed" }, receipt: { ok: true, result: "one" } });
  });

  it("records a tool's failure as one", async () => {
    expect(await gateway.call("read_text_file", { path: "missing" })).toEqual({
      failed: true,
      text: expect.stringContaining("ENOENT"),
    });
    expect(await lastCase()).toMatchObject({ status: "allowed", capabilityState: "failed" });
  });

  it("makes new files in every folder that the upstream was given", async () => {
    expect((await gateway.call("write_file", { path: `${secondFolder}/new`, content: "a" })).failed).toBe(false);
    expect(read(`${secondFolder}/new`)).toBe("a");
  });

  it("answers each of several identical reads", async () => {
    const { path } = existing("popular");
    const results = await Promise.all([1, 2, 3, 4].map(() => gateway.call("read_text_file", { path })));
    expect(results).toEqual(Array(4).fill({ failed: false, text: "one" }));
  });

  it("gives the client all of a result that is too large for a receipt", async () => {
    const content = "a line of text\n".repeat(MAX_BODY_BYTES / 15);
    writeFileSync(`${folder}/large`, content);
    expect((await gateway.call("read_text_file", { path: "large" })).text.length).toBe(content.length);
    expect((await lastCase()).capabilityState).toBe("completed");
  });

  it("refuses a call that is too large to judge, and hangs up on one too large to read", async () => {
    const write = (bytes: number) => ({ path: "vast", content: "a".repeat(bytes) });
    const { call } = await another({});
    expect((await call("write_file", write(MAX_BODY_BYTES))).text).toMatch(/NOT run.*at most/s);
    await expect(call("write_file", write(11 * 2 ** 20))).rejects.toThrow(/closed|EPIPE/i);
    expect(existsSync(`${folder}/vast`)).toBe(false);
  });

  it("serves an older client only its role's tools, and records a call to any other", async () => {
    const { key } = await createAgentKey(owner, { role: "filesystem-reader" });
    const client = new OlderClient({ name: "older", version: "1" });
    await client.connect(new OlderTransport(gatewayCommand({ ...setup, key })));
    onTestFinished(() => client.close());

    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect(names).toContain("read_text_file");
    expect(names).not.toContain("write_file");
    const { path } = existing("older");
    expect((await client.callTool({ name: "read_text_file", arguments: { path } })).content).toEqual([
      { type: "text", text: "one" },
    ]);
    const denied = await client.callTool({ name: "write_file", arguments: { path: "unwritten", content: "a" } });
    expect(denied).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(/DENIED.*C-3/s) }] });
    expect(existsSync(`${folder}/unwritten`)).toBe(false);
    expect(await lastCase()).toMatchObject({ tool: "write_file", status: "denied" });
  });
});

describe("a held call", () => {
  it("reports progress, blocks no other call, and runs once approved", async () => {
    const edit = existing("held");
    const { id, result, progress } = await gateway.hold("edit_file", edit);
    expect((await gateway.call("write_file", { path: "meanwhile", content: "a" })).failed).toBe(false);
    await vi.waitUntil(() => progress.length > 1, { timeout: 30_000 });
    expect(progress[1]).toBeGreaterThan(progress[0]!);
    expect(read(edit.path)).toBe("one");
    await rule(id);
    expect((await result).failed).toBe(false);
    expect(read(edit.path)).toBe("one!");
  });

  it("changes nothing when rejected, and the agent is told why", async () => {
    const edit = existing("rejected");
    const { id, result } = await gateway.hold("edit_file", edit);
    await rule(id, { type: "reject", reason: "That file is frozen." });
    expect(await result).toEqual({ failed: true, text: expect.stringMatching(/REJECTED.*That file is frozen/s) });
    expect((await gateway.call("edit_file", edit)).text).toContain("NOT run");
    expect(read(edit.path)).toBe("one");
  });

  it("says that it is held and where, and a retry from a new process joins the same case", async () => {
    const edit = existing("retried");
    const impatient = await another({ flags: ["--wait", "0.2"] });
    const { failed, text } = await impatient.call("edit_file", edit);
    await impatient.client.close();
    const id = caseIn(text);
    expect(failed).toBe(true);
    expect(text).toMatch(/HELD.*NOT run.*did not make.*identical arguments/s);
    expect(text).toContain((await fileOf(id)).case.url);

    await rule(id);
    expect(read(edit.path)).toBe("one");
    expect((await gateway.call("edit_file", edit)).failed).toBe(false);
    expect(read(edit.path)).toBe("one!");
    expect(await lastCase()).toMatchObject({ id, capabilityState: "completed" });
  });

  it("runs once for two identical calls, and both get the result", async () => {
    const edit = existing("twice");
    const [first, second] = await Promise.all([gateway.hold("edit_file", edit), gateway.hold("edit_file", edit)]);
    expect(second.id).toBe(first.id);
    await rule(first.id);
    expect((await first.result).failed).toBe(false);
    expect(await second.result).toEqual(await first.result);
    expect(read(edit.path)).toBe("one!");
  });

  it("does not run on a file that changed after it was shown", async () => {
    const edit = existing("changed");
    const { id, result } = await gateway.hold("edit_file", edit);
    writeFileSync(edit.path, "one more");
    await rule(id);
    expect(await result).toEqual({ failed: true, text: expect.stringMatching(/no longer holds.*NOT run.*changed/s) });
    expect(read(edit.path)).toBe("one more");
  });

  it("never runs once cancelled", async () => {
    const edit = existing("cancelled");
    const cancel = new AbortController();
    const { id, result } = await gateway.hold("edit_file", edit, cancel.signal);
    cancel.abort();
    await expect(result).rejects.toThrow();
    await gateway.client.listTools();
    await rule(id);
    // Changes take turns, so a call that still waited would have run before these end.
    for (const path of ["after", "after that"]) await gateway.call("write_file", { path, content: "a" });
    expect(read(edit.path)).toBe("one");
    expect((await fileOf(id)).case).toMatchObject({ status: "allowed", capabilityState: null });
  });

  it("expires, which is not a rejection", async () => {
    const edit = existing("expired");
    const { result } = await gateway.hold("edit_file", edit);
    deployment.advance(DEFAULT_HOLD_MS + 1);
    expect(await result).toEqual({ failed: true, text: expect.stringMatching(/EXPIRED. Nobody rejected it/) });
    expect(read(edit.path)).toBe("one");
  });

  it("is stopped by a halt", async () => {
    const edit = existing("halted");
    const { result } = await gateway.hold("edit_file", edit);
    const scope = { kind: "tool", name: "edit_file" } as const;
    const halt = await owner.client.call("halt", { body: { scope, reason: "An incident is open." } });
    const told = { failed: true, text: expect.stringMatching(/HALTED.*An incident is open/s) };
    expect(await result).toEqual(told);
    expect(await gateway.call("edit_file", edit)).toEqual(told);
    await move(owner, { type: "retract", halt: halt.id, reason: "It is over." });
    expect(read(edit.path)).toBe("one");
  });
});

describe("the file that is judged", () => {
  it("is the one behind a link, even where the upstream would go there", async () => {
    symlinkSync(outside, `${folder}/linked`);
    symlinkSync(`${outside}/planted`, `${folder}/dangling`);
    const wide = await another({
      upstream: [...filesystemServer, folder, outside],
      flags: ["--workspace", folder, "--wait", "0"],
    });
    for (const path of ["linked/secret", "linked/new", "dangling", `../${outside.split("/").at(-1)}/new`]) {
      expect((await wide.call("write_file", { path, content: "escaped" })).text).toMatch(/DENIED.*S-2/s);
    }
    expect((await wide.call("read_text_file", { path: "linked/secret" })).text).toContain("HELD");
    expect(readdirSync(outside)).toEqual(["secret"]);
    expect(read(`${outside}/secret`)).toBe("outside");
  });

  it("is the existing one, under another Unicode spelling of its name", async () => {
    const { path } = existing("cafe\u0301");
    const { id, result } = await gateway.hold("write_file", { path: "caf\u00e9", content: "two" });
    expect((await fileOf(id)).decision.value.diff.files).toMatchObject([{ path, before: "one", after: "two" }]);
    await rule(id);
    await result;
    expect(read(path)).toBe("two");
  });

  it("is new to only one of two parallel writes", async () => {
    await Promise.all(["a", "b"].map((content) => gateway.call("write_file", { path: "contested", content })));
    const { cases } = await owner.client.call("listCases", { query: { limit: 2 } });
    const files = await Promise.all(cases.map(({ id }) => fileOf(id)));
    expect(files.map(({ decision }) => decision.value.diff.files[0]?.existed).sort()).toEqual([false, true]);
  });

  it("must be certain, or nothing runs", async () => {
    symlinkSync("loop", `${folder}/loop`);
    const before = readdirSync(folder);
    for (const path of ["loop", '"quoted"', "spaced "]) {
      expect((await gateway.call("write_file", { path, content: "a" })).text).toContain("NOT run");
    }
    expect(readdirSync(folder)).toEqual(before);
  });
});

describe("any upstream", () => {
  const pack = (tools: string) =>
    `pack: sample\ntools:\n  environment: { kind: read }\n  crash: { kind: write }\nroles:\n  sample: { tools: [${tools}] }\n`;
  let key: string;

  beforeAll(async () => {
    await owner.apply(pack("environment"));
    ({ key } = await createAgentKey(owner, { role: "sample" }));
  });

  it("gets the environment without Countersign's part, grants no resource, and may speak only the newest protocol", async () => {
    const env = { COUNTERSIGN_PASSPHRASE: "a", SAMPLE_SETTING: "b" };
    const { client, call } = await another({ key, env, upstream: [...sampleServer, "--newest-only"] });
    const { text } = await call("environment");
    expect(text).toContain("SAMPLE_SETTING");
    expect(text).not.toContain("COUNTERSIGN");
    await expect(client.readResource({ uri: "notes://all" })).rejects.toThrow(/DENIED/);
  });

  it("follows an amendment, leaves a crash without a receipt, and starts the upstream again", async () => {
    const { client, call } = await another({ key, upstream: sampleServer });
    expect((await client.listTools()).tools).toMatchObject([{ name: "environment" }]);
    await owner.apply(pack("environment, crash"));
    expect((await client.listTools()).tools).toHaveLength(2);

    expect(await call("crash")).toEqual({ failed: true, text: expect.stringContaining("UNKNOWN") });
    expect(await fileOf((await lastCase()).id)).toMatchObject({ case: { capabilityState: "unknown" }, receipt: null });
    expect((await call("environment")).failed).toBe(false);
  });
});

it("says on standard error which argument a pack names and the tool does not take", async () => {
  await owner.apply(
    "pack: slip\ntools: { move_file: { kind: write, targets: [sorce] } }\nroles: { slip: { tools: [move_file] } }",
  );
  const { key } = await createAgentKey(owner, { role: "slip" });
  const transport = new OlderTransport({ ...gatewayCommand({ ...setup, key }), stderr: "pipe" });
  const said = text(transport.stderr as Readable);
  const client = new OlderClient({ name: "test", version: "1" });
  await client.connect(transport);
  await client.listTools().finally(() => client.close());
  expect(await said).toContain('"sorce" that move_file does not take. Did you mean "source"?');
});
