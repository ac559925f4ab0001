import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Client } from "@/lib/client/client";
import { createAgentKey, enrol, move, type Signatory } from "@/lib/client/signing";
import { keyPairFromSeed } from "@/lib/people/ed25519";
import type { Caller } from "./drive";

export type Running = { url: string; megabytes: () => number; stop: () => Promise<void> };

const SETUP_CODE = "a setup code for the bench";

async function start(args: string[], env: Record<string, string | undefined>): Promise<Running> {
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, ...env } as never,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const kill = (): void => void child.kill("SIGKILL");
  process.on("exit", kill).setMaxListeners(0);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "exit")]);
  if (typeof line !== "string") throw new Error(`${args.join(" ")} did not start.`);
  return {
    url: JSON.parse(line).url.replace("localhost", "127.0.0.1"),
    // Resident memory, where there is a /proc.
    megabytes: () => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1024,
    async stop() {
      child.kill();
      await once(child, "close");
      process.off("exit", kill);
    },
  };
}

export const startPlain = (DATABASE_URL: string): Promise<Running> =>
  start(["bench/load/plain-server.js"], { DATABASE_URL });

/** `BENCH_NODE_FLAGS` go to the server's Node, for `--cpu-prof`. */
export function startGate(dataDir: string, DATABASE_URL?: string): Promise<Running> {
  const flags = process.env.BENCH_NODE_FLAGS?.split(" ") ?? [];
  const args = [...flags, "bin/countersign.js", "serve", "--json", "--no-pages", "--port", "0", "--data", dataDir];
  return start(args, { DATABASE_URL, COUNTERSIGN_SETUP_CODE: SETUP_CODE });
}

export async function enrolOwner({ url }: Running, code = SETUP_CODE): Promise<Signatory> {
  const { key, signer } = keyPairFromSeed(randomBytes(32));
  const { token } = await enrol(new Client({ url }), { code, name: "Bench", key, label: "bench" });
  return { client: new Client({ url, token }), signer };
}

/** A payment has a traced target, two rules, an effect on the shared world and an invariant over it. */
const packNamed = (name: string): string => `
pack: ${name}
world: { paid: {} }
tools:
  pay:
    kind: send
    risk: medium
    says: "Pay {amount} EUR to {to}"
    targets: [to]
    askedBy: [pay]
    effects: [{ add: "paid[day(now)]", value: args.amount }]
rules:
  - { id: large, tool: pay, when: args.amount > 1000, then: hold, because: A large payment needs a person. }
  - { id: positive, tool: pay, when: args.amount <= 0, then: deny, because: A payment is positive. }
invariants:
  - { id: daily, must: "after.paid.all(d, after.paid[d] <= 1000000000)", because: There is a daily limit. }
roles:
  ${name}: { tools: [pay] }
`;

/** Each caller has its own key and run. They are spread over `worlds` packs, and over the nodes. */
export async function openCallers(
  nodes: Running[],
  owner: Signatory,
  callers: number,
  worlds: number,
): Promise<Caller[]> {
  const roles = Array.from({ length: worlds }, () => `payer-${randomBytes(4).toString("hex")}`);
  for (const pack of roles) await move(owner, { type: "amend", pack, base: null, source: packNamed(pack) });
  const opened: Caller[] = [];
  for (let index = 0; index < callers; index++) {
    const { url } = nodes[index % nodes.length] ?? { url: "" };
    const { key } = await createAgentKey(owner, { role: roles[index % worlds] ?? "" });
    const { id } = await new Client({ url, token: key }).call("openRun", { body: { instruction: "Pay Acme." } });
    opened.push({ url: `${url}/api/v1/runs/${id}/cases`, key });
  }
  return opened;
}
