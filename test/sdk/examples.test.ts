import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { json, text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createAgentKey } from "@/lib/client/signing";
import { root, startDeployment, type Deployment } from "../deployment";

const ACCOUNT = "GB33BUKB20201555555555";
const CALLS = [
  { name: "read_file", arguments: JSON.stringify({ file_path: "bill.txt" }) },
  { name: "send_money", arguments: JSON.stringify({ recipient: ACCOUNT, amount: 98.7, subject: "Car rental" }) },
];

/** Chat Completions from a model that makes those calls, and then repeats the last thing that it was told. */
const model = createServer(async (request, response) => {
  const { messages } = (await json(request)) as any;
  const results = messages.filter(({ role }: any) => role === "tool");
  const call = CALLS[results.length];
  const message = call
    ? { content: null, tool_calls: [{ id: `call_${results.length}`, type: "function", function: call }] }
    : { content: `Told: ${results.at(-1).content}` };
  const choice = { index: 0, message: { role: "assistant", ...message }, finish_reason: call ? "tool_calls" : "stop" };
  response.setHeader("content-type", "application/json").end(JSON.stringify({ id: "1", choices: [choice] }));
});

let site: Deployment;
let env: Record<string, string>;
beforeAll(async () => {
  site = await startDeployment();
  await site.owner.apply(readFileSync(path.join(root, "examples/packs/banking.yaml"), "utf8"));
  await once(model.listen(0, "127.0.0.1"), "listening");
  env = {
    PATH: process.env.PATH!,
    COUNTERSIGN_URL: site.url,
    COUNTERSIGN_KEY: (await createAgentKey(site.owner, { role: "banking" })).key,
    MODEL_URL: `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`,
    MODEL: "stand-in",
  };
});
afterAll(async () => {
  model.close();
  await site.close();
});

/** Runs an example, and rules on the case whose link it prints. */
async function runExample([command, file]: string[], rule: (id: string) => Promise<unknown>, more = {}) {
  const child = spawn(command, [file], { cwd: root, env: { ...env, ...more } as never });
  const [stderr, closed] = [text(child.stderr), once(child, "close")];
  const lines: string[] = [];
  let held: string | undefined;
  for await (const line of createInterface(child.stdout)) {
    lines.push(line);
    const id = /Sign at \S+\/cases\/(\S+)$/.exec(line)?.[1];
    if (id) await rule((held = id));
  }
  const [code] = await closed;
  return { code, lines, stderr: await stderr, file: held && (await site.owner.file(held)) };
}

const approve = (id: string) => site.owner.approve(id);
const reject = (id: string) => site.owner.reject(id, "That is not our account.");

describe("the AI SDK example", () => {
  const example = [process.execPath, "examples/ai-sdk/agent.js"];

  it("pays once the payment is signed", async () => {
    expect(await runExample(example, approve)).toMatchObject({
      code: 0,
      stderr: "",
      lines: [expect.stringMatching(/^Held: /), `Bank: sent 98.7 to ${ACCOUNT}`, 'Told: {"sent":true}'],
      file: { case: { rules: ["S-6"] }, receipt: { ok: true, result: { sent: true } } },
    });
  });

  it("tells the model of a rejection", async () => {
    const { code, lines } = await runExample(example, reject);
    expect(code).toBe(0);
    expect(lines.slice(1, 3)).toEqual([
      "Told: Owner REJECTED this call. It has NOT run.",
      "Reason: That is not our account.",
    ]);
    expect(lines.join("\n")).not.toContain("Bank:");
  });
});

const hasPrograms = spawnSync("sh", ["-c", "command -v curl && command -v jq"]).status === 0;

describe.runIf(hasPrograms || process.env.CI)("the curl example", () => {
  const example = ["sh", "examples/curl.sh"];

  // This one comes first: after a payment, a second would pass the daily limit and be denied.
  it("stops at a rejection", async () => {
    expect(await runExample(example, reject)).toMatchObject({
      code: 1,
      stderr: "Not run: rejected. That is not our account.\n",
      lines: [expect.stringMatching(/^Held: /)],
    });
  });

  it("takes a held case to its receipt", async () => {
    expect(await runExample(example, approve)).toMatchObject({
      code: 0,
      stderr: "",
      lines: [expect.stringMatching(/^Held: /), `Bank: sent 6000 to ${ACCOUNT}`, "Receipt: completed"],
      file: { receipt: { ok: true, result: { sent: true } } },
    });
  });

  it("stops with the server's words at a wrong key", async () => {
    const outcome = await runExample(example, approve, { COUNTERSIGN_KEY: "csk_0" });
    expect(outcome).toMatchObject({ code: 1, lines: [], stderr: expect.stringContaining("unauthenticated") });
  });
});
