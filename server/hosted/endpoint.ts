import { randomUUID } from "node:crypto";
import { createMcpHandler, InMemoryServerEventBus, isInitializeRequest, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { explainError } from "@/lib/client/explanations";
import { Refusal } from "@/lib/base/errors";
import { MAX_BODY_BYTES } from "@/lib/base/limits";
import { constitutionInForce, grants } from "@/lib/policy/constitution";
import { MCP_REQUESTS, type McpRequest } from "@/lib/policy/mcp-requests";
import type { Context } from "../context";
import { hideQuery } from "../database-errors";
import { failure } from "../gateway/failure";
import { asListen, asProtocolError, clearListen, serveReading, type Reader } from "../gateway/reading";
import { actionOf, callerOf, deliver } from "../gateway/request";
import { IDENTITY } from "../gateway/upstream";
import { parseJson, readBody } from "../http/body";
import { admit } from "../people/caller";
import type { Api, ApiRequest, ApiResponse } from "../http/exchange";
import { PROTECTIVE_HEADERS } from "../http/site";
import { recordCancellation, whileWanted } from "./cancellation";
import { noticesFor, subscriptionsOf, whileListening } from "./notices";

export const MCP_PATH = "/api/v1/mcp/";

/** All that the SDK reads. The key is not among them. */
const MCP_HEADERS = ["accept", "content-type", "mcp-protocol-version", "mcp-method", "mcp-name"];

const MAX_BATCH = 20;

const STREAM_HEADERS = { ...PROTECTIVE_HEADERS, "cache-control": "no-store, no-transform", "x-accel-buffering": "no" };

const cancelledSchema = z.object({
  method: z.literal("notifications/cancelled"),
  params: z.object({ requestId: z.union([z.string(), z.number()]) }),
});

/** One upstream over Streamable HTTP. Each request stands alone, so any node can answer it. */
export async function serveMcp(context: Context, api: Api, request: ApiRequest, name: string): Promise<ApiResponse> {
  const { agent } = await admit(context, request, "agent");
  const hosted = context.upstreams.get(name);
  if (!agent || !hosted || !(await context.store.read((state) => hosted.admits(state, agent))))
    throw new Refusal("not_found", "This key's role has no such upstream.");
  const session = request.header("mcp-session-id");
  const [listener, share] = [{ context, hosted, agent, session }, context.traffic.shareOf(agent.id)];
  const granted = await requestsGranted(context, agent.role);
  const [resources, prompts] = ["resources:", "prompts:"].map((kind) => granted.some((one) => one.startsWith(kind)));
  if (request.method === "GET" && session !== undefined && (resources || prompts)) {
    const body = share.stream(noticesFor(listener, request.signal));
    return { status: 200, headers: { ...STREAM_HEADERS, "content-type": "text/event-stream" }, body };
  }
  if (request.method !== "POST") throw new Refusal("wrong_method", "This route takes POST.");
  let parsedBody = await share.request((count) => readBody(request, MAX_BODY_BYTES, count), parseJson);
  const messages = [parsedBody].flat();
  if (messages.length > MAX_BATCH) throw new Refusal("too_large", `A batch may hold at most ${MAX_BATCH} messages.`);
  for (const message of messages) {
    const id = cancelledSchema.safeParse(message).data?.params.requestId;
    if (id !== undefined) await recordCancellation(context, { agent, session, id });
  }

  const reader: Reader = {
    gate: hosted.gateFor(context, api, agent),
    upstream: hosted.upstream,
    cwd: hosted.settings.workspace?.cwd,
    grants: (one) => Promise.resolve(granted.includes(one)),
    asCaller(call, work) {
      const caller = { ...callerOf(call), signal: AbortSignal.any([call.mcpReq.signal, request.signal]) };
      return whileWanted(context, { agent, session, id: call.mcpReq.id }, caller, work)
        .catch(hideQuery)
        .catch(asProtocolError);
    },
    subscriptions: subscriptionsOf(listener),
  };
  const bus = new InMemoryServerEventBus();
  const handler = createMcpHandler(
    () => {
      const { server } = new McpServer(IDENTITY);
      server.registerCapabilities({ tools: {} });
      server.setRequestHandler("tools/list", async () => ({
        tools: await hosted.toolsFor(context, agent).catch(hideQuery),
      }));
      server.setRequestHandler("tools/call", async ({ params }, call) => {
        const result = reader.asCaller(call, (caller) => reader.gate.call(actionOf(params), caller));
        return deliver(server, call, await result.catch((error: unknown) => failure(explainError(error))));
      });
      // By the role alone, so that a client can connect while the upstream is down.
      serveReading(server, reader, {
        ...(resources && { resources: { subscribe: true }, completions: {} }),
        ...(prompts && { prompts: {}, completions: {} }),
      });
      return server;
    },
    { bus },
  );
  const listen = asListen(parsedBody);
  const feed = listen && hosted.upstream.feeds.open((event) => bus.publish(event));
  if (listen && feed) parsedBody = await clearListen(reader, feed, listen, request.signal);
  const headers = MCP_HEADERS.flatMap((header): [string, string][] => {
    const value = request.header(header);
    return value === undefined ? [] : [[header, value]];
  });
  const forwarded = new Request(context.publicUrl + MCP_PATH + name, {
    method: "POST",
    headers,
    signal: request.signal,
  });
  const response = await handler.fetch(forwarded, { parsedBody });
  let body: ApiResponse["body"] = response.body?.pipeThrough(new TextDecoderStream()) ?? "";
  if (feed && bus.listenerCount > 0 && typeof body !== "string") {
    const refused = new AbortController();
    void whileListening(listener, AbortSignal.any([request.signal, refused.signal])).then(() => {
      feed.close();
      return handler.close();
    });
    try {
      body = share.stream(body);
    } catch (error) {
      refused.abort();
      throw error;
    }
  } else feed?.close();
  return {
    status: response.status,
    headers: {
      ...Object.fromEntries(response.headers),
      ...STREAM_HEADERS,
      // The session id is stored nowhere and grants nothing. It only says whose a cancellation or a subscription is.
      ...(isInitializeRequest(parsedBody) && { "mcp-session-id": randomUUID() }),
    },
    body,
  };
}

async function requestsGranted({ store }: Context, roleName: string): Promise<McpRequest[]> {
  const role = (await store.read(constitutionInForce)).roles.get(roleName);
  return (Object.keys(MCP_REQUESTS) as McpRequest[]).filter((name) => role && grants(role, name));
}
