import { resolve } from "node:path";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import type { HookClient, Scene, Stage, ToolCall } from "./event";
import { args, folder, optionalText, otherEvent, parsed, pastCall, promptIn, text } from "./fields";

/** With `failClosed`, Cursor takes silence for a failure, and it has no answer that means "no opinion". */
const PASS: Record<Stage, JsonObject> = {
  prompt: { continue: true },
  call: { permission: "allow" },
  read: { permission: "allow" },
  subagent: { permission: "allow" },
  result: {},
  closing: {},
};

function sceneOf(input: JsonObject): Scene {
  const listed = Array.isArray(input.workspace_roots) ? input.workspace_roots : [];
  const roots = listed.filter((root) => typeof root === "string").map(folder);
  const session = text(input, "conversation_id");
  // A subagent's transcript lies in its parent's folder.
  const above = /([^/]+)\/subagents\/[^/]+$/.exec(optionalText(input, "transcript_path") ?? "")?.[1];
  const parent = optionalText(input, "parent_conversation_id") ?? above;
  return { session, cwd: folder(optionalText(input, "cwd") ?? roots[0]), roots, ...(parent && { parent }) };
}

/** `beforeReadFile` has no call id, so a read is known by its file in all three of its events. */
function identified(call: ToolCall, input: JsonObject): ToolCall {
  const path = call.tool === "Read" && (optionalText(call.args, "file_path") ?? optionalText(call.args, "path"));
  return { ...call, id: path ? resolve(sceneOf(input).cwd, path) : optionalText(input, "tool_use_id") };
}

export const cursor: HookClient = {
  wait: 15,
  splitsSessions: true,

  read(input) {
    const name = text(input, "hook_event_name");
    switch (name) {
      case "beforeSubmitPrompt":
        return { type: "prompt", scene: sceneOf(input), text: promptIn(input) };
      case "preToolUse":
        return {
          type: "call",
          scene: sceneOf(input),
          call: identified({ tool: text(input, "tool_name"), args: args(input, "tool_input") }, input),
        };
      case "beforeReadFile": {
        const call = identified({ tool: "Read", args: { file_path: text(input, "file_path") } }, input);
        return { type: "read", scene: sceneOf(input), call, text: optionalText(input, "content") ?? "" };
      }
      case "subagentStart":
      case "subagentStop":
        return {
          type: "subagent",
          scene: sceneOf(input),
          ended: name === "subagentStop",
          id: optionalText(input, "subagent_id"),
          call: optionalText(input, "tool_call_id"),
          prompt: optionalText(input, "task") ?? "",
        };
      case "postToolUse":
      case "postToolUseFailure": {
        const call = identified(pastCall(input, "tool_name", "tool_input"), input);
        const result = parsed(input.tool_output ?? input.error_message);
        const isBare =
          call.tool === "Read" && isJsonObject(result) && "content_length" in result && !("content" in result);
        const ok = name === "postToolUse";
        return { type: "result", scene: sceneOf(input), call, ok, result, withheld: isBare ? call.id : undefined };
      }
      // The narrower events, for settings written by hand.
      case "beforeShellExecution":
        return {
          type: "call",
          scene: sceneOf(input),
          call: { tool: "Shell", args: { command: text(input, "command") } },
        };
      case "afterShellExecution": {
        const call = { tool: "Shell", args: { command: input.command ?? null } };
        return { type: "result", scene: sceneOf(input), call, ok: true, result: input.output ?? null };
      }
      case "beforeMCPExecution": {
        const call = { tool: `MCP:${text(input, "tool_name")}`, args: args(input, "tool_input") };
        return { type: "call", scene: sceneOf(input), call };
      }
      case "afterMCPExecution": {
        const past = pastCall(input, "tool_name", "tool_input");
        const call = { ...past, tool: `MCP:${past.tool}` };
        return { type: "result", scene: sceneOf(input), call, ok: true, result: parsed(input.result_json) };
      }
      default:
        return otherEvent(name);
    }
  },

  pass: (stage) => PASS[stage],
  deny: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  // Cursor is known to ignore new input for some of its other tools.
  rewrite: ({ hook_event_name: event, tool_name: tool }) =>
    event === "preToolUse" && tool === "Shell" ? (args) => ({ permission: "allow", updated_input: args }) : undefined,
  tell: (text) => ({ output: { additional_context: text } }),
  blockPrompt: (reason) => ({ continue: false, user_message: reason }),

  files: { project: ".cursor/hooks.json", user: ".cursor/hooks.json" },
  preamble: { version: 1 },
  events: {
    beforeSubmitPrompt: "prompt",
    preToolUse: "call",
    beforeReadFile: "read",
    postToolUse: "result",
    postToolUseFailure: "result",
    subagentStart: "subagent",
  },
  entry: (command, timeout, stage) => ({ command, timeout, ...(stage !== "result" && { failClosed: true }) }),
  oldest: { program: "cursor", version: "2.4.0", fault: "has no hook before every tool" },
  afterwards: "Cursor runs a project's hooks only in a workspace that you have trusted.",
  probe(session, cwd, command) {
    const call = { conversation_id: session, cwd, tool_name: "Shell", tool_input: { command } };
    return [
      { ...call, hook_event_name: "preToolUse" },
      { ...call, hook_event_name: "postToolUse", tool_output: "{}" },
    ];
  },
};
