import { randomBytes } from "node:crypto";
import { mkdtemp, readdir, rm, statfs, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Client } from "@/lib/client/client";
import { verify } from "@/test/bundles";
import { postgresEngine } from "@/test/databases";
import { enrolPerson, openAgent } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { buildCluster, SETUP_CODE } from "./cluster";

async function start(...where: Parameters<typeof buildCluster>) {
  const cluster = await buildCluster(...where);
  onTestFinished(cluster.remove);
  const [node] = cluster.nodes;
  await node.start();
  const owner = await enrolPerson(node.url, SETUP_CODE, "Owner");
  await owner.apply(PAYMENTS);
  const agent = await openAgent(node.url, owner, "clerk");
  const granted: string[] = [];
  async function act(padding = 1) {
    const view = await agent.propose("read_invoice", { id: randomBytes(padding).toString("hex") }, { redeem: true });
    expect(view.redeemed).toBe(true);
    granted.push(view.id);
  }
  await act();

  async function resumes() {
    await vi.waitFor(act, { timeout: 60_000, interval: 100 });
    for (const id of granted) expect((await agent.get(id)).capabilityState).toBe("redeemed");
    expect((await verify(await (await owner.client.send("exportBundle")).text())).failure).toBeUndefined();
    expect(node.crashes).toBe(0);
  }
  return { ...cluster, node, act, resumes };
}

async function refused(what: string, call: () => Promise<unknown>, message = /database/) {
  const began = performance.now();
  await expect(call()).rejects.toMatchObject({ code: "unavailable", message: expect.stringMatching(message) });
  if (process.env.CHAOS_TIMES) console.log(`${what}: refused in ${Math.round(performance.now() - began)} ms`);
}

it.skipIf(postgresEngine.skip)("refuses while PostgreSQL is down or silent, and resumes", async () => {
  const { postgres, node, act, resumes } = await start(false);
  await postgres?.control("stop", "--mode=immediate");
  await refused("down", act);
  await refused("still down", () => new Client({ url: node.url }).call("health"));
  await postgres?.control("start");
  await resumes();

  node.proxy?.silence(true);
  const first = refused("silent", act);
  await new Promise((resolve) => setTimeout(resolve, 500));
  await Promise.all([first, refused("silent, and queued", act)]);
  node.proxy?.silence(false);
  await resumes();
});

/** The mount point of a small file system that holds nothing else. */
const disk = process.env.CHAOS_SMALL_DISK ?? "";

describe.skipIf(!disk)("with the disk full", { timeout: 180_000 }, () => {
  async function fill() {
    const { blocks, bsize } = await statfs(disk);
    if (blocks * bsize > 2 ** 29) throw new Error("CHAOS_SMALL_DISK must be a file system of at most 512 MB.");
    const folder = await mkdtemp(join(disk, "ballast-"));
    const free = () => rm(folder, { recursive: true, force: true });
    onTestFinished(free);
    await expect(writeFile(join(folder, "zeros"), Buffer.alloc(blocks * bsize))).rejects.toThrow("ENOSPC");
    return free;
  }

  it("under the data folder alone, decides on and refuses checkpoints", async () => {
    const { node, act, resumes } = await start(false, disk, tmpdir());
    const free = await fill();
    await act();
    await refused("a checkpoint", () => new Client({ url: node.url }).send("getCheckpoint"), /disk is full/);
    await act();
    await free();
    await resumes();
  });

  it.each(["PostgreSQL", "the embedded database"])("under %s, refuses and resumes", async (name) => {
    const { node, act, resumes } = await start(name !== "PostgreSQL", disk);
    const free = await fill();
    // Files have some room left in them.
    await vi.waitFor(() => refused(`${name}, full`, () => act(20_000)), { timeout: 60_000, interval: 1 });
    for (let again = 0; again < 3; again++) await refused(`${name}, still full`, () => act(200_000));
    await refused("a checkpoint", () => new Client({ url: node.url }).send("getCheckpoint"), /full|database/);
    const probe = async () => (await fetch(`${node.url}/api/ready`)).status;
    expect([await probe(), await probe()]).toEqual([503, 503]);
    await free();
    // With no call in between, since a load balancer would send none.
    await expect.poll(probe, { timeout: 60_000 }).toBe(200);
    await resumes();
    expect((await readdir(node.dataDir)).filter((file) => file.endsWith(".tmp"))).toEqual([]);
  });
});
