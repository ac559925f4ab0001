import { UsageError } from "../command";
import { readText } from "./read";

const MAX_CHECKPOINT_BYTES = 16 * 1024 * 1024;

/** Copying from a terminal or a mail pads lines. A checkpoint's own lines never begin or end with a space. */
export async function readCheckpoint(path: string): Promise<string> {
  const lines = (await readText(path, MAX_CHECKPOINT_BYTES)).split("\n");
  return lines.map((line) => line.trim()).join("\n");
}

/** How many entries it claims to cover. Its signature is for `verify` to check. */
export async function readCheckpointSize(path: string): Promise<number> {
  const [, size = ""] = (await readCheckpoint(path)).trim().split("\n");
  if (!/^[1-9]\d{0,14}$/.test(size)) throw new UsageError(`${path} is not a checkpoint: its second line is no size.`);
  return Number(size);
}
