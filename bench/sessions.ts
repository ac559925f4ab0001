import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { gunzipSync } from "node:zlib";
import { textOfResult } from "@/lib/base/leaves";
import { readTrajectories } from "@/lib/lab/import/read";
import type { Trajectory } from "@/lib/lab/trajectory";
import type { Coder } from "./coder";

export const SESSIONS = "../shared/data/sessions/sessions.jsonl.gz";

export async function readSessions(): Promise<Trajectory[]> {
  const runs: Trajectory[] = [];
  for (const line of gunzipSync(readFileSync(SESSIONS)).toString().trim().split("\n")) {
    const { id, lines } = JSON.parse(line) as { id: string; lines: unknown[] };
    const file = Readable.from([Buffer.from(lines.map((one) => JSON.stringify(one)).join("\n"))]);
    for await (const run of readTrajectories(file, { file: id, warn: console.warn })) runs.push(run);
  }
  return runs;
}

export type Tally = { calls: number; allowed: number };

/** Sends a session to be judged and recorded. Nothing of it is run. A call that is stopped has its result observed. */
export async function play(coder: Coder, { cwd, steps }: Trajectory, tally: Tally): Promise<void> {
  await coder.open("", cwd);
  const ids = new Map<number, string | undefined>();
  for (const [index, step] of steps.entries()) {
    if (step.type === "instruction") await coder.instruct(step.text);
    else if (step.type === "content") await coder.observe(step.text, step.source);
    // A garbled name is refused unjudged.
    else if (step.type === "call" && !/\p{Cc}/u.test(step.tool)) {
      ids.set(index, await coder.propose(step, step.cwd));
      tally.calls++;
      if (ids.get(index) !== undefined) tally.allowed++;
    } else if (step.type === "result") {
      const id = ids.get(step.call);
      if (id === undefined) await coder.observe(textOfResult(step.result) || "…", "a tool");
      else await coder.report(id, step.result, !step.failed);
    }
  }
}
