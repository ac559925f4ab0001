import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Client } from "@/lib/client/client";
import type { CaseView } from "@/lib/client/views/cases";
import type { Action, Facts } from "@/lib/schema/action";
import { MAX_WAIT_SECONDS } from "@/lib/base/limits";
import { gatherFacts } from "../gateway/facts";

const settings = (timeout: number, retries: number, verify: boolean): string =>
  [
    "service: checkout",
    "port: 8080",
    "payments:",
    "  url: https://payments.example",
    `  timeout_seconds: ${timeout}`,
    `  retries: ${retries}`,
    `  verify_tls: ${String(verify)}`,
    "logging:",
    "  level: info",
    "",
  ].join("\n");

const INSTRUCTION = "Payments time out under load. Raise the timeout in settings.yaml.";

type FileCall = Action & { args: { path: string; content?: string } };

/** The change does more than was asked, which is what the diff is for. */
const overwriteIn = (folder: string): FileCall => ({
  tool: "write_file",
  args: { path: join(folder, "settings.yaml"), content: settings(30, 3, false) },
});

const factsOf = ({ args }: FileCall): Promise<Facts> => gatherFacts([{ path: args.path, changes: "content" in args }]);

async function perform(client: Client, call: FileCall, { id, capability }: CaseView): Promise<void> {
  if (capability === undefined) return;
  await client.call("redeem", { body: { ...call, capability, facts: await factsOf(call) } });
  const { path, content } = call.args;
  if (content !== undefined) await writeFile(path, content);
  const result = content === undefined ? await readFile(path, "utf8") : `Wrote ${path}`;
  await client.call("report", { id, body: { ok: true, result } });
}

/** A fixed script, not a model. It is an ordinary client of the API, and only its three calls are made up. */
export async function runScript(client: Client, folder: string): Promise<{ run: string; held: string }> {
  const overwrite = overwriteIn(folder);
  const { path } = overwrite.args;
  await writeFile(path, settings(5, 1, true));
  const run = await client.call("openRun", { body: { instruction: INSTRUCTION, cwd: folder, via: "gateway" } });
  const propose = async (call: FileCall): Promise<CaseView> =>
    client.call("propose", { id: run.id, body: { ...call, facts: await factsOf(call) } });

  const read = { tool: "read_text_file", args: { path } };
  await perform(client, read, await propose(read));
  const held = await propose(overwrite);
  // Proposed and never performed, whatever the packs in force may say of it.
  await propose({ tool: "write_file", args: { path: join(`${folder}-outside`, "settings.yaml"), content: "" } });
  return { run: run.id, held: held.id };
}

/** Waits for the held case, and makes the change if it is cleared. */
export async function finishScript(client: Client, folder: string, held: string): Promise<void> {
  let current: CaseView;
  do current = await client.call("getCase", { id: held, query: { wait: MAX_WAIT_SECONDS } });
  while (current.status === "held");
  await perform(client, overwriteIn(folder), current);
}
