import { isJsonObject, type Json, type JsonObject } from "@/lib/base/json";
import type { ToolCall } from "./event";
import { optionalText, parsed } from "./fields";
import { partOfFile } from "./part-of-file";

const TAIL_BYTES = 1024 * 1024;
const AGENTS = ["assistant", "gemini"];

/** The agent's latest words since the operator's: from the event, else the transcript, else the call's own caption. */
export function saidBefore(input: JsonObject, { args }: ToolCall): string | undefined {
  const caption = "command" in args ? optionalText(args, "description") : undefined;
  return optionalText(input, "agent_message") ?? latestIn(transcriptOf(input)) ?? caption;
}

/** A subagent's events name its parent's transcript, in a folder beside which its own lies. */
function transcriptOf(input: JsonObject): string | undefined {
  const [path, agent] = [optionalText(input, "transcript_path"), optionalText(input, "agent_id")];
  const own =
    agent && path ? `${path.replace(/\.jsonl$/, "")}/subagents/agent-${encodeURIComponent(agent)}.jsonl` : path;
  return optionalText(input, "agent_transcript_path") ?? own;
}

function latestIn(path: string | undefined): string | undefined {
  const tail = partOfFile(path, "end", TAIL_BYTES);
  // Gemini CLI once kept a session as one document.
  const whole = parsed(tail);
  const records = isJsonObject(whole) && Array.isArray(whole.messages) ? whole.messages : tail.split("\n");
  for (const line of records.toReversed()) {
    const record = parsed(line);
    if (!isJsonObject(record)) continue;
    const [message = record] = [record.payload, record.message].filter(isJsonObject);
    const speaker = optionalText(message, "role") ?? optionalText(record, "role") ?? optionalText(record, "type") ?? "";
    const text = textOf(message.content).trim();
    if (text && AGENTS.includes(speaker)) return text;
    if (text && speaker === "user" && !record.isMeta) break;
  }
  return undefined;
}

/** Thoughts, calls and results have no `text`, or are marked. */
function textOf(content: Json | undefined): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content
    .flatMap((part) => (isJsonObject(part) && !part.thought ? (optionalText(part, "text") ?? []) : []))
    .join("\n");
}
