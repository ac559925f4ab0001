import type { Call, Redactor } from "@/lib/analysis/scan/redactor";
import { isSecretFile } from "@/lib/analysis/scan/secrets/source";
import type { Json } from "@/lib/base/json";
import { MAX_ACTUAL_DIFF_CHARS } from "@/lib/base/limits";
import type { ActualChanges } from "@/lib/schema/actual-changes";

/** A credential that is known in the result is replaced in the changes too, and the other way round. */
export function redactOutcome<C extends ActualChanges | undefined>(
  redactor: Redactor,
  sent: { result: Json; changes: C },
  call?: Call,
  cwd?: string | null,
): { result: Json; changes: C } {
  const sentTexts = sent.changes?.files.map(({ path, hunks = "" }) => [path, hunks] as const) ?? [];
  const [result, texts] = redactor.outcome(sent.result, sentTexts, call, cwd);
  const files = sent.changes?.files.map((file, index) => {
    const [path = "", hunks = ""] = texts[index] ?? [];
    // A marker can be longer than what it stands for, so the last lines may have to go.
    const end = hunks.length > MAX_ACTUAL_DIFF_CHARS ? hunks.lastIndexOf("\n", MAX_ACTUAL_DIFF_CHARS) : hunks.length;
    const [before, after] = [file.before, file.after].map((id) => (id && isSecretFile(path) ? redactor.keyed(id) : id));
    return { ...file, path, before, after, hunks: end > 0 ? hunks.slice(0, end) : undefined };
  });
  return { result, changes: sent.changes && { ...sent.changes, files } };
}
