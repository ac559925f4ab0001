import type { Bytes } from "@/lib/base/bytes";
import { readTrajectories } from "@/lib/lab/import/read";
import { problemOf, type Log, type Problem } from "@/lib/lab/recap/logs";
import { recapLogs, type Recap } from "@/lib/lab/recap/recap";
import type { Setting } from "@/lib/lab/setting";
import type { Trajectory } from "@/lib/lab/trajectory";
import type { Pace } from "./pace";
import type { ChosenFile } from "./protocol";

/** How often the page is sent what has been found so far. */
const SHOW_MS = 1500;

export function bytesOf(file: File, stream: ReadableStream<Bytes> = file.stream()): ReadableStream<Bytes> {
  return file.name.endsWith(".gz") ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
}

async function* chunksOf({ file }: ChosenFile, onChunk?: (bytes: number) => unknown): AsyncGenerator<Bytes> {
  const unread = "It could not be read. If it has changed since it was chosen, choose it again.";
  if (!file) throw new Error(unread);
  const counter = new TransformStream<Bytes, Bytes>({
    async transform(chunk, stream) {
      await onChunk?.(chunk.length);
      stream.enqueue(chunk);
    },
  });
  try {
    yield* bytesOf(file, file.stream().pipeThrough(counter));
  } catch (cause) {
    // A browser's own word for this is "network error".
    throw new Error(unread, { cause });
  }
}

/** A file that cannot be read is reported, and costs neither the other files nor the runs before its fault. */
export async function readFiles(files: ChosenFile[], pace: Pace): Promise<{ runs: Trajectory[]; problems: Problem[] }> {
  const total = files.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  const runs: Trajectory[] = [];
  const problems: Problem[] = [];
  let read = 0;
  for (const chosen of files) {
    const { path } = chosen;
    const chunks = chunksOf(chosen, (bytes) => pace({ doing: `Reading ${path}`, share: (read += bytes) / total }));
    const warn = (message: string): void => void problems.push({ severity: "warning", message });
    try {
      for await (const run of readTrajectories(chunks, { file: path, warn })) runs.push(run);
    } catch (error) {
      problems.push(problemOf(path, error));
    }
  }
  return { runs, problems };
}

export function recapFiles(setting: Setting, files: ChosenFile[], pace: Pace): Promise<Recap> {
  const logs = files.map((chosen): Log => {
    const { path, file, isLog } = chosen;
    return isLog ? { path, size: file?.size ?? 0, chunks: () => chunksOf(chosen) } : { path, size: 0 };
  });
  let due = 0;
  return recapLogs(setting, logs, {
    watch({ share, recap }) {
      const isDue = performance.now() >= due;
      const paused = pace({ doing: "Judging each call", share, recap: isDue ? recap() : undefined });
      if (isDue && paused) due = performance.now() + SHOW_MS;
      return paused;
    },
  });
}
