import type { Route } from "@/lib/client/routes/route";
import { routes, type RouteName, type Routes } from "@/lib/client/routes/table";
import { ERROR_STATUS, isRefusal, Refusal } from "@/lib/errors";
import { MAX_BODY_BYTES, MAX_PUBLIC_BODY_BYTES } from "@/lib/limits";
import type { Context } from "../context";
import { MCP_PATH, serveMcp } from "../hosted/endpoint";
import { isDatabaseError, logError } from "../log";
import { requireSession, whileSignedIn } from "../people/sessions";
import { hashable, parseJson, readBody, validate } from "./body";
import { admit } from "./caller";
import type { Api, ApiRequest, ApiResponse } from "./exchange";
import type { Handlers } from "./handler";
import { agentHandlers } from "./handlers/agent";
import { auditHandlers } from "./handlers/audit";
import { caseHandlers } from "./handlers/cases";
import { courtHandlers } from "./handlers/court";
import { governanceHandlers } from "./handlers/governance";
import { historyHandlers } from "./handlers/history";
import { ledgerHandlers } from "./handlers/ledger";
import { notificationHandlers } from "./handlers/notifications";
import { searchHandlers } from "./handlers/search";
import { upstreamHandlers } from "./handlers/upstreams";
import { waiverHandlers } from "./handlers/waivers";
import { checkHost, PROTECTIVE_HEADERS } from "./site";

const handlers: Handlers<Routes> = {
  ...agentHandlers,
  ...auditHandlers,
  ...caseHandlers,
  ...courtHandlers,
  ...governanceHandlers,
  ...historyHandlers,
  ...ledgerHandlers,
  ...notificationHandlers,
  ...searchHandlers,
  ...upstreamHandlers,
  ...waiverHandlers,
};

/** Their bodies are what was read or said, not what will be done. */
const MENDED: readonly RouteName[] = ["instruct", "observe", "report"];

/** These only take power away. No limit refuses them, and they wait in no caller's line. */
const STOPPING: readonly RouteName[] = ["halt", "revokeAgent", "revokeCapability", "revokeWaiver", "revokePermit"];

const table = (Object.entries(routes) as [RouteName, Route][]).map(([name, route]) => ({
  name,
  route,
  pattern: new RegExp(`^${route.path.replaceAll(".", "\\.").replace(":id", "([\\w-]{1,80})")}$`),
}));

const BASE_HEADERS = { ...PROTECTIVE_HEADERS, "cache-control": "no-store", "content-type": "application/json" };

export function createApi(context: Context): Api {
  const api: Api = (request) => dispatch(context, api, request).catch((error: unknown) => failure(request, error));
  return api;
}

async function dispatch(context: Context, api: Api, request: ApiRequest): Promise<ApiResponse> {
  checkHost(request, context.publicUrl);
  const [path = "", search = ""] = request.target.split(/\?(.*)/s);
  if (path.startsWith(MCP_PATH)) return serveMcp(context, api, request, path.slice(MCP_PATH.length));
  const onPath = table.filter(({ pattern }) => pattern.test(path));
  const match = onPath.find(({ route }) => route.method === request.method);
  if (onPath.length === 0) throw new Refusal("not_found", "There is no such route. See /api/v1/openapi.json.");
  if (!match)
    throw new Refusal("wrong_method", `This route takes ${onPath.map(({ route }) => route.method).join(" or ")}.`);

  const { name, route, pattern } = match;
  const caller = await admit(context, request, route.access, name === "propose");
  const query = route.query && validate(route.query, Object.fromEntries(new URLSearchParams(search)));
  const headers = { ...BASE_HEADERS, ...("media" in route && { "content-type": `${route.media}; charset=utf-8` }) };
  const { agent, session } = caller;
  const { signal } = request;
  const id = pattern.exec(path)?.[1] ?? "";

  const handle = async (bytes?: Uint8Array): Promise<unknown> => {
    // The person may have been removed while the body arrived. An agent key is checked again inside each command.
    if (session && bytes) await requireSession(context, session);
    const body = route.body && validate(route.body, hashable(parseJson(bytes), MENDED.includes(name)));
    const call = { context, api, request, agent, session, id, query, body, headers, signal };
    // The table's types tie each handler to its route; they cannot follow a name that is known only now.
    return await (handlers[name] as (call: unknown) => unknown)(call);
  };

  const who = agent?.id ?? session?.person.id;
  const share = who === undefined || STOPPING.includes(name) ? undefined : context.traffic.shareOf(who);
  const limit = who === undefined ? MAX_PUBLIC_BODY_BYTES : MAX_BODY_BYTES;
  const read = route.body && ((count?: (bytes: number) => void) => readBody(request, limit, count));
  const waits = name === "getCase" && Boolean(query?.wait);
  const answer = await (!share ? handle(await read?.()) : waits ? share.wait(handle) : share.request(read, handle));

  if (!("media" in route)) return { status: 200, headers, body: JSON.stringify(answer) };
  const body = answer as ApiResponse["body"];
  const streams = typeof body !== "string" && share && session;
  return { status: 200, headers, body: streams ? share.stream(whileSignedIn(context, session, body)) : body };
}

export function failure(request: Pick<ApiRequest, "method" | "target" | "signal">, error: unknown): ApiResponse {
  if (!isRefusal(error) && !request.signal.aborted)
    logError(`${request.method} ${request.target.slice(0, 200)}`, error);
  const { code, message, retryAfter } = isRefusal(error)
    ? error
    : isDatabaseError(error)
      ? new Refusal("unavailable", "The database did not answer, so nothing is allowed. Try again.")
      : new Refusal("internal", "The server failed, so nothing is allowed. Its log has the cause.");
  const status = ERROR_STATUS[code];
  const headers = status === 429 ? { "retry-after": String(retryAfter), ...BASE_HEADERS } : BASE_HEADERS;
  return { status, headers, body: JSON.stringify({ error: { code, message } }) };
}
