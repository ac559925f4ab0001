import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, it } from "vitest";
import { invite } from "@/lib/client/signing";
import { openDatabase } from "@/server/database/open";
import { countersign } from "@/test/command-line";
import { root, startDeployment, type Deployment } from "@/test/deployment";
import { scratchFolder } from "@/test/scratch-folder";

let gate: Deployment;
let closing: Promise<void> | undefined;
const close = () => (closing ??= gate.close());
const home = scratchFolder();
const run = (words: string, env = {}) => countersign(words.split(" "), { COUNTERSIGN_HOME: `${home}/home`, ...env });

beforeAll(async () => {
  gate = await startDeployment();
  await run(`login --url ${gate.url} --name Olga --code=${(await invite(gate.owner, { as: "security" })).code}`);
}, 60_000);
afterAll(close);

it("replays, notes and erases a case, whose ledger still verifies and rebuilds", { timeout: 120_000 }, async () => {
  const agent = await gate.agent("filesystem", { cwd: "/srv" });
  const { id } = await agent.propose("greet", { whom: "Quillfeather" });
  expect(await run(`replay-case ${id}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Identical: denied"),
  });
  await run(`note ${id} --text Sampled.`);
  expect((await run(`note ${id}`)).stdout).toMatch(/^Olga, .*\n {2}│ Sampled\./);

  const cost = `No longer possible: the replay of ${id}.`;
  expect(await run(`erase --case ${id} --reason Asked.`)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(cost),
  });
  expect((await run(`erase --case ${id} --reason Asked. --yes`)).stdout).toContain(`Erased 3 blobs.\n${cost}`);
  expect(await run(`replay-case ${id}`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("was erased in entry"),
  });
  await run(`export --out ${home}/all.jsonl`);
  expect(await run(`verify ${home}/all.jsonl`)).toMatchObject({ code: 0 });

  await close();
  const { dataDir, databaseUrl: url } = gate.options;
  const database = await openDatabase({ url, dataDir, migrations: `${root}/drizzle` });
  await database.rows(sql`update cases set status = 'allowed'`).finally(() => database.close());
  const rebuild = (flags: string) => run(`rebuild --data ${dataDir}${flags}`, url ? { DATABASE_URL: url } : {});
  expect(await rebuild(" --check")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(`edited +cases +${id} +status`),
  });
  expect(await rebuild(" --json")).toMatchObject({ code: 0, json: { drifted: 1, mended: true } });
  expect((await run(`rebuild --data ${home}/nowhere`)).code).toBe(2);
});
