import type { CallToolResult } from "@modelcontextprotocol/client";

/** What an agent is told in place of the tool's result, as MCP carries it. */
export function failure(text: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text }] };
}
