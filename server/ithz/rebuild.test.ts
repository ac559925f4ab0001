import { sql } from "drizzle-orm";
import { describe, expect, it, onTestFinished } from "vitest";
import { serve } from "@/server/serve";
import { engines, type Engine } from "@/test/databases";
import { startDeployment } from "@/test/deployment";
import { drive } from "@/test/model/drive";
import { rebuild, type Rebuilt } from "./rebuild";

it("finds no drift after random work", { timeout: 120_000 }, async () => {
  let rebuilt: Rebuilt | undefined;
  const start: typeof serve = async (options) => {
    const server = await serve(options);
    const { database, store } = server.context;
    const close = async () => {
      rebuilt = await rebuild(database, { check: true, seen: store.tree }).finally(server.close);
    };
    return { ...server, close };
  };
  await drive(start, "rebuild", 200);
  expect(rebuilt?.drift).toEqual([]);
  expect(rebuilt?.entries).toBeGreaterThan(200);
});

async function setUp(engine?: Engine) {
  const gate = await startDeployment(engine);
  onTestFinished(() => gate.close());
  const agent = await gate.agent("filesystem", { cwd: "/srv" });
  const { id } = await agent.propose("list_allowed_directories");
  const { database, store } = gate.context;
  const seen = store.tree;
  const run = (text: string) => database.rows(sql.raw(text));
  return {
    gate,
    agent,
    id,
    run,
    seen,
    rebuild: (check: boolean, from = seen) => rebuild(database, { check, seen: from }),
  };
}

describe.each(engines.filter(({ skip }) => !skip))("on $name", { timeout: 60_000 }, (engine) => {
  it("reports and mends edited, added and removed rows, under a running server", async () => {
    const { gate, agent, id, run, rebuild } = await setUp(engine);
    await gate.owner.client.call("halt", { body: { scope: { kind: "all" }, reason: "Stop." } });
    await run(`update cases set role = 'other', value = replace(value, '"halted"', '"held"')`);
    await run(
      `insert into cases (id, seq, run, role, tool, status, words, value, agent) select 'case_made_up', 99, run, role, tool, status, words, value, agent from cases`,
    );
    await run(`delete from records where scope = '"standing"'`);
    await run(`insert into records values ('"permit"', '"filesystem"', null, '[]')`);
    await run(`update records set value = 'not JSON' where scope = '"halt"'`);

    const found = await rebuild(true);
    expect(found).toMatchObject({ drifted: 5, mended: false });
    expect(found.drift.map(({ was, key, fields }) => [was, key.scope ?? key.id, fields[0]])).toEqual(
      expect.arrayContaining([
        ["edited", id, "role"],
        ["added", "case_made_up", undefined],
        ["removed", '"standing"', undefined],
        ["added", '"permit"', undefined],
        ["edited", '"halt"', "value"],
      ]),
    );
    expect(await rebuild(false)).toMatchObject({ drifted: 5, mended: true });
    expect(await rebuild(false)).toMatchObject({ drifted: 0, mended: false, entries: found.entries + 1 });
    expect((await agent.propose("list_allowed_directories")).status).toBe("halted");
  });
});

describe("a rebuild", { timeout: 60_000 }, () => {
  it("makes a server drop a false record that it has cached, while proposals go on", async () => {
    const { gate, agent, run, rebuild } = await setUp();
    const busy = await gate.agent("coding", { cwd: "/srv" });
    await run(
      `insert into records values ('"standing"', '"tool:list_directory"', null, '[{"id":"x","reason":"False."}]')`,
    );
    // As after a restart. Until then, it knows that no such halt stands.
    (gate.context.store as any).forget();
    const list = async () => (await agent.propose("list_directory", { path: "/srv" })).status;
    expect(await list()).toBe("halted");
    const work = async () => {
      for (let step = 0; step < 20; step++) await busy.propose("Read", { file_path: "/srv/a" });
    };
    expect((await Promise.all([rebuild(false), work()]))[0].drifted).toBe(1);
    expect(await list()).toBe("allowed");
    expect((await rebuild(true)).drift).toEqual([]);
  });

  it.each([
    ["update entries set body = replace(body, 'filesystem', 'coding') where run is not null", "does not match"],
    ["delete from entries where seq = 2", "Entry 2 is missing"],
    ["delete from entries where seq = (select max(seq) from entries)", "the last checkpoint covers"],
    ["update entries set run = null", "another run"],
    ["update blobs set body = set_byte(body, 20, get_byte(body, 20) # 1) where name = 'opening'", "has been altered"],
    ["update blobs set body = substring(body, 1, 40) where get_byte(body, 0) = 1", "has been altered"],
  ])("changes nothing after: %s", async (damage, message) => {
    const { run, rebuild } = await setUp();
    for (const table of ["entries", "blobs"]) await run(`alter table ${table} disable trigger user`);
    await run(damage);
    await run("delete from cases");
    await expect(rebuild(false)).rejects.toThrow(message);
    expect(await run("select id from cases")).toEqual([]);
  });

  it("refuses a ledger that is not the checkpoint's", async () => {
    const { seen, rebuild } = await setUp();
    await expect(rebuild(true, { ...seen, root: "0".repeat(64) })).rejects.toThrow("not those of the last checkpoint");
  });
});
