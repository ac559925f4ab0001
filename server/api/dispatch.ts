import type { RouteName } from "@/lib/client/routes/table";
import { Refusal } from "@/lib/base/errors";
import { MAX_BODY_BYTES, MAX_PUBLIC_BODY_BYTES } from "@/lib/base/limits";
import type { Context } from "../context";
import { MCP_PATH, serveMcp } from "../hosted/endpoint";
import { hashable, parseJson, readBody, validate } from "../http/body";
import { admit } from "../people/caller";
import type { Api, ApiRequest, ApiResponse } from "../http/exchange";
import { failure } from "../http/failure";
import { checkHost, JSON_HEADERS } from "../http/site";
import { requireSession, whileSignedIn } from "../people/sessions";
import { handlers } from "./handlers/table";
import { findRoute, noRoute } from "./router";
import { requireSight } from "./sight";

/** These carry text that was read or said, not an action. So what cannot be hashed in it is mended, not refused. */
const MENDED: readonly RouteName[] = ["instruct", "observe", "report", "reportChanges"];

/** A long text of these is read on another thread, so the node needs no rest after it. */
const READ_ASIDE: readonly RouteName[] = ["instruct", "observe", "report"];

/** Each of these checks the agent key again inside its command, so it is admitted from memory. */
const RECHECKED: readonly RouteName[] = ["propose", ...READ_ASIDE];

/** These only take power away. No limit refuses them, and they wait in no caller's line. */
const STOPPING: readonly RouteName[] = ["halt", "revokeAgent", "revokeCapability", "revokeWaiver", "revokePermit"];

/** These can spend a capability, which is lost if nobody is left to hear the answer and run the tool. */
const SPENDING: readonly RouteName[] = ["propose", "redeem"];

export function createApi(context: Context): Api {
  const api: Api = (request) => dispatch(context, api, request).catch((error: unknown) => failure(request, error));
  return api;
}

/** Finds the route, admits the caller, waits for the caller's turn, validates the body and calls the handler. */
async function dispatch(context: Context, api: Api, request: ApiRequest): Promise<ApiResponse> {
  checkHost(request, context.publicUrl);
  const [path = "", search = ""] = request.target.split(/\?(.*)/s);
  if (path.startsWith(MCP_PATH)) return serveMcp(context, api, request, path.slice(MCP_PATH.length));
  const match = findRoute(request.method, path);
  if (!match) throw noRoute(path);

  const { name, route, pattern } = match;
  const { agent, session } = await admit(context, request, route.access, RECHECKED.includes(name));
  const id = pattern.exec(path)?.[1] ?? "";
  if (session) await requireSight(context, session.person, "sight" in route ? route.sight : "whole", id);
  const query = route.query && validate(route.query, Object.fromEntries(new URLSearchParams(search)));
  const headers = { ...JSON_HEADERS };
  if ("media" in route) headers["content-type"] = `${route.media}; charset=utf-8`;

  const handle = async (bytes?: Uint8Array): Promise<unknown> => {
    if (request.hasLeft() && SPENDING.includes(name)) throw new Refusal("unavailable", "The caller has left.");
    // The person may have been removed while the body arrived. An agent key is checked again inside each command.
    if (session && bytes) await requireSession(context, session);
    const body = route.body && validate(route.body, hashable(parseJson(bytes), MENDED.includes(name)));
    const call = { context, api, request, agent, session, id, query, body, headers };
    // The table's types tie each handler to its route; they cannot follow a name that is known only now.
    return await (handlers[name] as (call: unknown) => unknown)(call);
  };

  const who = agent?.id ?? session?.person.id;
  const share = who === undefined || STOPPING.includes(name) ? undefined : context.traffic.shareOf(who);
  const limit = who === undefined ? MAX_PUBLIC_BODY_BYTES : MAX_BODY_BYTES;
  const read = route.body && ((count?: (bytes: number) => void) => readBody(request, limit, count));
  let answer: unknown;
  if (!share) answer = await handle(await read?.());
  else if (name === "getCase" && query?.wait) answer = await share.wait(handle);
  else answer = await share.request(read, handle, !READ_ASIDE.includes(name));

  if (!("media" in route)) return { status: 200, headers, body: JSON.stringify(answer) };
  const body = answer as ApiResponse["body"];
  const streams = typeof body !== "string" && share && session;
  return { status: 200, headers, body: streams ? share.stream(whileSignedIn(context, session, body)) : body };
}
