import { describe, expect, it, vi } from "vitest";
import { startServe } from "@/test/command-line";
import { engines } from "@/test/databases";
import { enrolPerson, openAgent, SETUP_CODE } from "@/test/deployment";
import { freePort } from "@/test/free-port";
import { PAYMENTS } from "@/test/packs";

describe.each(engines)("kill -9 on $name", ({ skip, create }) => {
  it.skipIf(skip)(
    "loses no hold and no acknowledged entry, and repeats no action",
    { timeout: 180_000 },
    async ({ onTestFinished }) => {
      const { url: databaseUrl, dataDir } = await create();
      const flags = ["--data", dataDir, "--port", String(await freePort())];
      const env = { COUNTERSIGN_SETUP_CODE: SETUP_CODE, ...(databaseUrl && { DATABASE_URL: databaseUrl }) };
      let server = await startServe(flags, env);
      onTestFinished(async () => void (await server.stop("SIGKILL")));
      const owner = await enrolPerson(server.url, SETUP_CODE, "Owner");
      await owner.apply(PAYMENTS);
      const agent = await openAgent(server.url, owner, "clerk");
      const held = await agent.propose("purge");
      const payment = { to: "A", amount: 1 };
      const spent = [];

      for (let kills = 1; kills <= 2; kills++) {
        const payers = Array.from({ length: 8 }, async () => {
          for (let sent = 0; sent < 300; sent++) {
            const { id, capability } = await agent.propose("pay", payment);
            await agent.redeem(capability, "pay", payment);
            spent.push({ id, capability });
          }
        });
        const ended = Promise.allSettled(payers);
        await vi.waitUntil(() => spent.length >= kills * 40, { timeout: 60_000, interval: 5 });
        await server.stop("SIGKILL");
        await ended;
        server = await startServe(flags, env);
      }

      for (const { id, capability } of spent) {
        expect((await agent.get(id)).capabilityState).toBe("redeemed");
        await expect(agent.redeem(capability, "pay", payment)).rejects.toMatchObject({ code: "capability_spent" });
      }
      const { cases } = await owner.client.call("listCases", { query: { limit: 500 } });
      const redeemed = cases.filter(({ capabilityState }) => capabilityState === "redeemed");
      expect((await agent.propose("pay", payment)).diff.world[0]?.before).toBe(redeemed.length);
      await owner.approve(held.id);
      await agent.redeem((await agent.get(held.id)).capability, "purge");
    },
  );
});
