import type { Context } from "../context";

export function exportBundle(
  _context: Context,
  _selection: { run?: string; case?: string },
): Promise<AsyncIterable<string>> {
  return Promise.reject(new Error("Export is not built yet."));
}
