import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";
import type { McpServer, ServerCapabilities, ServerContext, ServerEvent } from "@modelcontextprotocol/server";
import { z } from "zod";
import { messageOf } from "@/lib/base/errors";
import type { JsonObject } from "@/lib/base/json";
import type { McpRequest } from "@/lib/policy/mcp-requests";
import type { Feed } from "./feeds";
import type { Gate } from "./gate";
import { ignore, type Caller } from "./request";
import { pathsOfPrompt, pathsOfUri } from "./resource-paths";
import type { Upstream } from "./upstream";

// Resources, prompts and completions, for both gateways. Each request is a case, and its answer is its receipt.

export type Reader = {
  gate: Gate;
  upstream: Upstream;
  /** Where the upstream's relative paths start, if it works on this machine's files. */
  cwd?: string;
  grants(name: McpRequest): Promise<boolean>;
  /** Runs `work` for the caller of a request. */
  asCaller<T>(context: ServerContext, work: (caller: Caller) => Promise<T>): Promise<T>;
  /** For a client of the 2025 protocol. */
  subscriptions: Pick<Feed, "add"> & { remove(uri: string): void | Promise<void> };
};

type Offered = Pick<ServerCapabilities, "resources" | "prompts" | "completions">;

const withPaths = (args: JsonObject, paths: string[]): JsonObject => ({ ...args, ...(paths.length > 0 && { paths }) });

export function serveReading(server: McpServer["server"], reader: Reader, offered: Offered): void {
  const { gate, upstream, cwd } = reader;
  const pass = <T extends object>(
    context: ServerContext,
    tool: McpRequest,
    args: JsonObject,
    request: Parameters<typeof upstream.read<T>>[0],
  ): Promise<T> =>
    reader.asCaller(context, (caller) =>
      gate.pass({ tool, args }, caller, () => upstream.read(request, caller.signal)),
    );
  // Clients ask for every list as they connect, so one that cannot be had is empty, and opens no case.
  const lists = async (tool: McpRequest, of: keyof Offered): Promise<boolean> =>
    (await reader.grants(tool)) && (await upstream.client()).getServerCapabilities()?.[of] !== undefined;

  if (offered.resources) {
    server.registerCapabilities({ resources: { listChanged: true, subscribe: offered.resources.subscribe } });
    server.setRequestHandler("resources/list", async (_, context) => ({
      resources: (await lists("resources:list", "resources"))
        ? await pass(
            context,
            "resources:list",
            {},
            async (to, how) => (await to.listResources(undefined, how)).resources,
          )
        : [],
    }));
    server.setRequestHandler("resources/templates/list", async (_, context) => ({
      resourceTemplates: (await lists("resources:templates", "resources"))
        ? await pass(
            context,
            "resources:templates",
            {},
            async (to, how) => (await to.listResourceTemplates(undefined, how)).resourceTemplates,
          )
        : [],
    }));
    server.setRequestHandler("resources/read", async ({ params: { uri } }, context) => ({
      contents: await pass(
        context,
        "resources:read",
        withPaths({ uri }, pathsOfUri(uri, cwd)),
        async (to, how) => (await to.readResource({ uri }, how)).contents,
      ),
    }));
    server.setRequestHandler("resources/subscribe", async ({ params: { uri } }, context) => {
      await reader.asCaller(context, (caller) => subscribe(reader, reader.subscriptions, uri, caller));
      return {};
    });
    server.setRequestHandler("resources/unsubscribe", async ({ params: { uri } }) => {
      await reader.subscriptions.remove(uri);
      return {};
    });
  }
  if (offered.prompts) {
    server.registerCapabilities({ prompts: { listChanged: true } });
    server.setRequestHandler("prompts/list", async (_, context) => ({
      prompts: (await lists("prompts:list", "prompts"))
        ? await pass(context, "prompts:list", {}, async (to, how) => (await to.listPrompts(undefined, how)).prompts)
        : [],
    }));
    server.setRequestHandler("prompts/get", ({ params: { name, arguments: given = {} } }, context) => {
      const args = withPaths({ prompt: name, arguments: given }, pathsOfPrompt(given, cwd));
      return pass(context, "prompts:get", args, async (to, how) => {
        const { description, messages } = await to.getPrompt({ name, arguments: given }, how);
        return { description, messages };
      });
    });
  }
  if (offered.completions) {
    server.registerCapabilities({ completions: {} });
    server.setRequestHandler("completion/complete", async ({ params: { ref, argument, context: known } }, context) => {
      const tool = ref.type === "ref/prompt" ? "prompts:complete" : "resources:complete";
      if (!(await lists(tool, "completions"))) return { completion: { values: [] } };
      // Built afresh, so that the upstream gets nothing but what is judged.
      const [{ name, value }, others] = [argument, known?.arguments ?? {}];
      const [of, about] =
        ref.type === "ref/prompt"
          ? [{ type: ref.type, name: ref.name }, { prompt: ref.name } as JsonObject]
          : [{ type: ref.type, uri: ref.uri }, { template: ref.uri }];
      const paths = pathsOfPrompt({ ...others, [name]: value }, cwd);
      const args = withPaths({ ...about, argument: { [name]: value }, arguments: others }, paths);
      const sent = { ref: of, argument: { name, value }, context: { arguments: others } };
      return {
        completion: await pass(context, tool, args, async (to, how) => (await to.complete(sent, how)).completion),
      };
    });
  }
}

type Watcher = Pick<Reader, "gate" | "cwd">;

async function subscribe(
  { gate, cwd }: Watcher,
  feed: Pick<Feed, "add">,
  uri: string,
  caller: Caller,
  waitMs?: number,
): Promise<void> {
  const action = { tool: "resources:subscribe", args: withPaths({ uri }, pathsOfUri(uri, cwd)) } as const;
  await gate.pass(action, caller, () => feed.add(uri).then(() => ({})), waitMs);
  // Of identical requests that waited together, only one was sent.
  await feed.add(uri);
}

const listenSchema = z.looseObject({
  id: z.union([z.string(), z.number()]),
  method: z.literal("subscriptions/listen"),
  params: z.looseObject({ notifications: z.looseObject({ resourceSubscriptions: z.array(z.string()).optional() }) }),
});
type Listen = z.infer<typeof listenSchema>;
const MAX_LISTENED = 100;

export const asListen = (message: unknown): Listen | undefined => listenSchema.safeParse(message).data;

/** The request with only the resources that were cleared, which its acknowledgement then lists. */
export async function clearListen(watcher: Watcher, feed: Feed, listen: Listen, signal: AbortSignal): Promise<Listen> {
  const { notifications } = listen.params;
  const cleared: string[] = [];
  for (const uri of [...new Set(notifications.resourceSubscriptions)].slice(0, MAX_LISTENED))
    await subscribe(watcher, feed, uri, { signal, progress: ignore }, 0).then(() => cleared.push(uri), ignore);
  return {
    ...listen,
    params: { ...listen.params, notifications: { ...notifications, resourceSubscriptions: cleared } },
  };
}

export function notificationOf(event: ServerEvent): { method: string; params?: { uri: string } } {
  return event.kind === "resource_updated"
    ? { method: "notifications/resources/updated", params: { uri: event.uri } }
    : { method: `notifications/${event.kind.replace("_", "/")}` };
}

/** For an error that would otherwise reach the client with a code of the database's or the gate's own. */
export function asProtocolError(error: unknown): never {
  throw error instanceof ProtocolError ? error : new ProtocolError(ProtocolErrorCode.InternalError, messageOf(error));
}
