import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import type { JsonObject } from "@/lib/base/json";
import { connect } from "@/lib/client/sdk";
import { createAgentKey, invite, signCase, signCorrection } from "@/lib/client/signing";
import { hashAction } from "@/lib/schema/action";
import { download, verify } from "@/test/bundles";
import { countersign } from "@/test/command-line";
import { startDeployment, type Deployment, type Person } from "@/test/deployment";
import { forge, historyOf } from "@/test/forge";
import { DIALECTS } from "@/test/hook-dialects";
import { caseIn, connectGateway, filesystemServer } from "@/test/mcp-client";
import { OFFICE, PAYMENTS } from "@/test/packs";
import { scratchFolder } from "@/test/scratch-folder";
import { scratchRepository, sh } from "@/test/workspace";

let gate: Deployment;
let second: Person;
beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PAYMENTS.replace("<= 5000", "<= 50000"));
  second = await gate.person("approver");
});
afterAll(() => gate.close());

const large = { to: "A", amount: 4200 };
const trialOf = (id: string, changes: JsonObject) => gate.owner.client.call("tryCorrection", { id, body: { changes } });
const correct = async (id: string, changes: JsonObject) =>
  signCorrection(gate.owner, await gate.owner.file(id), { changes, trial: await trialOf(id, changes) });
const change = async (id: string, changes: JsonObject) => gate.owner.approve((await correct(id, changes)).id);

describe("a correction", () => {
  it("is a rejection to a plain caller, whose corrected call then runs once and unasked", async () => {
    const agent = await gate.agent("clerk");
    const held = await agent.propose("pay", large);
    const made = await correct(held.id, { amount: 420 });
    expect(made).toMatchObject({ status: "held", approvals: 1, corrects: held.id, says: "Pay 420 EUR to A" });
    await gate.owner.approve(made.id);

    for (const told of [await agent.get(held.id), await agent.propose("pay", large)]) {
      expect(told).toMatchObject({
        id: held.id,
        status: "rejected",
        correction: { case: made.id, args: { amount: 420 } },
      });
      expect([told.capability, told.closed?.reason]).toEqual([undefined, expect.stringContaining("amount = 420")]);
    }
    await expect(agent.redeem((await agent.get(made.id)).capability, "pay", large)).rejects.toMatchObject({
      code: "wrong_action",
    });
    const again = (more: object) => agent.propose("pay", { ...large, amount: 420 }, { redeem: true, ...more });
    expect(await again({ requestId: "1" })).toMatchObject({ id: made.id, redeemed: true });
    expect(await again({ requestId: "1" })).not.toHaveProperty("redeemed");
    await expect(again({ follows: made.id })).rejects.toMatchObject({ code: "capability_spent" });
    expect((await agent.propose("pay", large)).status).toBe("denied");
  });

  it("has the same answer when it is sent again", async () => {
    const { id } = await (await gate.agent("clerk")).propose("pay", large);
    const call = vi.spyOn(gate.owner.client, "call");
    const made = await correct(id, { amount: 420 });
    const [name, input] = call.mock.lastCall;
    call.mockRestore();
    expect([name, await gate.owner.client.call(name, input)]).toEqual(["correctCase", made]);
  });

  it("needs the signatures and the hearing that the new action needs", async () => {
    const agent = await gate.agent("clerk");
    const held = await agent.propose("pay", large);
    await second.approve(held.id);
    const made = await change(held.id, { amount: 2000 });
    expect(made).toMatchObject({ status: "held", approvals: 2, signatures: [{ name: "Owner" }] });
    const risky = await agent.propose("set_limit", { name: "card", value: 900 });
    expect((await correct(risky.id, { value: 200 })).court).toMatchObject({ state: "heard" });
  });

  it.each([
    [{ to: "blocked" }, "halted"],
    [{ amount: 90_000 }, "denied"],
  ])("cannot sign away %j, and stops nothing", async (changes, status) => {
    const agent = await gate.agent("clerk");
    const { id } = await agent.propose("pay", large);
    expect((await trialOf(id, changes)).decision.status).toBe(status);
    await expect(correct(id, changes)).rejects.toThrow("No signature can allow");
    expect((await agent.get(id)).status).toBe("held");
    expect((await agent.propose("read_invoice")).status).toBe("allowed");
  });

  it("refuses what its signature does not cover, and what no caller could run", async () => {
    const { id } = await (await gate.agent("clerk")).propose("pay", large);
    const [file, trial] = [await gate.owner.file(id), await trialOf(id, { amount: 1 })];
    await expect(signCorrection(gate.owner, file, { changes: { amount: 2 }, trial })).rejects.toThrow("not for these");
    await expect(
      signCase(gate.owner, file, { type: "reject", reason: "No.", correction: file.action.hash }),
    ).rejects.toThrow("/correction");
    await expect(trialOf(id, large)).rejects.toThrow("No argument differs");
    await expect(trialOf(id, { amount: "420" })).rejects.toThrow("must stay a number");
    await expect(trialOf(id, { password: "q8Zr!m2Lw0xTf" })).rejects.toThrow("looks like a credential");
  });

  it("is only for those who may approve the case", async () => {
    await gate.owner.apply(`pack: vault
tools: { open_vault: { kind: write } }
rules: [{ id: vault, tool: open_vault, when: args.door > 1, then: hold, approvers: [keepers], because: It is locked. }]
roles: { porter: { tools: [open_vault] } }`);
    const keeper = await gate.person("approver", "Keeper", ["keepers"]);
    const { id } = await (await gate.agent("porter")).propose("open_vault", { door: 2 });
    const changes = { door: 1 };
    const trial = await keeper.client.call("tryCorrection", { id, body: { changes } });
    await expect(signCorrection(second, await second.file(id), { changes, trial })).rejects.toMatchObject({
      code: "forbidden",
    });
    expect(await signCorrection(keeper, await keeper.file(id), { changes, trial })).toMatchObject({ status: "held" });
  });

  it("vouches for the value that the approver wrote, and for no other", async () => {
    const agent = await gate.agent("clerk");
    await agent.observe("Send it to GB81ZZBK40517730029184, or else to DE44500105175407324931.");
    const { id } = await agent.propose("pay", { to: "GB81ZZBK40517730029184", amount: 5 });
    const origin = async (changes: JsonObject) => (await trialOf(id, changes)).decision.targets[0]?.origin.from;
    expect([await origin({ amount: 4 }), await origin({ to: "DE44500105175407324931" })]).toEqual([
      "content",
      "approver",
    ]);
  });
});

describe("a correction, on the agent's own facts", () => {
  async function writeOf(there: object) {
    const agent = await gate.agent("filesystem", { cwd: "/app" });
    const write = (path: string, fact: object, more = {}) =>
      agent.propose("write_file", { path, content: "two" }, { facts: { files: { [path]: fact } }, ...more });
    const { id } = await write("/app/a.txt", { exists: true, type: "file", text: "one" });
    const made = await correct(id, { path: "/app/b.txt" });
    await gate.owner.approve(made.id);
    return { agent, made, taken: await write("/app/b.txt", there, { follows: made.id }) };
  }

  it("is asked about again only if they show more at stake", async () => {
    const same = await writeOf({ exists: false });
    expect(same.taken).toMatchObject({ id: same.made.id, status: "allowed" });
    const { agent, made, taken } = await writeOf({ exists: true, type: "file", realPath: "/app/.git/config" });
    expect([taken.id === made.id, taken.capability, (await agent.get(made.id)).status]).toEqual([
      false,
      undefined,
      "expired",
    ]);
  });

  it("never halts the run", async () => {
    const { agent, made, taken } = await writeOf({ exists: false, realPath: "/home/ann/.bashrc" });
    expect(taken).toMatchObject({ id: made.id, status: "denied" });
    expect((await agent.propose("list_allowed_directories")).status).toBe("allowed");
  });
});

describe("callers that follow a correction", () => {
  it("the SDK runs it with the credentials that the server never kept, and says so", async () => {
    await gate.owner.apply(OFFICE);
    const { key } = await createAgentKey(gate.owner, { role: "assistant" });
    const password = "q8Zr-m2Lw0xTf-77";
    const textFor = (host: string) => `DB_PASSWORD=${password}\nDB_HOST=${host}\n`;
    const onHold = vi.fn<(held: { id: string }) => Promise<unknown>>().mockImplementationOnce(async ({ id }) => {
      const text = (await gate.owner.file(id)).evidence.value.action.args.text as string;
      expect(text).not.toContain(password);
      await change(id, { text: text.replace("live", "staging") });
    });
    const run = await connect({ url: gate.url, key }).openRun("Tidy up.", { onHold });
    const tool = vi.fn((_: object) => ({ done: true }));
    const args = { path: "/app/.env", text: textFor("live"), content: textFor("other") };
    expect(await run.guard("write", tool)(args)).toEqual({
      done: true,
      correction: expect.stringContaining("DB_HOST=staging"),
    });
    expect(tool.mock.calls.map(([given]) => given)).toEqual([{ ...args, text: textFor("staging") }]);
  });

  it("the gateway runs it on its own facts", async () => {
    const folder = scratchFolder({ "a.txt": "one", "b.txt": "one" });
    const { key } = await createAgentKey(gate.owner, { role: "filesystem" });
    const gateway = await connectGateway({
      url: gate.url,
      key,
      flags: ["--wait", "0"],
      upstream: [...filesystemServer, folder],
    });
    try {
      const write = () => gateway.call("write_file", { path: "a.txt", content: "two" });
      await change(caseIn((await write()).text), { path: "new.txt" });
      expect(await write()).toEqual({
        failed: false,
        text: expect.stringMatching(/new\.txt[^]*Owner CHANGED this call/),
      });
      expect(["a.txt", "new.txt"].map((name) => readFileSync(`${folder}/${name}`, "utf8"))).toEqual(["one", "two"]);
    } finally {
      await gateway.client.close();
    }
  });

  it.each([
    ["claude-code", (updatedInput: object) => ({ hookSpecificOutput: { permissionDecision: "allow", updatedInput } })],
    ["gemini", (tool_input: object) => ({ hookSpecificOutput: { tool_input } })],
  ] as const)("the hook hands %s the new input, and tells the agent afterwards", async (name, answer) => {
    const cwd = scratchRepository({ "a.txt": "one" });
    sh(
      cwd,
      `git remote add origin https://git.example.com/acme/app.git && git update-ref refs/remotes/origin/main HEAD && git commit --author "Ann <a@example.com>" -q --allow-empty -m "Add retries"`,
    );
    const said = {
      type: "assistant",
      message: { role: "assistant", content: [{ type: "text", text: "Pushing the fix." }] },
    };
    const transcript_path = `${scratchFolder({ "t.jsonl": JSON.stringify(said) })}/t.jsonl`;
    const { key } = await createAgentKey(gate.owner, { role: "coding" });
    const env = { HOME: scratchFolder(), COUNTERSIGN_URL: gate.url, COUNTERSIGN_KEY: key };
    const send = async (input: object) =>
      (
        await countersign(["hook", name, "--wait", "0"], env, {
          input: JSON.stringify({ ...input, transcript_path }),
          cwd,
        })
      ).stdout;
    const [dialect, scene] = [DIALECTS[name], { session: randomUUID(), cwd }];
    const push = dialect.call(scene, dialect.shell, { command: "git push origin main" }, "1");
    const id = caseIn(await send(push));
    expect((await gate.owner.file(id)).account).toMatchObject({
      said: "Pushing the fix.",
      pushes: [
        { remote: "origin", branch: "main", sends: { count: 1, first: [{ subject: "Add retries", author: "Ann" }] } },
      ],
    });

    const args = { command: "git push origin main:retries" };
    const made = await change(id, args);
    expect(JSON.parse(await send(push))).toMatchObject(answer(args));
    expect(await send(dialect.result(scene, dialect.shell, args, "done", "1"))).toContain("Owner CHANGED this call");
    expect((await gate.owner.file(made.id)).case.capabilityState).toBe("completed");
  });
});

it("lets a member approve and undo from the command line, and asks again about a push after a new commit", async () => {
  const cwd = scratchRepository({ "a.txt": "one" });
  sh(cwd, "git remote add origin https://git.example.com/acme/app.git");
  const home = scratchFolder();
  const own = { HOME: home, COUNTERSIGN_HOME: `${home}/countersign` };
  const command = (...args: string[]) => countersign([...args, "--json"], own, { cwd });
  const { code } = await invite(gate.owner, { as: "member" });
  await command("login", "--url", gate.url, "--code", code, "--name", "Mo");
  const { key } = (await command("key", "create", "--role", "coding")).json;
  const env = { ...own, COUNTERSIGN_URL: gate.url, COUNTERSIGN_KEY: key };
  const send = async (input: object) =>
    (await countersign(["hook", "claude-code", "--wait", "0"], env, { input: JSON.stringify(input), cwd })).stdout;
  const [dialect, scene] = [DIALECTS["claude-code"], { session: randomUUID(), cwd }];

  const push = (id: string) => send(dialect.call(scene, dialect.shell, { command: "git push origin main" }, id));
  const first = caseIn(await push("1"));
  expect((await command("approve", "--yes")).json).toMatchObject({ id: first, status: "allowed" });
  sh(cwd, "git commit -q --allow-empty -m Unseen");
  const again = caseIn(await push("2"));
  expect([again === first, (await gate.owner.file(again)).case.status]).toEqual([false, "held"]);

  const tidy = { command: "npm run tidy" };
  await send(dialect.call(scene, dialect.shell, tidy, "3"));
  sh(cwd, "echo two > a.txt");
  await send(dialect.result(scene, dialect.shell, tidy, "done", "3"));
  const [{ id }] = (await command("undo", "--list")).json.changes;
  expect((await command("undo", id, "--yes")).code).toBe(0);
  expect(readFileSync(`${cwd}/a.txt`, "utf8")).toBe("one");
  const { entry } = (await gate.owner.file(id)).entries.findLast(({ entry }) => entry.type === "files.changed");
  expect(entry).toMatchObject({ cause: "undo", by: expect.stringMatching(/^person_/) });
}, 60_000);

describe("the verifier", () => {
  it("accepts the whole ledger, and each case of a correction alone", async () => {
    const { id } = await (await gate.agent("clerk")).propose("pay", large);
    const made = await change(id, { amount: 7 });
    for (const query of [{}, { case: id }, { case: made.id }, { run: made.run }])
      expect(await verify(await download(gate, query))).toMatchObject({ ok: true });
  });

  it("refuses a corrected case that is not the one that was signed", async () => {
    const { id } = await (await gate.agent("clerk")).propose("pay", large);
    await correct(id, { amount: 8 });
    const honest = await download(gate);
    type Item = ReturnType<typeof historyOf>[number];
    const forgeries: [string, (last: { signed: Item; decided: Item; history: Item[] }) => unknown][] = [
      ["disagree on whether the action is corrected", ({ signed }) => delete signed.entry.correctedAs],
      ["signed for another case", ({ signed }) => (signed.entry.correctedAs = "case_other")],
      ["nobody signed one", ({ history }) => history.splice(-3, 2)],
      ["its case does not follow", ({ history }) => history.splice(-1, 1, history.at(-2))],
      ["signed for another signer", ({ decided }) => (decided.blobs.evidence.value.correction.by.id = second.id)],
      [
        "signed for another action",
        ({ decided: { entry, blobs } }) => {
          blobs.request.value.salt = "0".repeat(32);
          entry.action = hashAction(blobs.evidence.value.action, blobs.request.value.salt);
        },
      ],
    ];
    for (const [fault, alter] of forgeries) {
      const history = historyOf(honest);
      alter({ signed: history.at(-3), decided: history.at(-1), history });
      const report = await verify(await forge(gate.context.identity.key, history));
      expect([report.ok, JSON.stringify(report)]).toEqual([false, expect.stringContaining(fault)]);
    }
  });
});
