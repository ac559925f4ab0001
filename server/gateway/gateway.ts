import { McpServer, type JSONRPCMessage, type Tool } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { grantsRequest, INSTRUCTIONS } from "@/lib/policy/mcp-requests";
import { misspeltArguments } from "@/lib/policy/misspellings";
import { findDescription } from "@/lib/policy/tool-names";
import { matchesAny } from "@/lib/base/pattern";
import { visible } from "@/lib/base/text";
import { isRefusal, messageOf } from "@/lib/base/errors";
import type { Backlog } from "@/lib/client/agent-run";
import { Agent } from "./agent";
import type { Feed } from "./feeds";
import { Gate, type Undoable } from "./gate";
import { asDefinition, shownInstructions } from "./instructions";
import { lookIn } from "./look";
import { RemotePins, withDefinition, type Memos } from "./pins";
import { asListen, clearListen, notificationOf, serveReading, type Reader } from "./reading";
import { actionOf, callerOf, deliver, ignore } from "./request";
import { Turns } from "./turns";
import { commandSource, IDENTITY, Upstream, upstreamWordsIn } from "./upstream";
import type { Workspace } from "./workspace";

type GatewayOptions = {
  url: string;
  key: string;
  command: [string, ...string[]];
  /** What packs call the upstream, if not what it calls itself. */
  server?: string;
  workspace: Workspace;
  waitSeconds: number;
  undoable: Undoable;
  /** What one gateway leaves for the next with the same run. */
  kept: Backlog & Memos;
};

type Gateway = {
  /** Resolves when the client leaves, or the connection breaks, as it does on a message over the SDK's limit. */
  ended: Promise<void>;
  /** False if the server has yet to take a receipt. */
  close: () => Promise<boolean>;
};

/** Serves the upstream's tools, resources and prompts on this process's standard streams. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const agent = Agent.remote(options, options.command, options.workspace, options.kept);
  // If the server is still away, the first call tries again.
  agent.catchUp().catch(ignore);
  const upstream = new Upstream({ ...commandSource(options.command), server: options.server });
  const started = await upstream.client().catch((error: unknown) => {
    throw new Error(`${messageOf(error)} ${upstreamWordsIn(error)}`.trim());
  });
  const given = asDefinition(started.getInstructions());
  const offered = async (): Promise<Tool[]> => [...(await upstream.tools()), ...given];
  const pins = new RemotePins(agent, options.command, options.kept);
  const gate = new Gate(
    agent,
    upstream,
    withDefinition(lookIn(options.workspace), async () => pins.offer(await offered())),
    options.waitSeconds * 1000,
    new Turns(),
    options.undoable,
  );
  const closing = new AbortController();
  const instructions =
    given.length > 0
      ? await shownInstructions({ agent, gate, pins, offered, memos: options.kept }, closing.signal)
      : undefined;
  let notify: (notification: ReturnType<typeof notificationOf>) => void = ignore;
  const feed = upstream.feeds.open((event) => notify(notificationOf(event)));
  const reader: Reader = {
    gate,
    upstream,
    cwd: options.workspace.cwd,
    // While the server is away the request goes on to the gate, which says so.
    grants: (name) =>
      agent.manifest().then(
        (manifest) => grantsRequest(manifest, name),
        () => true,
      ),
    asCaller: (context, work) => work(callerOf(context)),
    subscriptions: feed,
  };

  function openServer(): McpServer["server"] {
    const { server } = new McpServer(IDENTITY, { instructions });
    const listChanged = (): void => void server.sendToolListChanged().catch(ignore);
    server.registerCapabilities({ tools: { listChanged: true } });
    server.setRequestHandler("tools/list", async () => ({
      tools: await grantedTools(agent, upstream, pins, await offered()),
    }));
    server.setRequestHandler("tools/call", async ({ params }, context) => {
      const answer = await gate.call(actionOf(params), callerOf(context));
      // An approval may just have pinned it.
      if (pins.awaitsPin(params.name)) listChanged();
      return deliver(server, context, answer);
    });
    serveReading(server, reader, started.getServerCapabilities() ?? {});
    notify = (notification): void => void server.notification(notification).catch(ignore);
    agent.onGrantsChanged = upstream.onToolsChanged = listChanged;
    return server;
  }

  const transport = new StdioServerTransport();
  const connection = serveStdio(openServer, { transport, onerror: ({ message }) => console.error(visible(message)) });
  clearListens(transport, reader, feed, closing.signal);
  return {
    ended: new Promise((resolve) => {
      const { onclose } = transport;
      transport.onclose = (): void => {
        onclose?.();
        resolve();
      };
    }),
    async close(): Promise<boolean> {
      closing.abort();
      await connection.close();
      const sent = await gate.finished();
      await upstream.close();
      return sent;
    },
  };
}

/** The SDK answers a 2026-07-28 client's `subscriptions/listen` itself, so its resources are cleared on the way in. */
function clearListens(transport: StdioServerTransport, reader: Reader, feed: Feed, closing: AbortSignal): void {
  const { onmessage } = transport;
  const listens = new Map<unknown, string[]>();
  const release = (uris: string[] = []): void => {
    for (const uri of uris) if (![...listens.values()].flat().includes(uri)) feed.remove(uri);
  };
  transport.onmessage = (message): void => {
    const listen = asListen(message);
    if (listen) {
      listens.set(listen.id, listen.params.notifications.resourceSubscriptions ?? []);
      void clearListen(reader, feed, listen, closing).then((cleared) => {
        if (listens.has(listen.id)) onmessage?.(cleared as unknown as JSONRPCMessage);
        else release(cleared.params.notifications.resourceSubscriptions);
      });
      return;
    }
    if ("method" in message && message.method === "notifications/cancelled") {
      const uris = listens.get(message.params?.requestId);
      listens.delete(message.params?.requestId);
      release(uris);
    }
    onmessage?.(message);
  };
}

async function grantedTools(agent: Agent, upstream: Upstream, pins: RemotePins, offered: Tool[]): Promise<Tool[]> {
  const manifest = await agent.manifest().catch((error: unknown) => {
    if (!isRefusal(error) || error.code !== "unavailable") throw error;
    // Clients drop a server whose list fails. Listing permits nothing, and they are told when the real grants arrive.
    agent.granted ??= { grants: ["*"], except: [] };
  });
  const tools = manifest ? await pins.shown(offered) : pins.lastShown(offered);
  const server = await upstream.server();
  for (const { name, inputSchema } of tools) {
    const named = findDescription(manifest?.tools ?? [], name, server)?.arguments ?? [];
    for (const warning of misspeltArguments(name, named, inputSchema)) agent.warn(visible(warning));
  }
  const { grants = [], except = [] } = agent.granted ?? {};
  return tools.filter(({ name }) => name !== INSTRUCTIONS && matchesAny(grants, name) && !matchesAny(except, name));
}
