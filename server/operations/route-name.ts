import { routes } from "@/lib/client/routes/table";
import { MCP_PATH } from "../hosted/endpoint";

const names = new Map(Object.entries(routes).map(([name, { method, path }]) => [`${method} ${path}`, name]));
const idStarts = [...new Set(Object.values(routes).map(({ path }) => path.indexOf(":id")))].filter((at) => at > 0);

/** A name from the route table, `mcp` or `unknown`: never text that the caller chose. */
export function routeName(method: string, path: string): string {
  const exact = names.get(`${method} ${path}`);
  if (exact) return exact;
  for (const start of idStarts) {
    if (path[start - 1] !== "/") continue;
    const end = path.indexOf("/", start);
    const name = names.get(`${method} ${path.slice(0, start)}:id${end < 0 ? "" : path.slice(end)}`);
    if (name) return name;
  }
  return path.startsWith(MCP_PATH) ? "mcp" : "unknown";
}
