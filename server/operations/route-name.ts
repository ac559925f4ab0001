import { findRoute } from "../api/router";
import { MCP_PATH } from "../hosted/endpoint";

/** A name from the route table, `mcp` or `unknown`: never text that the caller chose. */
export function routeName(method: string, path: string): string {
  return findRoute(method, path)?.name ?? (path.startsWith(MCP_PATH) ? "mcp" : "unknown");
}
