import { afterAll, beforeAll, expect, it } from "vitest";
import { startDeployment, type Deployment } from "@/test/deployment";

let deployment: Deployment;
const find = async (query: object) => (await deployment.owner.client.call("listEntries", { query })).entries;

beforeAll(async () => {
  deployment = await startDeployment();
  const agent = await deployment.agent("filesystem");
  await agent.propose("list_allowed_directories");
  await agent.propose('x","type":"ledger.opened');
});
afterAll(() => deployment.close());

it("finds entries by type, whatever an agent calls its tool", async () => {
  const all = await find({});
  for (const type of new Set(all.map(({ entry }) => entry.type))) {
    expect(await find({ type })).toEqual(all.filter(({ entry }) => entry.type === type));
  }
  expect(await find({ type: "case.decided" })).toHaveLength(2);
});

it("finds an entry by the start of its hash", async () => {
  const [, found] = await find({});
  for (const length of [8, 10, 64]) expect(await find({ hash: found.hash.slice(0, length) })).toEqual([found]);
  expect(await find({ hash: found.hash.slice(0, 8) + (found.hash[8] === "0" ? "1" : "0") })).toEqual([]);
  await expect(find({ hash: "abc%" })).rejects.toThrow("8 to 64 hex digits");
});
