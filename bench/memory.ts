import { Client } from "@/lib/client/client";
import { createAgentKey, signCase } from "@/lib/client/signing";
import { openCallers } from "./callers";
import { drive } from "./drive";
import { enrolOwner } from "./owner";
import { onPostgres } from "./postgres";
import { startGate } from "./servers";

// Resident memory under load, with agents waiting on holds throughout. BENCH_MINUTES shortens it.

const MINUTES = Number(process.env.BENCH_MINUTES ?? 10);
const WAITING = 1000;
const HOLDS_OF_A_KEY = 20;
const SAMPLES_A_MINUTE = 12;

await onPostgres(async ({ fresh }) => {
  const { dataDir, databaseUrl } = await fresh();
  const gate = await startGate(dataDir, databaseUrl);
  const owner = await enrolOwner(gate);
  const callers = await openCallers([gate], owner, 32, 1);

  const holds: { client: Client; id: string }[] = [];
  while (holds.length < WAITING) {
    const client = new Client({ url: gate.url, token: (await createAgentKey(owner, { role: "coding" })).key });
    const run = await client.call("openRun", { body: { instruction: "Tidy up.", cwd: "/project" } });
    for (let n = 0; n < HOLDS_OF_A_KEY; n++) {
      const { id, status } = await client.call("propose", {
        id: run.id,
        body: { tool: "Bash", args: { command: `rm data${n}.db` } },
      });
      if (status !== "held") throw new Error(`The case is ${status}, so nobody would wait.`);
      holds.push({ client, id });
    }
  }
  const waits = holds.map(async ({ client, id }) => {
    for (;;) {
      const { status } = await client.call("getCase", { id, query: { wait: 120 } });
      if (status !== "held") return status;
    }
  });

  const minutes = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    const samples = [];
    let requests = 0;
    for (let sample = 0; sample < SAMPLES_A_MINUTE; sample++) {
      requests += (await drive(callers, 60 / SAMPLES_A_MINUTE)).latencies.length;
      samples.push(Math.round(gate.megabytes()));
    }
    minutes.push({ minute, requests, "least MB": Math.min(...samples), "most MB": Math.max(...samples) });
  }
  console.table(minutes);
  const peak = (from: number, to: number): number =>
    Math.max(...minutes.slice(Math.floor(from * MINUTES), Math.ceil(to * MINUTES)).map((row) => row["most MB"]));
  console.log(
    `The peak of the last third over that of the middle third: ${(peak(2 / 3, 1) / peak(1 / 3, 2 / 3)).toFixed(2)}.`,
  );

  // They really were waiting: one is signed, and a halt ends the rest.
  await signCase(owner, await owner.client.call("getCaseFile", { id: holds[0]?.id ?? "" }), { type: "approve" });
  await waits[0];
  await owner.client.call("halt", { body: { scope: { kind: "all" }, reason: "The bench is over." } });
  const ends = await Promise.all(waits);
  console.log(
    `Of ${WAITING} waiting agents, ${ends.filter((status) => status === "allowed").length} was allowed, and ${ends.filter((status) => status === "halted").length} were halted.`,
  );
  await gate.stop();
});
