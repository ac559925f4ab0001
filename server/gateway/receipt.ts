import { setTimeout as sleep } from "node:timers/promises";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import type { Client } from "@/lib/client/client";
import { sameJson } from "@/lib/encoding/json";
import { visible } from "@/lib/encoding/visible";
import { isRefusal, messageOf } from "@/lib/errors";
import { MAX_BODY_BYTES } from "@/lib/limits";

const RETRY_AFTER_MS = [250, 750, 2000];
const ATTEMPT_MS = 5000;
/** Leaves room for the mark and the JSON around the text. */
const MAX_RESULT_BYTES = MAX_BODY_BYTES - 1024;

/** What the agent read, as text that fits in a request. */
export function receiptOf(result: CallToolResult): { ok: boolean; result: string } {
  const parts = result.content.map(textOf);
  if (addsToContent(result, parts.join("\n"))) parts.push(JSON.stringify(result.structuredContent));
  return { ok: !result.isError, result: fit(parts.join("\n")) };
}

/** Never throws: the tool has run, and its result belongs to the client whatever becomes of the receipt. */
export async function postReceipt(client: Client, id: string, result: CallToolResult): Promise<void> {
  const body = receiptOf(result);
  for (const pause of [...RETRY_AFTER_MS, null]) {
    try {
      await client.call("report", { id, body, signal: AbortSignal.timeout(ATTEMPT_MS) });
      return;
    } catch (error) {
      const final = isRefusal(error) && error.code !== "unavailable" && error.code !== "internal";
      if (final || pause === null) {
        console.error(visible(`The receipt of ${id} is lost. ${messageOf(error)}`));
        return;
      }
      await sleep(pause);
    }
  }
}

function textOf(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "image":
    case "audio":
      return describeBinary(block.data, block.mimeType);
    case "resource": {
      const { resource } = block;
      return `${resource.uri}\n${"text" in resource ? resource.text : describeBinary(resource.blob, resource.mimeType)}`;
    }
    case "resource_link":
      return JSON.stringify(block);
  }
}

function describeBinary(base64: string, mimeType = "binary content"): string {
  return `[${mimeType}, ${Buffer.byteLength(base64, "base64")} bytes, not kept]`;
}

/** Structured content mostly repeats the blocks, as their JSON or under the key `content`. */
function addsToContent({ content, structuredContent }: CallToolResult, text: string): boolean {
  if (structuredContent === undefined) return false;
  try {
    if (sameJson(structuredContent, { content: text }) || sameJson(structuredContent, { content })) return false;
    return !sameJson(structuredContent, JSON.parse(text));
  } catch {
    return true;
  }
}

function fit(whole: string): string {
  const bytesOf = (text: string): number => Buffer.byteLength(JSON.stringify(text));
  let text = whole.toWellFormed();
  for (let bytes = bytesOf(text); bytes > MAX_RESULT_BYTES; bytes = bytesOf(text)) {
    text = text.slice(0, Math.floor((text.length * MAX_RESULT_BYTES * 0.99) / bytes)).toWellFormed();
  }
  return text.length === whole.length ? text : `${text}\n[cut: ${whole.length - text.length} more characters]`;
}
