import path from "node:path";
import { Client, type CallToolResult, type VersionNegotiationMode } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { inject } from "vitest";
import { THRIFTY } from "@/scripts/node-flags";
import { bin } from "./command-line";
import { scratchFolder } from "./scratch-folder";
import type { Upstream } from "./upstreams";

export const upstreamCommand = (name: Upstream) => [
  process.execPath,
  path.join(inject("scratch"), "upstreams", `${name}.mjs`),
];
export const filesystemServer = upstreamCommand("filesystem");
export const sampleServer = upstreamCommand("sample");

export type GatewaySetup = {
  url: string;
  key: string;
  upstream: string[];
  flags?: string[];
  env?: Record<string, string>;
};

/** What an operator puts in a client's configuration. */
export function gatewayCommand({ url, key, upstream, flags = [], env }: GatewaySetup) {
  return {
    command: process.execPath,
    args: [...THRIFTY, bin, "mcp", ...flags, "--", ...upstream],
    env: { COUNTERSIGN_URL: url, COUNTERSIGN_KEY: key, COUNTERSIGN_HOME: scratchFolder(), ...env },
    stderr: "ignore" as const,
  };
}

/** The official client, connected to the built gateway. */
export async function connectGateway(setup: GatewaySetup, mode: VersionNegotiationMode = "legacy") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport(gatewayCommand(setup)));

  const call = async (name: string, args: Record<string, unknown> = {}) =>
    plain(await client.callTool({ name, arguments: args }));

  /** Starts a call, and resolves once the gateway reports that it is held. */
  function hold(name: string, args: Record<string, unknown>, signal?: AbortSignal) {
    return new Promise<{ id: string; result: ReturnType<typeof call>; progress: number[] }>((resolve, reject) => {
      const progress: number[] = [];
      const result = client
        .callTool(
          { name, arguments: args },
          {
            signal,
            onprogress: (update) => {
              progress.push(update.progress);
              resolve({ id: caseIn(update.message ?? ""), result, progress });
            },
          },
        )
        .then(plain);
      result.then(({ text }) => reject(new Error(`The call was not held: ${text}`)), reject);
    });
  }

  return { client, call, hold };
}

export function plain({ content, isError }: CallToolResult) {
  return { failed: isError === true, text: content.map((block) => (block.type === "text" ? block.text : "")).join("") };
}

/** The id at the end of the case's address in a message. */
export function caseIn(text: string): string {
  const id = /https?:\/\/\S+\/([\w-]+)/.exec(text)?.[1];
  if (!id) throw new Error(`No case is named in: ${text}`);
  return id;
}
