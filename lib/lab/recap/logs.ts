import { messageOf } from "@/lib/base/errors";
import { isOtherKind, readTrajectories } from "../import/read";
import type { Trajectory } from "../trajectory";

/** A file of a client's folder, on a disk or in a browser. `chunks` gives its bytes unpacked, unless it cannot be a log. */
export type Log = { path: string; size: number; chunks?: () => AsyncIterable<Uint8Array> };

/** An error costs the rest of its file, and a warning one line. */
export type Problem = { severity: "error" | "warning"; message: string };

export const isLogName = (path: string): boolean => /\.(?:jsonl?|ndjson|eval)(?:\.gz|\.zst)?$/i.test(path);

/** They hold thousands of JSON files, and no log. */
export const isSkippedFolder = (name: string): boolean => name === "node_modules" || name === ".git";

/** By code unit, so that a disk and a browser give the same order. Folders named by date come newest first. */
export const inOrder = <T extends { path: string }>(logs: readonly T[]): T[] =>
  logs.toSorted((a, b) => (a.path < b.path ? 1 : a.path > b.path ? -1 : 0));

export function problemOf(path: string, error: unknown): Problem {
  const message = messageOf(error);
  return { severity: "error", message: message.includes(path) ? message : `${path}: ${message}` };
}

/** The runs of a file that may be no log at all. Another kind of file has none, and a damaged log is reported. */
export async function* runsOfLog(
  log: Log,
  report: (problem: Problem) => void,
  onChunk?: (bytes: number) => void,
): AsyncGenerator<Trajectory> {
  if (!log.chunks) return;
  const warn = (message: string): void => report({ severity: "warning", message });
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      onChunk?.(chunk.length);
      yield chunk;
    }
  }
  try {
    yield* readTrajectories(counted(log.chunks()), { file: log.path, warn });
  } catch (error) {
    if (!isOtherKind(error)) report(problemOf(log.path, error));
  }
}
