import { listings, marksOf } from "@/lib/state/records/files";
import type { State } from "@/lib/state/state";
import type { FileChange } from "./change";

// A name that is missing from a listing says something only once the whole listing has come back.

/** How clients mark output that they cut, and how `ls` fails. */
const INCOMPLETE =
  /\b(?:truncated|omitted|elided|clipped)\b|output too (?:large|long)|\[cut: |\bls: |timed out|in (?:the )?background/i;

export function expectListings(state: State, caseId: string, files: readonly FileChange[]): void {
  const folders = files.flatMap(({ lists, path }) => (lists ? [path] : []));
  if (folders.length > 0) listings.set(state, caseId, folders);
}

/** `printed` is empty unless the call succeeded and its result can be believed. */
export function recordListings(state: State, { id, run }: { id: string; run: string }, printed: string): void {
  const folders = listings.get(state, id);
  if (!folders) return;
  listings.remove(state, id);
  if (printed.trim() === "" || INCOMPLETE.test(printed)) return;
  for (const folder of folders) marksOf(run).set(state, folder, { ...marksOf(run).get(state, folder), shown: true });
}
