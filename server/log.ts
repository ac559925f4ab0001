import { DrizzleQueryError } from "drizzle-orm";
import { Refusal } from "@/lib/errors";
import { redactJson } from "@/lib/scan/redact";
import { describeDatabaseError } from "./database/database";

export function isDatabaseError(error: unknown): boolean {
  return error instanceof DrizzleQueryError;
}

/** For what is told to a caller outside the route table: a failed query's own message holds its parameters. */
export function withoutQuery(error: unknown): never {
  throw isDatabaseError(error) ? new Refusal("unavailable", "The database did not answer.") : error;
}

/** One line on standard error. A failed query's own message would hold what agents sent, so it is left out. */
export function logError(doing: string, error: unknown): void {
  const detail = isDatabaseError(error) ? describeDatabaseError(error) : error instanceof Error ? error.stack : error;
  logLine("error", doing, String(detail));
}

export function logLine(level: "error" | "info", doing: string, text: string): void {
  const line = { time: new Date().toISOString(), level, doing, [level === "error" ? "error" : "message"]: text };
  console.error(JSON.stringify(redactJson(line, () => "0".repeat(16))));
}
