// An MCP server with the misbehaviours that the filesystem server cannot be made to show.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const answer = (text) => ({ content: [{ type: "text", text }] });

serveStdio(
  () => {
    const server = new McpServer({ name: "sample", version: "1" });
    server.registerTool("environment", {}, () => answer(JSON.stringify(Object.keys(process.env))));
    server.registerTool("crash", {}, () => process.exit(1));
    server.registerResource("notes", "notes://all", {}, (uri) => ({ contents: [{ uri: uri.href, text: "ungated" }] }));
    return server;
  },
  { legacy: process.argv.includes("--newest-only") ? "reject" : "serve" },
);
