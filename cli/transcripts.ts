import { createReadStream } from "node:fs";
import { readTrajectories } from "@/lib/trajectory/import/read";
import type { Trajectory } from "@/lib/trajectory/trajectory";
import { fileError } from "./files";
import { inline, warn } from "./output";

export async function* chunksOf(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(file) as AsyncIterable<Buffer>;
  } catch (error) {
    throw fileError("read", file, error);
  }
}

/** The runs of some files, one at a time. Warnings go to standard error. */
export async function* runsIn(files: readonly string[]): AsyncGenerator<Trajectory> {
  for (const file of files)
    yield* readTrajectories(chunksOf(file), { file, warn: (message) => warn(`Warning: ${inline(message)}`) });
}
