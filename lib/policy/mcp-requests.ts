import { matchesAny } from "@/lib/base/pattern";

// What a gateway passes beside tools. Each request is judged as a call of a tool by one of these names. A colon keeps
// them apart from an upstream's own tools, whose names may hold none.

/** Approving it accepts an upstream's changed instructions, which are pinned as a definition is. */
export const INSTRUCTIONS = "server:instructions";

export const MCP_REQUESTS = {
  "resources:list": "List the resources",
  "resources:templates": "List the resource templates",
  "resources:read": "Read the resource {uri}",
  "resources:subscribe": "Watch the resource {uri}",
  "resources:complete": "Complete an argument of the resource {template}",
  "prompts:list": "List the prompts",
  "prompts:get": "Get the prompt {prompt}",
  "prompts:complete": "Complete an argument of the prompt {prompt}",
  [INSTRUCTIONS]: "Show the agent the server's instructions",
};
export type McpRequest = keyof typeof MCP_REQUESTS;

export const isMcpRequest = (tool: string): tool is McpRequest => Object.hasOwn(MCP_REQUESTS, tool);

/** A `*` grants these only to a role that takes any tool at all. A resource could stand in for one that is kept from it. */
export function grantsRequest(
  role: { grants: string[]; except: string[]; infers?: boolean },
  name: McpRequest,
): boolean {
  const isForRequests = (pattern: string): boolean => /^(?:resources|prompts):/.test(pattern);
  const takesAll = role.infers === true && role.grants.includes("*") && role.except.every(isForRequests);
  const patterns = takesAll ? role.grants : role.grants.filter(isForRequests);
  return name === INSTRUCTIONS || (matchesAny(patterns, name) && !matchesAny(role.except, name));
}

const NETWORK =
  /^\s*(?:[a-z\d.+-]*(?:https?|ftps?|ssh|sql)|wss?|git|svn|smb|nfs|s3|gs|az|mailto|ldaps?|gopher|dict|telnet|tcp|udp|dns|postgres|mongodb(?:\+srv)?|rediss?):/i;

export const hasNetworkScheme = (uri: string): boolean => NETWORK.test(uri);

/** What follows a URI's scheme, with its escapes undone. Bytes that are no UTF-8 become U+FFFD. */
export function afterScheme(uri: string): string {
  return uri
    .replace(/^[a-z][a-z\d.+-]*:(?:\/\/)?/i, "")
    .replace(/(?:%[\da-f]{2})+/gi, (run) =>
      new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))),
    );
}
