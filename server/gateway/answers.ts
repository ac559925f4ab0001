import type { CallToolResult } from "@modelcontextprotocol/client";
import * as words from "@/lib/client/explanations";
import type { CaseView } from "@/lib/client/views";

// What an agent is told in place of the tool's result, as MCP carries it.

export function failure(...lines: (string | undefined)[]): CallToolResult {
  return { isError: true, content: [{ type: "text", text: lines.filter(Boolean).join("\n") }] };
}

export function explainCase(view: CaseView): CallToolResult {
  return failure(words.explainCase(view));
}

export function explainRefusedRedemption(view: CaseView, error: unknown): CallToolResult {
  return failure(words.explainRefusedRedemption(view, error));
}

export function explainError(error: unknown): CallToolResult {
  return failure(words.explainError(error));
}

export function explainUnknownOutcome(view: CaseView, error: unknown): CallToolResult {
  return failure(words.explainUnknownOutcome(view, error));
}
