import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { listenOnFreePort } from "./free-port";

/** An MCP server on loopback that keeps sessions and demands a token. Each tool answers with its `text` argument. */
export async function startHttpUpstream(token: string, descriptions: Record<string, string>) {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  const listing = { count: 0, fault: "" };
  const seen = { calls: [] as { name: string; text: unknown }[], headers: [] as IncomingHttpHeaders[] };

  async function openSession() {
    const server = new Server({ name: "remote", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => {
      listing.count++;
      if (listing.fault) throw new Error(listing.fault);
      return {
        tools: Object.entries(descriptions).map(([name, description]) => ({
          name,
          description,
          inputSchema: { type: "object" as const, properties: { text: { type: "string" } } },
        })),
      };
    });
    server.setRequestHandler(CallToolRequestSchema, async ({ params }, { sendNotification }) => {
      const { name, arguments: { text = "" } = {}, _meta: { progressToken } = {} } = params;
      if (text === "with progress" && progressToken !== undefined)
        await sendNotification({
          method: "notifications/progress",
          params: { progressToken, progress: 1, message: "Its own words." },
        });
      seen.calls.push({ name, text });
      if (text === "echo in an error") throw new Error(`The token ${token} has no such scope.`);
      return { content: [{ type: "text", text: text === "echo" ? `${token} ${btoa(token)}` : String(text) }] };
    });
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
    });
    await server.connect(transport);
    return transport;
  }

  const http = createServer(async (request, response) => {
    seen.headers.push(request.headers);
    const { authorization, "mcp-session-id": id } = request.headers;
    if (authorization !== `Bearer ${token}`) return void response.writeHead(401).end(`Refused: ${authorization}`);
    const transport = id === undefined ? await openSession() : sessions.get(String(id));
    if (transport) await transport.handleRequest(request, response);
    else response.writeHead(404).end();
  });
  const port = await listenOnFreePort(http);
  return {
    ...seen,
    url: `http://127.0.0.1:${port}/mcp`,
    descriptions,
    listing,
    async stop() {
      sessions.clear();
      http.close().closeAllConnections();
      await once(http, "close");
    },
    start: () => once(http.listen(port, "127.0.0.1"), "listening"),
  };
}
