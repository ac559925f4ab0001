import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Client } from "@/lib/client/client";
import { openCheckpoint } from "@/lib/log/checkpoint";
import { hashEntry } from "@/lib/log/entry";
import { Frontier } from "@/lib/log/merkle";
import { verifyConsistency, verifyInclusion } from "@/lib/log/proof";
import { project } from "@/lib/fold/project";
import { Overlay } from "@/lib/base/state";
import { engines, postgresEngine } from "@/test/databases";
import { startDeployment, type Agent, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { sqlState } from "../database-errors";
import { serve } from "../serve";
import { listEntries } from "./entries";
import { readEvents } from "./events";
import { isReadText } from "./read-texts";

let gate: Deployment;
let agent: Agent;
const small = { to: "A", amount: 1 };
const run = (text: string) => gate.context.database.rows(sql.raw(text));

function useDeployment(engine) {
  beforeEach(async () => {
    gate = await startDeployment(engine);
    await gate.owner.apply(PAYMENTS);
    agent = await gate.agent("clerk");
  });
  afterEach(async () => {
    vi.restoreAllMocks();
    if (!gate.context.closing.aborted) await gate.close();
  });
}

/** Walks the whole chain, and checks it against the published checkpoint. */
async function wholeChain() {
  const { context, owner } = gate;
  const checkpoint = openCheckpoint(await (await owner.client.send("getCheckpoint")).text(), context.identity.vkey);
  const chain = (await listEntries(context.database, { limit: 10_000 })).reverse();
  const tree = new Frontier();
  const lastOfRun = new Map();
  chain.forEach(({ entry }, seq) => {
    expect(entry).toMatchObject({ v: 2, seq, prev: chain[seq - 1]?.hash ?? null });
    if (entry.run) expect(entry.runPrev).toBe(lastOfRun.get(entry.run) ?? null);
    lastOfRun.set(entry.run, hashEntry(entry));
    tree.append(hashEntry(entry));
  });
  expect(checkpoint).toMatchObject({ size: chain.length, root: tree.root() });
  return { chain, checkpoint };
}

describe.each(engines)("the store on $name", (engine) => {
  if (engine.skip) return it.skip("needs PostgreSQL");
  useDeployment(engine);

  it("commits simultaneous writes in groups, on one chain with proofs", async () => {
    const before = (await wholeChain()).checkpoint;
    const grew = vi.fn();
    gate.context.store.events.on("grew", grew);
    const event = { type: "run.instructed", run: agent.run, tier: 2, blobs: { text: "Go on" } } as const;
    await Promise.all(Array.from({ length: 100 }, () => gate.context.store.write((tx) => tx.append(event))));
    expect(grew).toHaveBeenCalledTimes(1);

    const { size, root } = (await wholeChain()).checkpoint;
    expect(size).toBe(before.size + 100);
    const { hash, proof } = await gate.owner.client.call("getEntry", { id: "37" });
    expect(verifyInclusion({ leaf: hash, index: 37, size, proof, root })).toBe(true);
    const consistency = await gate.owner.client.call("getConsistency", { query: { from: before.size, to: size } });
    expect(
      verifyConsistency({ size1: before.size, size2: size, root1: before.root, root2: root, ...consistency }),
    ).toBe(true);
  });

  it("is append-only in the database too", async () => {
    await wholeChain();
    for (const [table, column] of Object.entries({ entries: "body", blobs: "body", checkpoints: "note" })) {
      for (const change of [`update ${table} set ${column} = ''`, `delete from ${table}`, `truncate ${table}`]) {
        expect(await run(change).catch(sqlState)).toBe("23001");
      }
    }
  });

  it("advances the chain only on a commit, and allows nothing when one fails", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => undefined);
    const { size } = (await wholeChain()).checkpoint;
    await run("alter table cases add constraint full_disk check (false) not valid");
    const doomed = agent.propose("pay", { to: "private payee", amount: 900 }, { redeem: true });
    await expect(doomed).rejects.toMatchObject({ code: "unavailable" });
    expect(String(logged.mock.calls)).not.toContain("private payee");
    await run("alter table cases drop constraint full_disk");

    const halfDone = gate.context.store.write((tx) => {
      tx.append({ type: "run.instructed", run: agent.run, tier: 2, blobs: { text: "Lost" } });
      throw new Error("A fault");
    });
    await expect(halfDone).rejects.toThrow("A fault");
    expect((await wholeChain()).checkpoint.size).toBe(size);
    expect((await agent.propose("pay", small)).diff.world[0]?.after).toBe(1);
    await wholeChain();
  });

  it("keeps free text out of entries, and holds no projection that the ledger does not give", async () => {
    await agent.observe("some private text");
    await agent.propose("pay", { to: "A", amount: 1, memo: "some private text" }, { redeem: true });
    await gate.owner.reject((await agent.propose("purge")).id, "some private text");
    await gate.owner.approve((await agent.propose("close_account")).id);
    await agent.propose("pay", { to: "blocked", amount: 1 });
    const { chain } = await wholeChain();
    expect(JSON.stringify(chain)).not.toContain("private");

    const state = new Overlay();
    for await (const { entry, event } of readEvents(gate.context.database, 0, chain.length)) {
      project(state, event, { ...entry, hash: hashEntry(entry) });
    }
    const rebuilt = [...state.writes()].filter(([, , value]) => value !== undefined);
    const stored = await gate.context.store.read((now) => rebuilt.map(([scope, key]) => now.get(scope, key)));
    expect(stored).toEqual(rebuilt.map(([, , value]) => value));
    const inRows = rebuilt.filter(([scope]) => !isReadText(scope));
    expect(await run("select 1 from records union all select 1 from cases")).toHaveLength(inRows.length);
  });

  it("refuses a ledger that was cut back, while running and at the next start", async () => {
    vi.spyOn(console, "error").mockImplementation(() => undefined);
    await agent.propose("pay", small);
    const { size } = (await wholeChain()).checkpoint;
    await run("alter table entries disable trigger append_only");
    await run(`delete from entries where seq >= ${size - 2}`);
    await expect(agent.propose("pay", small)).rejects.toThrow(/does not extend/);
    await gate.close();
    await expect(serve(gate.options)).rejects.toThrow(/does not extend/);
  });
});

describe.skipIf(postgresEngine.skip)("two nodes on one PostgreSQL", () => {
  useDeployment(postgresEngine);

  it("decide again on conflict: one chain, one redemption, one shared limit", async () => {
    const other = await serve(gate.options);
    const clients = [agent.client, new Client({ url: other.url, token: agent.key })];
    const onBoth = (count: number, call) => Array.from({ length: count }, (_, i) => call(clients[i % 2]));
    const action = { tool: "pay", args: { to: "A", amount: 500 } };
    const { capability } = await agent.propose(action.tool, action.args);
    const spent = await Promise.allSettled(
      onBoth(50, (client) => client.call("redeem", { body: { ...action, capability } })),
    );
    expect(spent.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
    const paid = await Promise.all(
      onBoth(30, (client) => client.call("propose", { id: agent.run, body: { ...action, redeem: true } })),
    );
    expect(paid.filter(({ status }) => status === "allowed")).toHaveLength(9);
    await other.close();
    await wholeChain();
  });

  it("are bound by each other's amendment and revocation, whatever they hold in memory", async () => {
    const other = await serve(gate.options);
    const client = new Client({ url: other.url, token: agent.key });
    const { constitution } = await client.call("getManifest");
    const propose = (more = {}) =>
      client.call("propose", { id: agent.run, body: { tool: "pay", args: small, ...more } });
    expect(await propose({ constitution })).toMatchObject({ status: "allowed" });
    await gate.owner.apply("pack: more\ntools: { look: { kind: read } }");
    await expect(propose({ constitution })).rejects.toMatchObject({ code: "conflict" });
    expect(await propose()).toMatchObject({ status: "allowed" });
    await gate.owner.client.call("revokeAgent", { id: (await client.call("getRun", { id: agent.run })).agent });
    await expect(propose()).rejects.toMatchObject({ code: "unauthenticated" });
    await other.close();
  });

  it("do not start without the ledger's own signing key", async () => {
    await gate.close();
    const path = join(gate.options.dataDir, "signing-key.pem");
    await rm(path);
    await expect(serve(gate.options)).rejects.toThrow(/signing-key.pem is missing/);
    const stranger = await startDeployment(postgresEngine);
    await stranger.close();
    await writeFile(path, await readFile(join(stranger.options.dataDir, "signing-key.pem")));
    await rm(join(gate.options.dataDir, "checkpoint.txt"));
    await expect(serve(gate.options)).rejects.toThrow(/not this ledger's/);
  });
});
