import { existsSync } from "node:fs";
import { MAX_LOG_CHARS } from "@/lib/agentteams/csv";
import { isOurExport } from "@/lib/agentteams/decision-rows";
import { count } from "@/lib/encoding/count";
import { Refusal } from "@/lib/errors";
import { UsageError, type Invocation, type Outcome } from "../command";
import { readBytes } from "../files";
import { destination, save } from "../save";
import { openSession } from "../session";

type Options = { out: string; replace?: boolean };

export async function run({ options: { out, replace } }: Invocation<Options>): Promise<Outcome> {
  const path = await destination(out);
  // A project's own log goes by the same name, and its halts are on record nowhere else.
  if (!replace && existsSync(path) && !isOurExport((await readBytes(path, MAX_LOG_CHARS)).toString())) {
    throw new UsageError(`${out} holds rows that are not from an export. Name another file, or add --replace.`);
  }
  const { client } = await openSession();
  const bytes = await save(download(await client.send("getDecisionsLog")), path);
  return { json: { file: out, bytes }, text: `Wrote ${count(bytes, "byte")} to ${out}.` };
}

async function* download(response: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? [];
  } catch {
    throw new Refusal("unavailable", "The download was cut off, so nothing was written.");
  }
}
