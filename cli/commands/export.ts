import { open, realpath, rename, rm, stat } from "node:fs/promises";
import { randomHex } from "@/lib/encoding/bytes";
import { Refusal } from "@/lib/errors";
import { sealSchema } from "@/lib/ledger/bundle";
import { UsageError, type Invocation, type Outcome } from "../command";
import { fileError } from "../files";
import { count } from "../output";
import { openSession } from "../session";

/** Longer than a seal. */
const TAIL_BYTES = 1024;

type Options = { out: string; case?: string; run?: string };

export async function run({ options }: Invocation<Options>): Promise<Outcome> {
  const { out } = options;
  const present = await stat(out).catch(() => undefined);
  if (present && !present.isFile()) throw new UsageError(`${out} exists and is not a file.`);

  const { client } = await openSession();
  const response = await client.send("exportBundle", { query: { case: options.case, run: options.run } });
  const bytes = await save(download(response), present ? await realpath(out) : out);
  return { json: { file: out, bytes }, text: `Wrote ${count(bytes, "byte")} to ${out}.` };
}

/** A proxy can end a broken answer as if it were whole, so only the bundle's last line shows that it is. */
async function* download(response: Response): AsyncGenerator<Uint8Array> {
  try {
    let tail = Buffer.alloc(0);
    for await (const chunk of response.body ?? []) {
      tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES);
      yield chunk;
    }
    sealSchema.parse(JSON.parse(tail.toString().split("\n").at(-2) ?? ""));
  } catch {
    throw new Refusal("unavailable", "The download was cut off, so nothing was written.");
  }
}

/** The file appears whole or not at all, and a failure leaves an earlier one as it was. */
async function save(chunks: AsyncIterable<Uint8Array>, path: string): Promise<number> {
  const draft = `${path}.${randomHex(4)}.part`;
  const file = await open(draft, "wx", 0o600).catch((error: unknown) => {
    throw fileError("write", path, error);
  });
  try {
    for await (const chunk of chunks) await file.appendFile(chunk);
    await file.sync();
    const { size } = await file.stat();
    await file.close();
    await rename(draft, path);
    return size;
  } catch (error) {
    await file.close();
    await rm(draft, { force: true });
    throw error;
  }
}
