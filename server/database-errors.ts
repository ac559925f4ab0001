import { DrizzleQueryError } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";

/** Makes a prepared statement fail as every other query does. */
export function failedQuery(statement: string, parameters: unknown[], cause: unknown): never {
  throw new DrizzleQueryError(statement, parameters, cause as Error);
}

/** The error and the errors that caused it, outermost first. */
function causes(error: unknown): Error[] {
  const chain: Error[] = [];
  for (let link = error; link instanceof Error && !chain.includes(link); link = link.cause) chain.push(link);
  return chain;
}

/** The SQLSTATE that the database answered with, such as `23505`. A lost connection has none. */
export function sqlState(error: unknown): string | undefined {
  for (const link of causes(error)) {
    // System errors have a `code` too, but no severity.
    if ("severity" in link && "code" in link && typeof link.code === "string") return link.code;
  }
  return undefined;
}

/** A line that is safe to log. Drizzle's own message lists the query's parameters, which may hold secrets. */
export function describeDatabaseError(error: unknown): string {
  const state = sqlState(error);
  // PostgreSQL quotes the offending value in its data exceptions.
  if (state?.startsWith("22")) return `a value does not fit its type (SQLSTATE ${state})`;

  const chain = causes(error);
  const cause = chain.at(-1);
  if (!cause || cause instanceof DrizzleQueryError) return "the database failed without giving a reason";
  // A refused connection to a name with several addresses has only a code.
  let message = cause.message || ("code" in cause ? String(cause.code) : cause.name);
  const params = chain.flatMap((link): unknown[] => (link instanceof DrizzleQueryError ? link.params : []));
  for (const param of params) {
    if (typeof param === "string" && param !== "") message = message.replaceAll(param, "…");
  }
  return state ? `${message} (SQLSTATE ${state})` : message;
}

export function isDatabaseError(error: unknown): boolean {
  return error instanceof DrizzleQueryError;
}

const OUTAGES: Record<string, string> = { "25006": "is read-only", "53100": "is full" };

/** What a caller may be told of a failed query. */
export function outageOf(error: unknown): string {
  return `The database ${OUTAGES[sqlState(error) ?? ""] ?? "did not answer"}`;
}

/** Rethrows an error so that a caller may see it: a failed query's own message holds its parameters. */
export function hideQuery(error: unknown): never {
  throw isDatabaseError(error) ? new Refusal("unavailable", `${outageOf(error)}.`) : error;
}
