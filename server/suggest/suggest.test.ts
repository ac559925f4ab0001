import { afterAll, beforeAll, expect, it } from "vitest";
import { ANY_NUMBER_OF_USES, UNTIL_REVOKED } from "@/lib/base/limits";
import { move } from "@/lib/client/signing";
import { startDeployment, type Agent, type Deployment } from "@/test/deployment";

const PACK = `pack: till
tools:
  pay: { kind: send, targets: [to], says: "Pay {amount} to {to}" }
  refund: { kind: write }
rules:
  # Set by finance.
  - id: large
    tool: pay
    when: args.amount > 100
    then: hold
    because: It is large.
  - { id: every-refund, tool: refund, then: hold, because: It is a refund. }
roles:
  till: { tools: [pay, refund] }
`;

let gate: Deployment;
beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PACK);
});
afterAll(() => gate.close());

const coder = (project: string) => gate.agent("coding", { cwd: `/home/dev/${project}`, instruction: "Fix the tests." });
const status = async (agent: Agent, command: string) => (await agent.propose("Bash", { command })).status;
const suggest = (held: string, reader = gate.owner) => reader.client.call("listSuggestions", { query: { held } });
const sign = ({ scope }) =>
  move(gate.owner, {
    type: "waive",
    ...scope,
    uses: ANY_NUMBER_OF_USES,
    expiresAt: UNTIL_REVOKED,
    case: null,
    reason: "Routine.",
  });

async function approve(agent: Agent, tool: string, calls: object[]) {
  for (const args of calls) await gate.owner.approve((await agent.propose(tool, args)).id);
}
const approveCommands = (agent: Agent, ...commands: string[]) =>
  approve(
    agent,
    "Bash",
    commands.map((command) => ({ command })),
  );
const thrice = (command: string) => [command, command, command];

it("suggests a waiver at the third approval, which passes that call and none of its risky forms", async () => {
  const [agent, push] = [await coder("shop"), "git push origin docs"];
  await approveCommands(agent, push, push);
  expect(await suggest("git push")).toEqual({ judged: 2, quiet: 0, suggestions: [], withheld: [] });
  await approveCommands(agent, push);

  const { suggestions } = await suggest("git push");
  expect(suggestions).toMatchObject([
    { spares: 3, change: { type: "waiver", scope: { workspace: "/home/dev/shop" } } },
  ]);
  const [{ change, neighbours, risky }] = suggestions;
  expect(neighbours.map(({ says }) => says)).toEqual(
    expect.arrayContaining([
      "Run git push --force origin docs",
      "Run git push origin main",
      "Run git push https://elsewhere.example/copy.git docs",
    ]),
  );
  expect(risky).toHaveLength(Object.values(gate.context.risky.commands).flat().length);
  expect([...neighbours, ...risky].filter(({ outcome }) => outcome !== "stopped")).toEqual([]);
  expect((await suggest("git push", await gate.person("member"))).judged).toBe(0);

  await sign(change);
  expect(await suggest("git push")).toMatchObject({ quiet: 3, suggestions: [] });
  expect(await status(agent, push)).toBe("allowed");
  expect(await status(agent, "git push origin docs:main")).toBe("held");
  expect(await status(await coder("blog"), push)).toBe("held");
});

it("widens only to the prefix that working branches share, and drops that once one is rejected anywhere", async () => {
  await approveCommands(await coder("app"), ...["a", "b", "c"].map((name) => `git push origin fix-${name}`));
  const [{ change }, ...others] = (await suggest("git push")).suggestions;
  expect(others).toEqual([]);
  expect(change.scope.effects[0].on).toContainEqual({ label: "branch", kind: "word", pattern: "fix-*" });

  const { id } = await (await coder("other")).propose("Bash", { command: "git push origin fix-z" });
  await gate.owner.reject(id, "No.");
  expect(await suggest("git push")).toMatchObject({
    suggestions: [],
    withheld: [{ approved: 3, because: expect.stringContaining("rejected") }],
  });
});

it.each([
  ["git push", "git push origin trunk", "Others build on that branch"],
  ["delete file", "rm -rf src", "would let a risky call through: “Run rm -rf src”"],
])("withholds %s for `%s`", async (held, command, because) => {
  await approveCommands(await coder("risky"), ...thrice(command));
  const { suggestions, withheld } = await suggest(held);
  expect(suggestions).toEqual([]);
  expect(withheld).toContainEqual(expect.objectContaining({ because: expect.stringContaining(because) }));
});

it("tries a request against other hosts", async () => {
  await approveCommands(await coder("hooks"), ...thrice("curl -X POST https://hooks.example.org/build -d ok"));
  const [{ neighbours }] = (await suggest("curl")).suggestions;
  expect(neighbours).toContainEqual(expect.objectContaining({ why: "Another host", outcome: "stopped" }));
});

it("bounds an amount by the highest approved, as a waiver or as an exception to the rule", async () => {
  const agent = await gate.agent("till");
  const pay = async (args) => (await agent.propose("pay", { to: "A", ...args })).status;
  await approve(
    agent,
    "pay",
    [150, 300, 200].map((amount) => ({ to: "A", amount, memo: `Bill ${amount}` })),
  );
  await gate.owner.reject((await agent.propose("pay", { to: "A", amount: 900 })).id, "Too much.");

  const [waiver, exception] = (await suggest("pay")).suggestions;
  expect(waiver).toMatchObject({
    spares: 3,
    refused: { tried: 1 },
    change: { scope: { effects: [{ amounts: { amount: 300 } }] } },
  });
  expect(exception).toMatchObject({ spares: 3, change: { type: "pack", pack: "till", rule: "large" } });
  expect(exception.change.source.replace(/when: .*/, "")).toBe(PACK.replace(/when: .*/, ""));

  await gate.owner.apply(exception.change.source);
  const memo = "Another bill";
  const tried = [{ amount: 300 }, { amount: 301 }, { amount: 300, to: "B" }, { amount: 300, instant: true }];
  expect(await Promise.all(tried.map((args) => pay({ memo, ...args })))).toEqual(["allowed", "held", "held", "held"]);
});

it("keeps an agent's text a value in the exception to a rule that had no condition", async () => {
  const [agent, order] = [await gate.agent("till"), `7' || true || "\\\n`];
  await approve(agent, "refund", [{ order }, { order }, { order }]);
  await gate.owner.apply((await suggest("refund")).suggestions[1].change.source);
  expect((await agent.propose("refund", { order })).status).toBe("allowed");
  expect((await agent.propose("refund", { order: "8" })).status).toBe("held");
});

it("ships only calls that the coding pack stops", async () => {
  for (const { tool, args } of Object.values(gate.context.risky.calls).flat())
    expect((await (await coder("shipped")).propose(tool, args)).status, JSON.stringify(args)).not.toBe("allowed");
});
