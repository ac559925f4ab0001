import { afterAll, beforeAll, expect, it } from "vitest";
import { startDeployment, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";

let gate: Deployment;
const ids: string[] = [];
const backtest = (body) => gate.owner.client.call("backtest", { body });
const changes = async (source: string) =>
  (await backtest({ source })).cases
    .reverse()
    .map(({ case: id, from, to }) => `${ids.indexOf(id)} ${from.status} ${to.status} ${to.rules}`);

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PAYMENTS);
  for (const amount of [400, 400, 400, 2000]) {
    const agent = await gate.agent("clerk");
    ids.push((await agent.propose("pay", { to: "A", amount, memo: `for ${amount}` }, { redeem: true })).id);
  }
  const agent = await gate.agent("clerk");
  const { id } = await agent.propose("read_invoice", {}, { redeem: true });
  await agent.client.call("report", { id, body: { ok: true, result: { payee: "B" } } });
  ids.push((await agent.propose("pay", { to: "B", amount: 1 })).id);
  await gate.owner.client.call("halt", { body: { scope: { kind: "all" }, reason: "Stop" } });
});
afterAll(() => gate.close());

it("finds no change in the pack in force, and records nothing", async () => {
  const { size } = gate.context.store.tree;
  expect(await backtest({ source: PAYMENTS })).toEqual({ judged: 6, changed: 0, cases: [], since: null });
  expect(gate.context.store.tree.size).toBe(size);
});

it("shows a tighter limit across runs, counting only what really ran", async () => {
  expect(await changes(PAYMENTS.replace("<= 5000", "<= 1000"))).toEqual([
    "2 allowed denied daily-limit",
    "3 held denied daily-limit,large-payment",
    "4 held denied daily-limit,S-6",
  ]);
  expect(await changes(PAYMENTS.replace("<= 5000", "<= 3200"))).toEqual([]);
});

it("shows what a loosening would have let through, with facts that nobody kept at the time", async () => {
  expect(await changes(PAYMENTS.replace("> 1000", "> 3000"))).toEqual(["3 held allowed "]);
  expect(
    await changes(PAYMENTS.replace("read_invoice: { kind: read", "read_invoice: { facts: [payee], kind: read")),
  ).toEqual(["4 held allowed "]);
});

it("takes the removal of a pack, and names a mistake", async () => {
  expect(await backtest({ remove: "payments" })).toMatchObject({ changed: 6 });
  await expect(backtest({ source: "pack: p\nrule: []" })).rejects.toMatchObject({ code: "bad_pack" });
});
