import { readTrajectories } from "@/lib/trajectory/import/read";
import type { Trajectory } from "@/lib/trajectory/trajectory";
import { inline, warn } from "../output";
import { chunksOf } from "./read";

/** The runs of some files, one at a time. Warnings go to standard error. */
export async function* runsIn(files: readonly string[]): AsyncGenerator<Trajectory> {
  for (const file of files)
    yield* readTrajectories(chunksOf(file), { file, warn: (message) => warn(`Warning: ${inline(message)}`) });
}
