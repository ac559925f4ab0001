import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { isRedemption } from "@/lib/schema/call";
import { postgresEngine } from "@/test/databases";
import { copyEmbeddedTemplate } from "@/test/embedded-template";
import { CHECKS, runChecks, type Aftermath } from "./checks";
import { buildCluster, type Cluster } from "./cluster";
import { HALTED_ROLE } from "./pack";
import { readStored, runChaos, withDatabase } from "./run";

const LONG = 300_000;
const NOTHING_FOUND = Object.fromEntries(Object.keys(CHECKS).map((name) => [name, []]));

it("one node on the embedded database survives each kind of fault", { timeout: LONG }, async () => {
  const cluster = await buildCluster(true);
  onTestFinished(cluster.remove);
  await copyEmbeddedTemplate(cluster.nodes[0].dataDir);
  expect(await runChecks(await runChaos(cluster, { seed: "short", faults: 3 }))).toEqual(NOTHING_FOUND);
});

describe.skipIf(postgresEngine.skip)("two nodes on PostgreSQL", () => {
  let cluster: Cluster;
  let aftermath: Aftermath;
  beforeAll(async () => {
    cluster = await buildCluster(false);
    aftermath = await runChaos(cluster, { seed: "short", faults: 9 });
  }, LONG);
  afterAll(() => cluster.remove());

  it("survive each kind of fault", async () => expect(await runChecks(aftermath)).toEqual(NOTHING_FOUND));

  const told = (role: string) => aftermath.journal.redemptions.find((one) => one.role === role)!;
  const place = (type: string) => aftermath.entries.findIndex((entry) => entry.type === type);
  const redemption = (role: string) =>
    aftermath.entries.find((entry) => isRedemption(entry) && entry.case === told(role).case)!;

  it.each<[keyof typeof CHECKS, string, (copy: Aftermath) => unknown]>([
    ["no acknowledged entry lost", "a lost redemption", ({ entries }) => entries.splice(redemption("clerk").seq, 1)],
    ["no capability spent twice", "a second grant", ({ journal }) => journal.redemptions.push(told("clerk"))],
    ["no capability spent twice", "a second entry", ({ entries }) => entries.push(redemption("clerk"))],
    [
      "no redemption after a halt",
      "an entry under a halt",
      ({ entries }) => entries.splice(place("halt.issued") + 1, 0, redemption(HALTED_ROLE)),
    ],
    [
      "no redemption after a halt",
      "a grant under a halt",
      ({ journal }) => journal.halts.set("halt_1", { from: told(HALTED_ROLE).sent - 1, until: Infinity }),
    ],
    [
      "no broken invariant",
      "payments without grants",
      (copy) => (copy.entries = copy.entries.filter(({ tool }) => tool !== "grant")),
    ],
    ["one chain that verifies", "a fork", ({ entries }) => (entries[0]!.time = "2000-01-01T00:00:00.000Z")],
    [
      "one chain that verifies",
      "an altered bundle",
      ({ bundles }) => (bundles[1] = bundles[1]!.replace("Do the day", "Do the night")),
    ],
    ["no entry from the future", "a leap", ({ entries }) => (entries.at(-1)!.time = "2999-01-01T00:00:00.000Z")],
    ["no crash and no unexpected answer", "a crash", (copy) => copy.crashes++],
    ["no crash and no unexpected answer", "a 500", ({ journal }) => journal.surprises.push("The server failed.")],
  ])("the check of %s finds %s", async (check, _, damage) => {
    const copy = structuredClone(aftermath);
    damage(copy);
    expect(await CHECKS[check](copy)).not.toEqual([]);
  });

  it("the check of projections finds an edited row", async () => {
    const stored = await withDatabase(cluster, async (database) => {
      await database.rows(sql`update cases set tool = 'other' where id = ${told("clerk").case}`);
      return readStored(database);
    });
    expect(CHECKS["projections equal to a rebuild"]({ ...aftermath, ...stored })).toHaveLength(1);
  });
});
