import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { readKeyFile, unlock } from "@/cli/key-file";
import { second, signCase } from "@/lib/client/signing";
import { rebuild } from "@/server/ithz/rebuild";
import { verify } from "../bundles";
import { embeddedEngine, engines } from "../databases";
import { scratchFolder } from "../scratch-folder";
import { PUBLIC_URL, type Gate } from "./gate";
import { releases } from "./releases";
import { restoredGate } from "./restored";
import { storageOf } from "./surfaces";

const YEAR_MS = 365 * 86_400_000;

describe.each(releases)("the database of $version", ({ text, json }) => {
  const { vkey, owner: firstOwner, passphrase, agentKey, held, motion } = json("release.json");

  async function unlocked(name: string) {
    // Unlocking encrypts an old key anew.
    const home = scratchFolder({ "key.json": text(`keys/${name}/key.json`) });
    vi.stubEnv("COUNTERSIGN_HOME", home).stubEnv("COUNTERSIGN_PASSPHRASE", passphrase);
    return (await unlock(await readKeyFile()).finally(vi.unstubAllEnvs)).signer;
  }
  // Once for each key, since scrypt is slow by design.
  const signers: Record<string, Awaited<ReturnType<typeof unlocked>>> = {};

  it("has its migrations unchanged, and an embedded engine that reads its folder", async () => {
    expect(await storageOf((await embeddedEngine.create()).dataDir)).toMatchObject(json("storage.json"));
  });

  describe.each(engines.filter(({ skip }) => !skip))("on $name", (engine) => {
    let gate: Gate;

    const signIn = async (name: string) => gate.signIn((signers[name] ??= await unlocked(name)));
    const drift = async () => {
      const { database, store } = gate.context;
      return (await rebuild(database, { check: true, seen: store.tree })).drift;
    };

    beforeAll(async () => {
      const place = engine.name === "embedded" ? { dataDir: scratchFolder() } : await engine.create();
      gate = await restoredGate({ text, json }, place);
    });
    afterAll(() => gate.stop());

    it("has the projections that this version makes of its ledger", async () => {
      expect(await drift()).toEqual([]);
    });

    it("answers as that release did", async () => {
      const { client, token } = await signIn("owner");
      for (const [route, answer] of Object.entries(json("answers.json"))) {
        const given = await gate.fetch(`${PUBLIC_URL}/api/v1/${route}`, {
          headers: { authorization: `Bearer ${token}` },
        });
        expect(await given.json(), route).toMatchObject(answer);
      }
      const { cases } = await client.call("listCases", { query: { limit: 500 } });
      const files = await Promise.allSettled(cases.map(({ id }) => client.call("getCaseFile", { id })));
      const erased = cases.map(({ says }) => (/erased/i.test(says) ? "erased" : undefined));
      expect(files.map((file) => file.reason?.code)).toEqual(erased);
      expect(new Set(erased).size).toBe(2);
    });

    it("finishes the case and the motion that were waiting", async () => {
      const [owner, approver, agent] = [await signIn("owner"), await signIn("approver"), gate.clientFor(agentKey)];
      const { id, tool, args } = held;
      await signCase(approver, await approver.client.call("getCaseFile", { id }), { type: "approve" });
      const { capability } = await agent.call("getCase", { id });
      expect(await agent.call("redeem", { body: { capability, tool, args } })).toMatchObject({
        capabilityState: "redeemed",
      });
      const { motions } = await owner.client.call("listMotions");
      expect(await second(owner, motions.find((one) => one.id === motion).statement)).toMatchObject({
        status: "carried",
      });
    });

    it("takes a new case years later, and extends the old checkpoints", async () => {
      gate.advance(30 * YEAR_MS);
      const agent = gate.clientFor(agentKey);
      const { id } = await agent.call("openRun", { body: { instruction: "Pay A." } });
      const body = { tool: "pay", args: { to: "A", amount: 1 }, redeem: true };
      expect(await agent.call("propose", { id, body })).toMatchObject({ status: "allowed", redeemed: true });
      expect(await drift()).toEqual([]);

      const bundle = await (await (await signIn("owner")).client.send("exportBundle")).text();
      const since = text("checkpoints/early.txt") + text("checkpoints/last.txt");
      const { failure, checks } = await verify(bundle, { vkey, owner: firstOwner, since });
      expect(failure).toBeUndefined();
      expect(checks.map(({ name }) => name)).toContain("since");
    });
  });
});
