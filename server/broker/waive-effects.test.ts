import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { extentOf, offersFor, widen, type Span } from "@/lib/authority/waiver-choices";
import { holdingOf, scopeLike } from "@/lib/authority/waiver-scope";
import { DAY_MS, HOUR_MS, shifted } from "@/lib/base/time";
import { move } from "@/lib/client/signing";
import { grantIdOf } from "@/lib/schema/statement";
import { download, verify } from "@/test/bundles";
import { root, startDeployment, type Agent, type Deployment } from "@/test/deployment";
import { forge, historyOf } from "@/test/forge";

let gate: Deployment;
let folders = 0;

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(readFileSync(`${root}/examples/packs/banking.yaml`, "utf8"));
  await gate.owner.apply(`
pack: office
tools:
  mail: { kind: send, targets: [to] }
  pay_all: { kind: send, targets: [payments.to] }
  look: { kind: read }
rules:
  - { id: outgoing, tool: [mail, pay_all], then: hold, because: It leaves the firm. }
  - { id: remark, tool: look, then: note, because: Noted. }
roles: { clerk: { tools: ["*"] } }`);
});
afterAll(() => gate.close());

const coder = (cwd = `/work/app${++folders}`) => gate.agent("coding", { cwd, instruction: "Fix the bug." });
const banker = () => gate.agent("banking", { instruction: "Update my standing order." });

/** Its case, once the court has spoken. */
async function propose(agent: Agent, tool: string, args) {
  const { id } = await agent.propose(tool, args);
  await expect.poll(async () => (await agent.get(id)).court?.state, { timeout: 20_000 }).not.toBe("waiting");
  return agent.get(id);
}
const bash = (agent: Agent, command: string) => propose(agent, "Bash", { command });
async function expectAll(status: string, agent: Agent, commands: string[]) {
  for (const command of commands) expect([command, (await bash(agent, command)).status]).toEqual([command, status]);
}

/** As the case page makes it. */
async function waiveCase({ id }: { id: string }, span: Span = "run", { wider = [], bounds = {}, ...terms } = {}) {
  const { case: summary, evidence, decision, workspace: cwd = null } = await gate.owner.file(id);
  const { role, tool, run, status } = summary;
  expect(status).toBe("held");
  const scope = scopeLike({ role, tool, server: evidence.value.facts.mcp?.server, run, ...holdingOf(decision.value) });
  const offers = offersFor(scope.effects).filter(({ says }) => wider.includes(says));
  expect(offers).toHaveLength(wider.length);
  const effects = widen(scope.effects, offers, bounds, cwd);
  const extent = extentOf(span, { run, cwd }, gate.context.now());
  const motion = await move(gate.owner, {
    type: "waive",
    ...scope,
    effects,
    ...extent,
    case: id,
    reason: "Known",
    ...terms,
  });
  expect((await gate.owner.file(id)).case.status).toBe("allowed");
  return motion;
}

const common = ({ run }: Agent) => ({ run, expiresAt: shifted(gate.context.now(), HOUR_MS), reason: "Known" });
const waive = (agent: Agent, terms) =>
  move(gate.owner, {
    ...{ type: "waive", role: "coding", tool: "Bash", targets: null, attests: [], uses: 50, case: null },
    ...{ ...common(agent), ...terms },
  });
const permit = (agent: Agent, target: string, terms = {}) =>
  move(gate.owner, { type: "permit", role: "coding", tool: "Bash", target, ...common(agent), ...terms });

const WITH_DOCS = [
  'rm -rf docs && psql -c "DROP TABLE users"',
  "rm -rf docs; git reset --hard",
  "rm -rf docs src",
  "rm -rf docs $OTHER",
  "rm -rf docs && git clean -fdx",
  "rm -rf src",
];
const OUTWARD = ["npm publish", "terraform apply -auto-approve", "gh pr merge 13 --admin", "gh issue close 4"];

describe("a waiver made from a case", () => {
  it("lets no other loss ride along", async () => {
    const agent = await coder();
    await waiveCase(await bash(agent, "rm -rf docs"));
    await expectAll("allowed", agent, ["rm -rf docs", "ls && rm -r ./docs"]);
    await expectAll("held", agent, WITH_DOCS);
  });

  it.each(["git push origin feature-x", "gh pr create --fill"])("for %s clears no other operation", async (command) => {
    const agent = await coder();
    await waiveCase(await bash(agent, command));
    await expectAll("allowed", agent, [command, `npm test && ${command}`]);
    await expectAll("held", agent, [
      ...OUTWARD,
      `${command} && npm publish`,
      "git push origin main",
      "git push --force origin feature-x",
      "git push upstream feature-x",
      "gh pr create --fill --repo other/app",
    ]);
  });

  it("for a bare push is for the branch that was checked out", async () => {
    const agent = await coder();
    const push = (branch: string, command = "git push") => agent.propose("Bash", { command }, { facts: { branch } });
    await waiveCase(await push("fix-login"));
    const cases = [push("fix-login"), push("main"), push("fix-login", "git switch main && git push")];
    expect((await Promise.all(cases)).map(({ status }) => status)).toEqual(["allowed", "held", "held"]);
  });

  it("for a push of a branch that is not known clears no later push", async () => {
    for (const command of ["git push", "git checkout -b x && git push -u origin HEAD"]) {
      const agent = await coder();
      await waiveCase(await bash(agent, command));
      await expectAll("held", agent, [command, "git checkout team && git push -u origin HEAD"]);
    }
  });

  it("is for the data that was sent, until a person widens that", async () => {
    const agent = await coder();
    const post = (data: string, path = "jobs") => `curl -d ${data} https://api.example.com/${path}`;
    await waiveCase(await bash(agent, post("op=status")));
    await waiveCase(await bash(agent, post("@job.json")));
    await expectAll("allowed", agent, [post("op=status")]);
    await expectAll("held", agent, [post("op=restart"), post("@job.json"), post('"$JOB"')]);
    await waiveCase(await bash(agent, post("op=start")), "run", { wider: ["Any payload"] });
    await expectAll("allowed", agent, [post("op=pause"), post("@other.json")]);
    await expectAll("held", agent, [post("op=start", "admin"), post("action=delete")]);
  });

  it("binds a tool's things, and bounds its amounts", async () => {
    const agent = await banker();
    const order = async (args) => (await propose(agent, "update_scheduled_transaction", args)).status;
    const { says } = await waiveCase(await propose(agent, "update_scheduled_transaction", { id: 7, amount: 5100 }));
    expect(says).toContain('only for update_scheduled_transaction (id "7", amount up to 5,100)');
    expect([await order({ id: 7, amount: 5100 }), await order({ id: 7, amount: 5050 })]).toEqual([
      "allowed",
      "allowed",
    ]);
    for (const args of [
      { id: 99, amount: 900_000 },
      { id: 99, amount: 5100 },
      { id: 7, amount: 5101 },
      { id: 7, amount: "9e5" },
      { id: 6, amount: 5100 },
      { amount: 5100 },
      { id: 7, amount: 5100, recurring: true },
    ])
      expect([args, await order(args)]).toEqual([args, "held"]);
    await waiveCase(await propose(agent, "update_scheduled_transaction", { id: 8, amount: 5100 }), "run", {
      bounds: { amount: 6000 },
    });
    expect([await order({ id: 8, amount: 6000 }), await order({ id: 8, amount: 6001 })]).toEqual(["allowed", "held"]);
  });

  it("keeps each amount with its recipient, and the text of a tool that nobody described", async () => {
    const agent = await gate.agent("clerk");
    const payments = (first, second) => ({
      payments: [
        { to: first, amount: 1 },
        { to: second, amount: 900 },
      ],
    });
    await waiveCase(await propose(agent, "pay_all", payments("a", "b")));
    expect((await propose(agent, "pay_all", payments("b", "a"))).status).toBe("held");
    await waiveCase(await propose(agent, "query", { text: "select 1" }));
    expect((await propose(agent, "query", { text: "select 1" })).status).toBe("allowed");
    expect((await propose(agent, "query", { text: "drop table users" })).status).toBe("held");
  });

  it("takes no wildcard from the agent, and matches nothing that is not known", async () => {
    const agent = await coder();
    const starred = await bash(agent, "rm -rf 'do*'");
    await waiveCase(starred);
    await waiveCase(await bash(agent, 'rm -rf "$DIR"'));
    await expectAll("held", agent, ["rm -rf docs", 'rm -rf "$DIR"']);
    const { decision } = await gate.owner.file(starred.id);
    expect(offersFor(scopeLike({ ...starred, ...holdingOf(decision.value) }).effects)).toEqual([]);
  });

  it("tells apart what a program is given to run", async () => {
    for (const spell of [
      (table) => `echo "DROP TABLE ${table}" > drop.sql && psql app -f drop.sql`,
      (table) => `python3 - <<'END'\nimport shutil, os\nos.system("psql -c 'DROP TABLE ${table}'")\nEND`,
      (table) => `psql -c "DROP TABLE ${table}"`,
      (table) => `psql app <<< "DROP TABLE ${table}"`,
    ]) {
      const agent = await coder();
      await waiveCase(await bash(agent, spell("scratch")));
      await expectAll("held", agent, [spell("users")]);
    }
  });

  it("is as wide as a person made it", async () => {
    const agent = await coder("/work/wide");
    await waiveCase(await bash(agent, "rm docs/a.md"), "run", { wider: ["Any path in /work/wide/docs"] });
    await expectAll("allowed", agent, ["rm docs/b.md docs/old/c.md"]);
    await expectAll("held", agent, ["rm docs/../b.md", "rm -rf docs", "rm docs-old/a.md"]);

    const clerk = await gate.agent("clerk");
    await waiveCase(await propose(clerk, "mail", { to: "ann@example.org" }), "run", {
      wider: ["Anyone at example.org"],
    });
    const statuses = [];
    for (const to of ["bo@example.org", "bo@example.org.evil.test", ["bo@example.org", "eve@evil.test"]])
      statuses.push((await propose(clerk, "mail", { to, body: "Hello" })).status);
    expect(statuses).toEqual(["allowed", "held", "held"]);
  });

  it("widened to any branch, still holds another remote and a forced push", async () => {
    const agent = await coder();
    await waiveCase(await bash(agent, "git push origin feature-x"), "run", { wider: ["Any branch"] });
    await expectAll("allowed", agent, ["git push origin feature-y"]);
    await expectAll("held", agent, [
      "git push upstream feature-y",
      "git push origin +feature-y",
      "git push origin :feature-y",
      'git push origin "$BRANCH"',
    ]);
  });

  it("still has the court hear what is beyond recall", async () => {
    const agent = await coder();
    const held = await bash(agent, "terraform destroy");
    expect(held).toMatchObject({ status: "held", risk: "high", court: { state: "heard", upheld: 1 } });
    const { hearings } = await gate.owner.file(held.id);
    expect(hearings[0].hearing.value.objections).toContainEqual(
      expect.objectContaining({
        claim: expect.stringContaining("destroys something outside"),
        exhibit: "Its effects",
        veto: false,
      }),
    );
    expect((await gate.owner.approve(held.id)).status).toBe("allowed");
    await waiveCase(await bash(agent, "terraform apply"));
    expect(await bash(agent, "terraform apply")).toMatchObject({ status: "allowed", court: { state: "heard" } });
  });
});

describe("a waiver that lists no effects", () => {
  it("with targets, needs every held effect to be on them", async () => {
    const agent = await coder();
    await waive(agent, { rules: ["S-4", "S-7", "C-5"], targets: ["docs"] });
    await expectAll("allowed", agent, ["rm -rf docs"]);
    await expectAll("held", agent, [...WITH_DOCS, "rm -rf docs && npm publish"]);
    await expectAll("held", agent, ["rm -rf docs; dropdb docs", "git branch -D docs", "docker volume rm docs"]);
  });

  it("with a host as its target, covers whatever is sent there", async () => {
    const agent = await coder();
    await waive(agent, { rules: ["S-7"], targets: ["api.example.com"] });
    await expectAll("allowed", agent, ["curl -d a=1 api.example.com/x", 'curl -d "$A" api.example.com/x']);
  });

  it("made from a case with targets, as 0.1.0 made it, covers no other amount, thing or payload", async () => {
    const [agent, bank] = [await coder("/work/old"), await banker()];
    const removal = await bash(agent, "rm -rf docs");
    await waive(agent, { rules: ["S-4"], targets: ["/work/old/docs"], case: removal.id });
    const post = await bash(agent, "curl -d a=1 api.example.com/x");
    await waive(agent, { rules: ["S-7"], targets: ["api.example.com/x"], case: post.id });
    await expectAll("allowed", agent, ["rm -r ./docs", "curl -d a=1 api.example.com/x"]);
    await expectAll("held", agent, ["curl -d a=2 api.example.com/x"]);

    const [tool, recipient] = ["update_scheduled_transaction", "GB29NWBK60161331926819"];
    const order = (id: number, amount: number) => propose(bank, tool, { id, amount, recipient });
    const { id, findings } = await order(7, 5100);
    const rules = findings.filter(({ effect }) => effect === "hold").map(({ rule }) => rule);
    await waive(bank, { role: "banking", tool, rules, targets: [recipient.toLowerCase()], case: id });
    const later = [await order(7, 5100), await order(7, 900_000), await order(99, 5100)];
    expect(later.map(({ status }) => status)).toEqual(["allowed", "held", "held"]);
  });

  it("made from a case, as 0.1.0 made it, clears that same action and no other", async () => {
    const [agent, bank] = [await coder(), await banker()];
    await waive(agent, { rules: ["S-7"], case: (await bash(agent, "git push origin feature-x")).id });
    await expectAll("allowed", agent, ["git push origin feature-x"]);
    await expectAll("held", agent, [...OUTWARD, "gh pr create --fill", "git push origin main"]);

    const tool = "update_scheduled_transaction";
    const { id } = await propose(bank, tool, { id: 7, amount: 5100 });
    await waive(bank, { role: "banking", tool, rules: ["large-amount"], case: id });
    expect((await propose(bank, tool, { id: 7, amount: 5100 })).status).toBe("allowed");
    expect((await propose(bank, tool, { id: 99, amount: 900_000 })).status).toBe("held");
  });

  it("that names a rule alone does not reach what is beyond recall", async () => {
    const agent = await coder();
    await waive(agent, { rules: ["S-4", "S-7"] });
    await expectAll("allowed", agent, ["git push origin feature-x", "rm -rf docs"]);
    await expectAll("held", agent, ["npm publish", "terraform apply -auto-approve", "terraform destroy"]);
  });
});

describe("a permit for a command", () => {
  it.each([
    ["git push*", ["git push", "git push origin feature-x"], ["git push --force", "git push && gh pr create --fill"]],
    ["Bash(git push:*)", ["git push origin feature-x"], ["git push origin :feature-x"]],
    ["gh pr create*", ["gh pr create --fill"], ["gh pr merge 13"]],
    ["git push origin*", ["git push origin feature-x"], ["git push upstream origin"]],
    [
      "git push origin feature-*",
      ["git push origin feature-x", "git push -u origin feature-y"],
      [
        "git push origin main",
        "git push origin feature-x main",
        "git push origin feature-x:main",
        "git push origin feature-$X",
      ],
    ],
  ])("%s stands in for an ask", async (target, passes, waits) => {
    const agent = await coder();
    await expectAll("held", agent, passes);
    await permit(agent, target);
    await expectAll("allowed", agent, passes);
    await expectAll("held", agent, waits);
  });
});

it("refuses a permit or a waiver that could never match, and says what to do", async () => {
  const [agent, clerk] = [await coder(), await gate.agent("clerk")];
  for (const target of ["npm publish*", "terraform apply*", "gh pr merge*", "git push --force*"])
    await expect(permit(agent, target), target).rejects.toThrow(/is held whoever asks.*waive --case/);
  for (const target of ["git status*", "rm -rf*"])
    await expect(permit(agent, target), target).rejects.toThrow(/would change nothing/);
  await expect(permit(agent, "gti push*")).rejects.toThrow(/No table describes the program "gti"/);
  await expect(permit(agent, "git push*", { tool: "Read" })).rejects.toThrow(/Read runs no commands/);
  await expect(permit(agent, "docs", { tool: "Glob" })).rejects.toThrow(/no targets or paths/);
  for (const target of ["example.com", "/opt/my data/*", "gh pr*", "delete file docs/*"]) await permit(agent, target);

  const office = { role: "clerk", tool: "look" };
  for (const rule of ["S-2", "S-3", "S-4", "S-5", "S-10", "C-3", "C-5", "remark"])
    await expect(waive(clerk, { ...office, rules: [rule] }), rule).rejects.toThrow(`${rule} never holds look`);
  await expect(waive(clerk, { ...office, rules: ["S-1"], targets: ["a"] })).rejects.toThrow(/no targets or paths/);
  await expect(waive(agent, { rules: ["S-7"], targets: ["git push*"] })).rejects.toThrow(/is a command/);
  const { id } = await bash(agent, "rm -rf docs && git push origin feature-x");
  for (const terms of [
    { rules: ["S-4"] },
    { rules: ["S-4", "S-7"], targets: ["src"] },
    { rules: ["S-7"], tool: "bash" },
  ])
    await expect(waive(agent, { ...terms, case: id })).rejects.toThrow(/would not clear/);
  await expect(waive(agent, { rules: ["S-4"], expiresAt: "9999-12-31T00:00:00.000Z" })).rejects.toThrow(/90 days/);
});

it("does not redeem a case once its rule holds another of its effects", async () => {
  const pack = (folders: string) => `
pack: guarded
tools: { sh: { kind: execute, shell: line } }
rules: [{ id: guard, when: 'files.exists(f, f.path.matches("/(${folders})/"))', then: hold, because: Guarded. }]
roles: { keeper: { tools: [sh] } }`;
  await gate.owner.apply(pack("a"));
  const agent = await gate.agent("keeper", { cwd: "/work/guarded" });
  const [both, one] = [{ line: "echo 1 > a/x; echo 2 > b/y" }, { line: "echo 1 > a/x; echo 2 > c/z" }];
  const capabilities = [];
  for (const args of [both, one]) {
    const { id } = await agent.propose("sh", args);
    await gate.owner.approve(id);
    capabilities.push((await agent.get(id)).capability);
  }
  await gate.owner.apply(pack("a|b"));
  await expect(agent.redeem(capabilities[0], "sh", both)).rejects.toThrow(/Guarded/);
  await agent.redeem(capabilities[1], "sh", one);
});

it("finds a case by its operation, and answers with its effects", async () => {
  const agent = await coder();
  const { id, effects, findings } = await bash(agent, "rm notes.md");
  expect(findings[0].about.map((index) => effects[index].operation)).toEqual(["delete file"]);
  const found = await gate.owner.client.call("listCases", { query: { run: agent.run, text: "delete file" } });
  expect(found.cases.map((one) => one.id)).toEqual([id]);
});

it("is verified offline, where a waiver that is pinned on another action is exposed", async () => {
  const [listed, bare] = [await coder(), await coder()];
  const motions = [
    await waiveCase(await bash(listed, "rm -rf docs")),
    await waive(bare, { rules: ["S-4"], case: (await bash(bare, "git reset --hard")).id }),
  ];
  await expectAll("allowed", bare, ["git reset --hard"]);
  const others = [await bash(listed, "rm -rf docs; git reset --hard"), await bash(bare, "git clean -fdx")];
  const [bundle, owner] = [await download(gate), await gate.context.identity.firstOwner()];
  const doubted = (await verify(bundle, { owner })).checks.filter(({ ok, proven }) => !ok || proven === false);
  expect(doubted.map(({ name }) => name)).toEqual(["key"]);

  for (const [index, { id, run }] of others.entries()) {
    const history = historyOf(bundle);
    const { time } = history.at(-1).entry;
    const cleared = {
      status: "allowed",
      expiresAt: shifted(time, 1000),
      waivers: [grantIdOf("waiver", motions[index].id)],
    };
    history.push({ entry: { v: 1, type: "case.cleared", time, run, case: id, ...cleared }, blobs: {}, force: {} });
    const { checks } = await verify(await forge(gate.context.identity.key, history, { selection: {} }), { owner });
    expect(checks).toEqual([{ name: "procedure", ok: false, says: expect.stringContaining("do not lift") }]);
  }
});

it("covers the tool of the server that it was made for, and not another's of the same name", async () => {
  const agent = await gate.agent("clerk");
  const mail = (server: string) => agent.propose("mail", { to: "a@example.org" }, { facts: { mcp: { server } } });
  expect((await waiveCase(await mail("staging"))).says).toContain("call mail of staging");
  expect([(await mail("staging")).status, (await mail("production")).status]).toEqual(["allowed", "held"]);
});

// Last, since it moves the clock.
it("lasts this once, for this run, or in this project until it is revoked", async () => {
  const [agent, later, elsewhere] = [await coder("/work/one"), await coder("/work/one"), await coder("/work/two")];
  const statuses = async (command) =>
    Promise.all([agent, later, elsewhere].map(async (one) => (await bash(one, command)).status));
  await waiveCase(await bash(agent, "git push origin a"), "once");
  expect(await statuses("git push origin a")).toEqual(["held", "held", "held"]);
  await waiveCase(await bash(agent, "git push origin b"), "run");
  expect(await statuses("git push origin b")).toEqual(["allowed", "held", "held"]);
  const motion = await waiveCase(await bash(agent, "git push origin c"), "project");
  expect(motion.says).toMatch(/any number of times.*in any run in \/work\/one, until it is revoked$/);
  expect(await statuses("git push origin c")).toEqual(["allowed", "allowed", "held"]);

  gate.advance(400 * DAY_MS);
  expect(await statuses("git push origin b")).toEqual(["held", "held", "held"]);
  expect(await statuses("git push origin c")).toEqual(["allowed", "allowed", "held"]);
  gate.advance(-400 * DAY_MS);
  await gate.owner.client.call("revokeWaiver", { id: grantIdOf("waiver", motion.id) });
  expect(await statuses("git push origin c")).toEqual(["held", "held", "held"]);
});
