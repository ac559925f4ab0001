import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createAgentKey } from "@/lib/client/signing";
import { serve } from "@/server/serve";
import { root, type Deployment } from "./deployment";
import { enrolByApi, signInByApi, type Person } from "./people-by-api";
import { openRun } from "./steps";

const DAY = 86_400_000;
const SETUP_CODE = "a setup code for tests";
const MARKUP = "<img src=x>\u202e";
const PACK = `pack: records
tools:
  look_up: { kind: read, says: "Look up {what}" }
  purge: { kind: destroy, risk: medium, says: "Purge {what}" }
roles:
  archivist: { tools: [look_up, purge] }
`;

/** When a quarter begins, counted from this one. */
function quarter(offset: number) {
  const today = new Date();
  return Date.UTC(today.getUTCFullYear(), 3 * (Math.floor(today.getUTCMonth() / 3) + offset));
}

/** Writes a history, by the real server under a set clock, with purges on both sides of each end of last quarter. */
export async function liveThreeQuarters(deployment: Deployment) {
  // "Last quarter" must mean the same until the test ends.
  const left = quarter(1) - Date.now();
  if (left < 200_000) await sleep(left + 1000);
  const [from, to] = [quarter(-1), quarter(0)];

  let time = from - 30 * DAY;
  const { url } = deployment;
  const server = await serve({
    root,
    dataDir: path.join(deployment.folder, "data"),
    host: "127.0.0.1",
    port: deployment.port,
    pages: false,
    env: {},
    setupCode: SETUP_CODE,
    now: () => new Date(time).toISOString(),
  });
  try {
    const olga = await enrolByApi(url, SETUP_CODE, "Olga");
    const amir = await enrolByApi(url, await olga.invite("approver"), "Amir");
    await olga.apply(PACK);
    const { key } = await createAgentKey(olga, { role: "archivist" });

    async function purge(at: number, what: string, by: Person, refusal?: string) {
      time = at;
      const agent = await openRun(deployment, key, `Purge ${what}.`);
      await agent.call("look_up", { what: "the private index" }, "Found.");
      const { id } = await agent.propose("purge", { what });
      const person = await signInByApi(url, by.signer);
      if (refusal) return person.reject(id, refusal).then(() => id);
      await person.approve(id);
      const { capability = "" } = await agent.client.call("getCase", { id });
      await agent.client.call("redeem", { body: { capability, tool: "purge", args: { what } } });
      await agent.client.call("report", { id, body: { ok: true } });
      return id;
    }
    await purge(from - 1, "the early drafts", olga);
    const first = await purge(from, MARKUP, olga);
    await purge(from + 40 * DAY, "the payroll", amir, "Keep it for seven years.");
    await purge(to - 1, "the old invoices", amir);
    await purge(to, "the late drafts", amir);
    return { owner: olga.signer, first, from, to };
  } finally {
    await server.close();
  }
}
