import { isUtf8 } from "node:buffer";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { OVERLAP_CHARS } from "@/lib/client/pieces";
import { sameJson } from "@/lib/base/json";
import { MAX_BODY_BYTES } from "@/lib/base/limits";

/** Leaves room for the mark and the JSON around the text. */
const MAX_RESULT_BYTES = MAX_BODY_BYTES - 1024;

/**
 * What the agent read, as text that fits in a request. Facts are read from a result that parses whole,
 * so where a tool answers with both JSON and other content, the JSON is the result and the rest is set `aside`.
 * So is whatever does not fit, since the client gets that too.
 */
export function receiptOf(answer: CallToolResult): { ok: boolean; result: string; aside?: string } {
  const ok = !answer.isError;
  const parts = answer.content.map(textOf);
  const structured = addsToContent(answer, parts.join("\n")) ? [JSON.stringify(answer.structuredContent)] : [];
  const json = structured.length > 0 ? structured : answer.content.filter(holdsJson).map(textOf);
  if (!ok || json.length === 0) return { ok, ...fit([...parts, ...structured].join("\n"), "") };
  const aside = parts.filter((_, index) => structured.length > 0 || !holdsJson(answer.content[index])).join("\n");
  // Some servers send a list as one block for each item.
  const result = json.length > 1 ? `[${json.join(",\n")}]` : json.join("");
  return { ok, ...fit(result, aside) };
}

/** All the text in an answer that is no tool's result, a field a line. Content stands bare, as its file holds it. */
export function textOfAnswer(value: unknown, field = ""): string {
  if (Array.isArray(value)) return value.map((item) => textOfAnswer(item, field)).join("\n");
  if (typeof value !== "object" || value === null) return `${field}: ${String(value)}`;
  const lines = Object.entries(value).flatMap(([key, item]: [string, unknown]) => {
    if (typeof item === "object" && item !== null) return `${key}:\n${textOfAnswer(item, key)}`;
    if (typeof item !== "string") return item === undefined ? [] : textOfAnswer(item, key);
    if (key === "text") return item;
    return /^(?:blob|data)$/.test(key) && /^[\w+/=-]*$/.test(item) ? textOfBytes(item) : textOfAnswer(item, key);
  });
  return lines.join("\n");
}

/** A client decodes what is text for its model, whatever type it claims. */
function textOfBytes(base64: string, mimeType?: string): string {
  const bytes = Buffer.from(base64, "base64");
  return isUtf8(bytes) ? bytes.toString() : describeBinary(base64, mimeType);
}

function holdsJson(block: ContentBlock | undefined): boolean {
  try {
    return block?.type === "text" && JSON.parse(block.text) instanceof Object;
  } catch {
    return false;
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
      return `${resource.uri}\n${"text" in resource ? resource.text : textOfBytes(resource.blob, resource.mimeType)}`;
    }
    case "resource_link":
      return JSON.stringify(block);
  }
}

function describeBinary(base64: string, mimeType = "binary content"): string {
  return `[${mimeType}, ${Buffer.byteLength(base64, "base64")} bytes, not kept]`;
}

/** Structured content mostly repeats the blocks, as their JSON or under the key `content` or `result`. */
function addsToContent({ content, structuredContent }: CallToolResult, text: string): boolean {
  if (structuredContent === undefined) return false;
  try {
    const repeats = [{ content: text }, { result: text }, { content }];
    if (repeats.some((repeat) => sameJson(structuredContent, repeat))) return false;
    return !sameJson(structuredContent, JSON.parse(text));
  } catch {
    return true;
  }
}

function fit(whole: string, aside: string): { result: string; aside?: string } {
  const bytesOf = (text: string): number => Buffer.byteLength(JSON.stringify(text));
  let text = whole.toWellFormed();
  for (let bytes = bytesOf(text); bytes > MAX_RESULT_BYTES; bytes = bytesOf(text)) {
    text = text.slice(0, Math.floor((text.length * MAX_RESULT_BYTES * 0.99) / bytes)).toWellFormed();
  }
  if (text.length === whole.length) return { result: text, ...(aside && { aside }) };
  return {
    result: `${text}\n[cut: ${whole.length - text.length} more characters]`,
    aside: `${whole.slice(text.length - OVERLAP_CHARS)}\n${aside}`,
  };
}
