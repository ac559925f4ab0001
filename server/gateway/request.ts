import type { ProtocolError } from "@modelcontextprotocol/client";
import type { CallToolRequestParams, CallToolResult, McpServer, ServerContext } from "@modelcontextprotocol/server";
import type { Action } from "@/lib/schema/action";
import type { JsonObject } from "@/lib/base/json";

// An MCP request in the gate's terms.

/** Progress must rise. A held call's rises by so little that the tool's own numbers can follow it. */
const HELD_STEPS = 1_000_000;

export type Step = { progress: number; total?: number };

/** An upstream's error that a client acts on itself. The result says the same in words. No JSON can hold this key. */
export const RELAYED = Symbol("relayed");
/** The upstream's answer to a request that is no tool call, once it is recorded. */
export const PASSED = Symbol("passed");
export type Answer = CallToolResult & { [RELAYED]?: ProtocolError; [PASSED]?: object };

export type Caller = {
  /** Aborted once the client cancels or leaves. */
  signal: AbortSignal;
  progress: (update: Step | { message: string }) => void;
  /** Brings `signal` up to date, where a cancellation can arrive elsewhere. */
  refresh?: () => Promise<void>;
};

export function actionOf(params: CallToolRequestParams): Action {
  return { tool: params.name, args: (params.arguments ?? {}) as JsonObject };
}

export function callerOf({ mcpReq }: ServerContext): Caller {
  const progressToken = mcpReq._meta?.progressToken;
  let [held, last] = [0, -Infinity];
  return {
    signal: mcpReq.signal,
    progress(update): void {
      const progress = "progress" in update ? update.progress : ++held / HELD_STEPS;
      if (progressToken === undefined || progress <= last) return;
      last = progress;
      const params = { ...update, progressToken, progress };
      mcpReq.notify({ method: "notifications/progress", params }).catch(ignore);
    },
  };
}

export function deliver(
  server: McpServer["server"],
  { mcpReq }: ServerContext,
  { [RELAYED]: error, ...result }: Answer,
): CallToolResult {
  // Requests have an envelope since 2026-07-28, when the SDK stopped sending such errors.
  if (error && !mcpReq.envelope) throw error;
  return server.projectCallToolResult(result, undefined);
}

/** A notification to a client that has gone needs no remedy. */
export function ignore(): void {}
