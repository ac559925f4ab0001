import { ERROR_STATUS, isRefusal, Refusal } from "@/lib/base/errors";
import { isDatabaseError, outageOf } from "../database-errors";
import { logError } from "../log";
import type { ApiRequest, ApiResponse } from "./exchange";
import { JSON_HEADERS } from "./site";

/** The answer to a request that threw. The cause of anything but a refusal goes to the log, not to the caller. */
export function failure(request: ApiRequest, error: unknown): ApiResponse {
  if (!isRefusal(error) && !request.hasLeft()) logError(`${request.method} ${request.target.slice(0, 200)}`, error);
  const { code, message, retryAfter } = refusalOf(error);
  const status = ERROR_STATUS[code];
  const headers = status === 429 ? { "retry-after": String(retryAfter), ...JSON_HEADERS } : JSON_HEADERS;
  return { status, headers, body: JSON.stringify({ error: { code, message } }) };
}

function refusalOf(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  return isDatabaseError(error)
    ? new Refusal("unavailable", `${outageOf(error)}, so nothing is allowed. Try again.`)
    : new Refusal("internal", "The server failed, so nothing is allowed. Its log has the cause.");
}
