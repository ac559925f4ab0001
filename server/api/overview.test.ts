import { afterAll, beforeAll, expect, it } from "vitest";
import { holdingOf, scopeLike } from "@/lib/authority/waiver-scope";
import { extentOf } from "@/lib/authority/waiver-choices";
import { sha256 } from "@/lib/base/hash";
import { NO_PROJECT } from "@/lib/client/routes/search-filter";
import { move } from "@/lib/client/signing";
import { figureSchema } from "@/lib/schema/records/figures";
import { newAgentKey } from "@/lib/authority/keys";
import { agentIdOf } from "@/lib/authority/keys";
import { rebuild } from "@/server/ithz/rebuild";
import { startDeployment, type Agent, type Deployment, type Person } from "@/test/deployment";

const PACK = `
pack: desk
uses: [coding]
tools:
  mail: { kind: send }
  look: { kind: read }
rules:
  - { id: remark, tool: look, then: note, because: Only a note. }
  - { id: long-mail, tool: mail, when: args.size > 10, then: hold, because: It is long. }
roles:
  desk: { tools: [mail, look], openTo: "*" }
  shadow: { tools: [Bash], mode: observe }
`;
const MINUTE = 60_000;

let gate: Deployment;
let ada: Person;
let start: string;
const ids: Record<string, string> = {};
const shell = (agent: Agent, command: string, more = {}) => agent.propose("Bash", { command }, more);

async function finish(agent: Agent, id: string, tool: string, args, receipt = {}) {
  await agent.redeem((await agent.get(id)).capability, tool, args);
  await agent.client.call("report", { id, body: { ok: true, result: "", ...receipt } });
}

async function approved(agent: Agent, command: string, minutes: number) {
  const { id, status } = await shell(agent, command);
  expect(status, command).toBe("held");
  gate.advance(minutes * MINUTE);
  await gate.owner.approve(id);
  return id;
}

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PACK);
  ada = await gate.person("member", "Ada");
  const shop = await gate.ownAgent(ada, "coding", { cwd: "/home/ada/shop", instruction: "Fix the tests." });
  ids.before = (await shell(shop, "ls")).id;
  gate.advance(MINUTE);
  start = gate.context.now();

  const push = { command: "git push origin one" };
  ids.pushed = await approved(shop, push.command, 1);
  await finish(shop, ids.pushed, "Bash", push);
  ids.failed = await approved(shop, "git push origin two", 2);
  await finish(shop, ids.failed, "Bash", { command: "git push origin two" }, { ok: false });
  ids.unused = await approved(shop, "rm -rf docs", 3);
  ids.removed = await approved(shop, "rm -rf src", 4);
  await finish(shop, ids.removed, "Bash", { command: "rm -rf src" });
  ids.rejected = (await shell(shop, "git push origin three")).id;
  gate.advance(5 * MINUTE);
  await gate.owner.reject(ids.rejected, "Not yet.");

  // A script that nobody could predict loses a file, and a person puts it back.
  const changes = (text: string) => ({ hash: sha256(text), files: [], count: 1, losses: 1, irreversible: 0 });
  ids.lossy = (await shell(shop, "npm test")).id;
  await finish(shop, ids.lossy, "Bash", { command: "npm test" }, { changes: changes("lost") });
  await shop.client.call("reportChanges", { id: ids.lossy, body: { cause: "undo", changes: changes("back") } });

  const desk = await gate.agent("desk");
  await desk.propose("look");
  ids.mailed = (await desk.propose("mail", { size: 1 }, { redeem: true })).id;
  ids.waivedHere = (await desk.propose("mail", { size: 20 })).id;
  const scope = scopeLike({
    ...{ role: "desk", tool: "mail", run: desk.run },
    ...holdingOf((await gate.owner.file(ids.waivedHere)).decision.value),
  });
  const extent = extentOf("run", { run: desk.run, cwd: null }, gate.context.now());
  await move(gate.owner, { type: "waive", ...scope, ...extent, case: ids.waivedHere, reason: "Expected." });
  expect((await desk.propose("mail", { size: 20 })).waivers).toHaveLength(1);
  ids.waiting = (await desk.propose("mail", { size: 30 })).id;

  const shadow = await gate.agent("shadow", { cwd: "/srv/shop" });
  ids.wouldHold = (await shell(shadow, "git push origin four", { redeem: true })).id;
  ids.wouldRefuse = (await shadow.propose("look")).id;

  const { key, hash } = newAgentKey();
  const lent = { agent: agentIdOf(hash), role: "filesystem", by: gate.owner.id, hash, blobs: { workspace: "/demo" } };
  await gate.context.store.write((tx) => tx.append({ type: "agent.lent", ...lent }));
  ids.demo = (await (await gate.agent("filesystem", { key })).propose("unheard_of")).id;
}, 60_000);
afterAll(() => gate.close());

const overview = (reader = gate.owner) => reader.client.call("getOverview", { query: { from: start } });
const found = async (query, reader = gate.owner) =>
  (await reader.client.call("listCases", { query: { from: start, limit: 500, ...query } })).cases.map(({ id }) => id);

it.each([
  ["questions", "pushed failed unused removed rejected waivedHere waiting"],
  ["answered", "pushed failed unused removed rejected waivedHere"],
  ["approved", "pushed failed unused removed waivedHere"],
  ["rejected", "rejected"],
  ["destroyed", "removed lossy"],
  ["sent", "pushed mailed wouldHold"],
  ["undone", "lossy"],
  ["would-hold", "wouldHold"],
  ["would-refuse", "wouldRefuse"],
  ["demo", "demo"],
])("counts as %s only %s", async (figure, names) => {
  expect((await found({ figure })).reverse()).toEqual(names.split(" ").map((name) => ids[name]));
});

it("gives the rate and the median wait, by person, agent and project", async () => {
  const { total, people, agents, projects } = await overview();
  expect(total.counts.calls).toBe(13);
  expect(total.questionsPerHundred).toBeCloseTo(700 / 13);
  expect(people.map(({ name, figures }) => [name, figures.counts.calls])).toEqual([
    ["Ada", 6],
    ["Owner", 7],
  ]);
  expect(Math.floor(people[0].figures.answerMs / MINUTE)).toBe(3);
  expect(agents.map(({ role }) => role)).toEqual(["coding", "desk", "shadow"]);
  expect(projects.map(({ name, figures }) => [name, figures.counts.calls])).toEqual([
    ["shop", 8],
    [null, 5],
  ]);
});

it.each(["an owner", "a member"])("lists for %s exactly as many cases as each figure counts", async (who) => {
  const reader = who === "a member" ? ada : gate.owner;
  const { total, people, agents, projects } = await overview(reader);
  const rows = [
    [{}, total],
    ...people.map(({ id, figures }) => [{ owner: id }, figures]),
    ...agents.map(({ id, figures }) => [{ agent: id }, figures]),
    ...projects.map(({ name, figures }) => [{ project: name ?? NO_PROJECT }, figures]),
  ];
  for (const [filter, { counts }] of rows) {
    const listed = figureSchema.options.map(async (figure) => [
      figure,
      (await found({ ...filter, figure }, reader)).length,
    ]);
    expect(Object.fromEntries(await Promise.all(listed)), JSON.stringify(filter)).toEqual(counts);
  }
  expect(total.counts.calls).toBe(who === "a member" ? 6 : 13);
});

it("keeps to its period", async () => {
  const calls = async (query) => (await gate.owner.client.call("getOverview", { query })).total.counts.calls;
  expect([await calls({ to: start }), await calls({}), await calls({ from: "2999-01-01T00:00:00Z" })]).toEqual([
    1, 14, 0,
  ]);
  await expect(calls({ from: start, to: start })).rejects.toThrow("ends before it begins");
});

it("ranks operations by their questions, and a search lists those", async () => {
  const ranked = async (reader) =>
    (await reader.client.call("listInterruptions", { query: { from: start } })).interruptions;
  const all = await ranked(gate.owner);
  expect(all.map(({ operation, questions, approved, rejected }) => [operation, questions, approved, rejected])).toEqual(
    [
      ["git push", 3, 2, 1],
      ["mail", 2, 1, 0],
      ["delete file", 2, 2, 0],
    ],
  );
  for (const { operation, questions } of all)
    expect(await found({ held: operation, figure: "questions" })).toHaveLength(questions);
  expect((await ranked(ada)).map(({ operation }) => operation)).toEqual(["git push", "delete file"]);
});

it("still counts what a command did once its text is erased, and a rebuild agrees", async () => {
  const before = (await overview()).total;
  // Nothing is erased from a run that has open cases.
  const { run } = (await gate.owner.file(ids.pushed)).case;
  await gate.owner.client.call("halt", { body: { scope: { kind: "run", name: run }, reason: "Over." } });
  for (const id of [ids.pushed, ids.removed]) {
    const { blobs } = await gate.owner.client.call("previewErasure", { body: { case: id } });
    const addresses = blobs.map(({ seq, name, hash }) => ({ seq, name, hash }));
    await move(gate.owner, { type: "erase", blobs: addresses, reason: "Private." });
  }
  expect((await overview()).total).toEqual(before);
  const { database, store } = gate.context;
  expect((await rebuild(database, { check: true, seen: store.tree })).drift).toEqual([]);
});
