import { DrizzleQueryError } from "drizzle-orm";
import { redactJson } from "@/lib/scan/redact";
import { describeDatabaseError } from "./database/database";

export function isDatabaseError(error: unknown): boolean {
  return error instanceof DrizzleQueryError;
}

/** One line on standard error. A failed query's own message would hold what agents sent, so it is left out. */
export function logError(doing: string, error: unknown): void {
  const detail = isDatabaseError(error) ? describeDatabaseError(error) : error instanceof Error ? error.stack : error;
  console.error(
    JSON.stringify(
      redactJson({ time: new Date().toISOString(), level: "error", doing, error: String(detail) }, () =>
        "0".repeat(16),
      ),
    ),
  );
}
