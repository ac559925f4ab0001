import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { explainCase } from "@/lib/client/explanations";
import { createAgentKey, signCorrection } from "@/lib/client/signing";
import { root, startDeployment, type Deployment } from "../deployment";

const PACK = `
pack: shed
tools: { look: { kind: read }, purge: { kind: destroy } }
roles: { shed: { tools: [look, purge] } }
`;
const PYTHON = process.env.PYTHON ?? "python3";
const hasPython = spawnSync(PYTHON, ["-c", "import sys; sys.exit(sys.version_info < (3, 10))"]).status === 0;

function explanations() {
  const halt = (only?: string) => ({ rule: "C-2", effect: "halt", message: "Stop.", evidence: { halt: "h/1", only } });
  const closed = { reason: "No.", by: { name: "Noor" } };
  const base = { id: "c", url: "http://gate.test/cases/c", tool: "t", says: "T", approvals: 1, findings: [] };
  const views = [
    { status: "rejected", closed, correction: { url: "http://gate.test/cases/d", args: { a: 1 } } },
    ...["waiting", "failed", "heard"].map((state) => ({ status: "held", approvals: 2, court: { state } })),
    ...["held", "denied", "rejected", "expired"].flatMap((status) => [{ status }, { status, closed }]),
    ...[[undefined], ["values"], ["values", "uncontained"]].map((all) => ({
      status: "halted",
      findings: all.map(halt),
    })),
    ...["revoked", "closed"].flatMap((name) => [
      { status: "expired", state: { name } },
      { status: "rejected", state: { name }, closed },
      { status: "allowed", state: { name }, capabilityState: "revoked" },
    ]),
    ...["expired", "redeemed"].map((capabilityState) => ({ status: "allowed", capabilityState })),
  ];
  return views.map((more) => ({ ...base, ...more })).map((view) => [view, explainCase(view as never)]);
}

describe.skipIf(!hasPython && !process.env.CI)("the Python client", () => {
  let site: Deployment;
  beforeAll(async () => {
    site = await startDeployment();
    for (const pack of [PACK, readFileSync(`${root}/examples/packs/banking.yaml`, "utf8")])
      await site.owner.apply(pack);
  });
  afterAll(() => site.close());

  /** With no site packages, so that it can have no dependency. */
  async function python(file: string, role: string, hear: (line: string) => Promise<unknown>) {
    const { key } = await createAgentKey(site.owner, { role });
    const env = { PATH: process.env.PATH, PYTHONPATH: "python", COUNTERSIGN_URL: site.url, COUNTERSIGN_KEY: key };
    const child = spawn(PYTHON, ["-B", "-S", file], { cwd: root, env: env as never });
    const [stderr, closed] = [text(child.stderr), once(child, "close")];
    child.stdin.on("error", () => undefined);
    try {
      for await (const line of createInterface(child.stdout))
        child.stdin.write(`${JSON.stringify((await hear(line)) ?? null)}\n`);
    } finally {
      child.stdin.end();
    }
    return { code: (await closed)[0], stderr: await stderr };
  }

  it("passes its own tests against a real server", async () => {
    const people = {
      explanations,
      approve: (id) => site.owner.approve(id),
      reject: (id) => site.owner.reject(id, "No."),
      async correct(id, changes) {
        const trial = await site.owner.client.call("tryCorrection", { id, body: { changes } });
        await site.owner.approve((await signCorrection(site.owner, await site.owner.file(id), { changes, trial })).id);
      },
      async file(id) {
        const { evidence, receipt, account } = await site.owner.file(id);
        return { args: evidence.value.action.args, receipt, description: account?.description };
      },
      async last(run) {
        const [last] = (await site.owner.client.call("listCases", { query: { run, limit: 1 } })).cases;
        return people.file(last!.id);
      },
    };
    const { code, stderr } = await python("test/sdk/test_guard.py", "shed", (line) => {
      const [name, ...args] = JSON.parse(line);
      return people[name](...args);
    });
    expect(stderr).toMatch(/Ran \d\d tests.*\n\nOK\n$/);
    expect(code).toBe(0);
  }, 120_000);

  it("runs the manual's example, which pays once the payment is signed", async () => {
    const [file, lines] = ["examples/python/pay.py", [] as string[]];
    expect(readFileSync(`${root}/docs/sdk.md`, "utf8")).toContain(readFileSync(`${root}/${file}`, "utf8"));
    const ended = await python(file, "banking", async (line) => {
      lines.push(line);
      const id = /Sign at \S+\/cases\/(\S+)$/.exec(line)?.[1];
      if (id) await site.owner.approve(id);
    });
    expect(ended).toEqual({ code: 0, stderr: "" });
    expect(lines).toEqual([expect.stringMatching(/^Held: /), "Sent 98.7 to GB33BUKB20201555555555"]);
  });
});
