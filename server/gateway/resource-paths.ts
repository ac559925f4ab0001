import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { afterScheme, hasNetworkScheme } from "@/lib/policy/mcp-requests";
import { pathsReadBy } from "@/lib/policy/paths-read";
import { expandHome } from "./workspace";

// Which files a resource or a prompt may stand for. `cwd` is given where the upstream works on this machine's files.

const isThere = (path: string, cwd?: string): boolean =>
  cwd !== undefined && path !== "" && existsSync(resolve(cwd, expandHome(path)));

/** The upstream gets the URI as it is, and servers differ in how they make a path of one. So each way is judged. */
export function pathsOfUri(uri: string, cwd?: string): string[] {
  const rest = afterScheme(uri);
  // A parser drops these, and the system follows a link before it goes up from there.
  if (/^\s|\s$|\p{Cc}/u.test(uri) || /(?:^|[\\/=])\.\.(?:[\\/?#]|$)|\0/.test(rest))
    throw new Error('A resource\'s URI may hold no "..", no control character, and no space at either end.');
  if (hasNetworkScheme(uri)) return [];
  const parsed = afterScheme(URL.parse(uri)?.pathname ?? "");
  const [bare = ""] = rest.split(/[?#]/);
  const readings = [rest, bare, uri.replace(/^[^:/]*:(?:\/\/)?/, ""), bare.replace(/^\/+/, "")];
  const found = readings.filter((path) => path !== "/" && isThere(path, cwd));
  // Without its host, `wiki://pages/home` would pass for a folder of this machine.
  if (parsed.startsWith("/") && isThere(parsed, cwd) && statSync(parsed).isFile()) found.push(parsed);
  const plain = bare.startsWith("/") || /^localhost\//i.test(bare) ? parsed : bare;
  return [...new Set([...(/^file:/i.test(uri) && plain ? [plain] : []), ...found])];
}

export function pathsOfPrompt(args: Record<string, string>, cwd?: string): string[] {
  const named = pathsReadBy({ tool: "prompt", args }).map(({ path }) => path);
  const uris = Object.values(args).filter((value) => /^[a-z][a-z\d.+-]*:\/\S+$/i.test(value));
  return [...new Set([...named.filter((path) => isThere(path, cwd)), ...uris.flatMap((uri) => pathsOfUri(uri, cwd))])];
}
