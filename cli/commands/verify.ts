import { createReadStream } from "node:fs";
import { messageOf } from "@/lib/errors";
import { parseVerifierKey } from "@/lib/ledger/checkpoint";
import { verifyBundle } from "@/lib/ledger/verify";
import { readCheckpoint } from "../checkpoint-file";
import { UsageError, type Invocation, type Outcome } from "../command";
import { fileError } from "../files";
import { inline } from "../output";
import { describeReport } from "../verify-text";

type Options = { key?: string; owner?: string; since?: string; linksOnly?: true };

export async function run({ args: [file = ""], options }: Invocation<Options>): Promise<Outcome> {
  try {
    if (options.key !== undefined) parseVerifierKey(options.key);
  } catch (error) {
    throw new UsageError(`--key cannot be read. ${messageOf(error)}`);
  }
  const since = options.since === undefined ? undefined : await readCheckpoint(options.since);
  const { key: vkey, owner, linksOnly } = options;
  const report = await verifyBundle(chunksOf(file), { vkey, owner, since, linksOnly });
  return { json: report, text: describeReport(file, report, linksOnly).map(inline).join("\n"), failed: !report.ok };
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}
