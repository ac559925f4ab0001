import { createReadStream } from "node:fs";
import { messageOf } from "@/lib/errors";
import { parseVerifierKey } from "@/lib/ledger/checkpoint";
import { verifyBundle, type Report } from "@/lib/ledger/verify";
import { UsageError, type Invocation, type Outcome } from "../command";
import { fileError, readText } from "../files";
import { inline } from "../output";

const MAX_CHECKPOINT_BYTES = 64 * 1024;

type Options = { key?: string; owner?: string; since?: string };

export async function run({ args: [file = ""], options }: Invocation<Options>): Promise<Outcome> {
  try {
    if (options.key !== undefined) parseVerifierKey(options.key);
  } catch (error) {
    throw new UsageError(`--key cannot be read. ${messageOf(error)}`);
  }
  const since = options.since === undefined ? undefined : await readCheckpoint(options.since);
  const report = await verifyBundle(chunksOf(file), { vkey: options.key, owner: options.owner, since });
  return { json: report, text: describe(file, report).map(inline).join("\n"), failed: !report.ok };
}

/** Copying from a terminal or a mail pads lines. A checkpoint's own lines never begin or end with a space. */
async function readCheckpoint(path: string): Promise<string> {
  const lines = (await readText(path, MAX_CHECKPOINT_BYTES)).split("\n");
  return lines.map((line) => line.trim()).join("\n");
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

function describe(file: string, { checks, failure, trusted }: Report): string[] {
  const lines = checks.map(({ name, says }) => `  ${name.padEnd(10)}  ${says}`);
  if (failure) {
    const entry = failure.seq === undefined ? "" : `, entry ${failure.seq}`;
    return [`FAILED: ${file}, line ${failure.line}${entry}`, ...lines];
  }
  return [
    `Verified: ${file}`,
    ...lines,
    "",
    `Server's key  ${trusted.vkey ?? "none"}`,
    `First owner   ${trusted.firstOwner ?? "none"}`,
  ];
}
