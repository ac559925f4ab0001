import { sql } from "drizzle-orm";
import { Webhook } from "standardwebhooks";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Client } from "@/lib/client/client";
import { move } from "@/lib/client/signing";
import { engines, postgresEngine } from "@/test/databases";
import { startDeployment, type Agent, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { startReceiver, type Receiver } from "@/test/receiver";
import { textOfTables } from "@/test/table-scan";
import { serve, type Serving } from "../serve";
import { deliver } from "./deliver";
import { follow } from "./follow";
import { backlogOf } from "./outbox";
import { claim, progressOf } from "./progress";

const MINUTE = 60_000;
const SECRETS = [1, 2].map((byte) => `whsec_${Buffer.alloc(32, byte).toString("base64")}`);
let gate: Deployment;
let node: Pick<Serving, "url" | "context" | "close">;
let agent: Agent;
let slack: Receiver;
let hook: Receiver;

const toSlack = () => ({ COUNTERSIGN_SLACK_URL: slack.url });
const toHook = () => ({ COUNTERSIGN_WEBHOOK_URL: hook.url, COUNTERSIGN_WEBHOOK_SECRET: SECRETS.join(" ") });
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
const idsAtHook = () => hook.requests.flatMap(({ json }) => (json.type === "case.held" ? json.data.id : []));
const toAll = (_: unknown, delivery: any) => [delivery];
const destination = () => node.context.settings.destinations[0]!;
const status = async () => (await gate.owner.client.call("listDestinations")).destinations[0]!;

async function start(env: Record<string, string>, engine?: (typeof engines)[number]) {
  node = gate = await startDeployment(engine, env);
  await gate.owner.apply(PAYMENTS);
  agent = await gate.agent("clerk");
}

async function restart(env: Record<string, string>) {
  await node.close();
  node = await serve({ ...gate.options, env });
}

function hold(n = 0, { url } = node) {
  return new Client({ url, token: agent.key }).call("propose", { id: agent.run, body: { tool: "purge", args: { n } } });
}

/** Does at once what the next tick would, so that a test can say that nothing was sent. */
async function tick() {
  await follow(node.context, destination().id, toAll);
  while (await deliver(node.context, destination()));
}

/** Until the attempt under way has been recorded and its lease is given back. */
const attempted = (receiver: Receiver, count: number) =>
  until(async () => {
    await tick();
    expect(receiver.requests).toHaveLength(count);
    expect((await progressOf(node.context.database, destination().id)).lease).toBeNull();
  });

beforeEach(async () => void ([slack, hook] = await Promise.all([startReceiver(), startReceiver()])));
afterEach(async () => {
  await node.close();
  slack.close();
  hook.close();
});

describe.each(engines)("on $name", (engine) => {
  it.skipIf(engine.skip)("signs holds and halts with every secret, and says nothing of the rest", async () => {
    await start(toHook(), engine);
    await agent.propose("read_invoice");
    await agent.propose("not_granted");
    const held = await hold();
    await attempted(hook, 1);
    const halt = await gate.owner.client.call("halt", { body: { scope: { kind: "all" }, reason: "A leak" } });
    await attempted(hook, 2);

    for (const secret of SECRETS) {
      expect(hook.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toMatchObject([
        { type: "case.held", timestamp: held.time, data: { id: held.id, url: held.url, says: held.says } },
        { type: "halt.issued", data: { url: `${gate.url}/halts/${halt.id}`, reason: "A leak", by: "Owner" } },
      ]);
    }
    const { body, headers } = hook.requests[0]!;
    expect(() => new Webhook(SECRETS[0]!).verify(body.replace("clerk", "owner"), headers)).toThrow();
    expect(await status()).toMatchObject({ host: hook.host, backlog: 0, lastFailure: null });
  });
});

it("retries under one id, waits as asked, and carries on after a restart", async () => {
  await start(toHook());
  hook.answerWith(429, "", { "retry-after": "600" });
  await hold();
  await attempted(hook, 1);
  expect(await status()).toMatchObject({ backlog: 1, lastSuccess: null, lastFailure: { reason: "It answered 429." } });

  hook.answerWith(204);
  await restart(toHook());
  gate.advance(5 * MINUTE);
  await tick();
  expect(hook.requests).toHaveLength(1);
  gate.advance(5 * MINUTE);
  await attempted(hook, 2);
  const [first, second] = hook.requests.map(({ headers, body }) => [headers["webhook-id"], body]);
  expect(second).toEqual(first);
  expect(await backlogOf(node.context.database, destination().id)).toBe(0);
});

it("loses nothing to a node that stopped early, or died holding the lease", async () => {
  await start(toHook());
  hook.answer = () => {};
  const first = await hold(1);
  await until(() => expect(hook.requests).toHaveLength(1));
  // The node is busy sending, so this one is still only in the ledger at shutdown.
  const second = await hold(2);
  const { database, now } = node.context;
  await database.rows(sql`update destinations set lease = 'of a dead node', free_at = ${later(5 * MINUTE)}::text`);
  expect(await claim(database, destination().id, now(), now())).toBeUndefined();

  hook.answerWith(200);
  await restart(toHook());
  await tick();
  expect(hook.requests).toHaveLength(1);
  gate.advance(5 * MINUTE);
  await attempted(hook, 3);
  expect(idsAtHook()).toEqual([first.id, first.id, second.id]);
});

const later = (milliseconds: number) => new Date(Date.parse(gate.context.now()) + milliseconds).toISOString();

it("replays nothing when a destination is turned on, or on again", async () => {
  await start({});
  const expected = [];
  for (const n of [1, 3]) {
    await hold(n);
    await restart(toHook());
    expected.push((await hold(n + 1)).id);
    await attempted(hook, expected.length);
    await restart({});
  }
  expect(idsAtHook()).toEqual(expected);
});

it("is silent about holds that were waived, decided or over before they could be sent", async () => {
  await start(toHook());
  hook.answerWith(503, "", { "retry-after": "3600" });
  await hold(1);
  await attempted(hook, 1);
  gate.advance(30 * MINUTE);
  const [approved, rejected, open] = [await hold(2), await hold(3), await hold(4)];
  await tick();
  expect((await status()).backlog).toBe(4);
  await gate.owner.approve(approved.id);
  await gate.owner.reject(rejected.id, "No.");
  const scope = { role: "clerk", tool: "purge", rules: ["S-4"], run: null, targets: null, attests: [], case: null };
  const terms = { type: "waive" as const, ...scope, uses: 1, expiresAt: later(MINUTE), reason: "Tidying" };
  await move(gate.owner, terms);
  expect((await hold(5)).waivers).toHaveLength(1);

  hook.answerWith(200);
  gate.advance(31 * MINUTE);
  await until(async () => expect(await backlogOf(node.context.database, destination().id)).toBe(0));
  await tick();
  expect(idsAtHook().slice(1)).toEqual([open.id]);
});

it("does not let a message that is refused hold up the next, and gives it up after a day", async () => {
  await start(toHook());
  hook.answer = (response) => response.writeHead(hook.requests.at(-1)!.json.type === "case.held" ? 200 : 400).end();
  const scope = { kind: "role" as const, name: "viewer" };
  await gate.owner.client.call("halt", { body: { scope, reason: "Unused" } });
  await attempted(hook, 1);
  const held = await hold();
  await until(() => expect(idsAtHook()).toContain(held.id));

  gate.advance(24 * 60 * MINUTE);
  await until(async () => {
    expect(await backlogOf(node.context.database, destination().id)).toBe(0);
    expect((await progressOf(node.context.database, destination().id)).failure).toContain("dropped after 24 hours");
  });
});

it("stops at 410 until a test arrives", async () => {
  await start(toHook());
  hook.answerWith(410);
  await Promise.all([hold(1), hold(2)]);
  await attempted(hook, 1);
  await hold(3);
  gate.advance(10 * MINUTE);
  await tick();
  expect(await status()).toMatchObject({ gone: true, backlog: 0 });

  hook.answerWith(200);
  const { id } = destination();
  const auditor = await gate.person("auditor");
  await expect(auditor.client.call("testDestination", { id })).rejects.toMatchObject({ code: "forbidden" });
  expect(await gate.owner.client.call("testDestination", { id })).toEqual({ failure: null });
  const next = await hold(4);
  await attempted(hook, 3);
  expect(hook.requests.slice(1).map(({ json }) => json.data.id ?? json.type)).toEqual(["test", next.id]);
});

it("folds a backlog into one Slack message, halts first", async () => {
  await start(toSlack());
  slack.answerWith(429, "rate_limited", { "retry-after": "60" });
  await hold();
  await attempted(slack, 1);
  await Promise.all(Array.from({ length: 29 }, (_, n) => hold(n + 1)));
  await gate.owner.client.call("halt", { body: { scope: { kind: "role", name: "viewer" }, reason: "Unused" } });
  await tick();

  slack.answerWith(200);
  const before = later(MINUTE);
  gate.advance(MINUTE);
  await attempted(slack, 2);
  const { text, blocks } = slack.requests[1]!.json;
  expect(text).toBe("1 new halt and 30 new holds");
  expect([blocks[2].text.text, blocks.at(-1).text.text]).toEqual(["Unused", "…and 26 more."]);
  const { freeAt } = await progressOf(node.context.database, destination().id);
  expect(Date.parse(freeAt) - Date.parse(before)).toBeGreaterThanOrEqual(1000);
});

it("serves one destination and the gate while another hangs, and keeps every secret", async () => {
  await start({ ...toSlack(), ...toHook() });
  slack.answer = () => {};
  await hold();
  await until(() => expect(slack.requests).toHaveLength(1));
  const key = ["ghp", "Zq7Kp2Lm9Xw4Rt6Yb8Nc3Vd5Hf1Jg0SaUeTo"].join("_");
  const held = await agent.propose("pay", { to: "A", amount: 2000 });
  await gate.owner.client.call("halt", { body: { scope: { kind: "role", name: "viewer" }, reason: `Saw ${key}` } });
  await until(() => expect(hook.requests).toHaveLength(3));
  expect(idsAtHook()).toContain(held.id);
  expect(hook.requests[2]!.json.data.reason).toMatch(/^Saw \S+$/);

  const rows = [...(await textOfTables(node.context.database))];
  const kept = JSON.stringify([rows, await gate.owner.client.call("listDestinations"), hook.requests[2]!.body]);
  for (const secret of ["private_path", SECRETS[0]!.slice(6), key]) expect(kept).not.toContain(secret);
});

it("links to a case that a GET leaves as it is, even from an approver", async () => {
  await start(toSlack());
  const held = await hold();
  await attempted(slack, 1);
  const links = [...slack.requests[0]!.body.matchAll(/<(.*?)\|/g)].map(([, link]) => link);
  expect(links).toEqual([`${gate.url}/cases/${held.id}`]);
  const { size } = node.context.store.tree;
  const headers = { authorization: `Bearer ${gate.owner.token}` };
  const answer = await fetch(links[0]!.replace("/cases", "/api/v1/cases"), { headers });
  expect(await answer.json()).toMatchObject({ status: "held" });
  expect((await node.context.store.refresh()).size).toBe(size);
});

it.skipIf(postgresEngine.skip)("sends each message once from two nodes on one PostgreSQL", async () => {
  await start(toHook(), postgresEngine);
  const other = await serve(gate.options);
  try {
    const held = await Promise.all(Array.from({ length: 30 }, (_, n) => hold(n, n % 2 ? node : other)));
    const race = async ({ context }: typeof node) => {
      await context.store.refresh();
      await follow(context, destination().id, toAll);
      while (await deliver(context, destination()));
    };
    await Promise.all([node, other, node, other].map(race));
    await until(async () => expect((await status()).backlog).toBe(0));
    expect(idsAtHook().sort()).toEqual(held.map(({ id }) => id).sort());
  } finally {
    await other.close();
  }
});
