import { Refusal } from "@/lib/errors";
import { sealSchema } from "@/lib/ledger/bundle";
import type { Invocation, Outcome } from "../command";
import { count } from "../output";
import { destination, save } from "../save";
import { openSession } from "../session";

/** Longer than a seal. */
const TAIL_BYTES = 1024;

type Options = { out: string; case?: string; run?: string };

export async function run({ options }: Invocation<Options>): Promise<Outcome> {
  const { out } = options;
  const path = await destination(out);

  const { client } = await openSession();
  const response = await client.send("exportBundle", { query: { case: options.case, run: options.run } });
  const bytes = await save(download(response), path);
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
