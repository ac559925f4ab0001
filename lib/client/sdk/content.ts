import { utf8 } from "@/lib/base/bytes";
import { messageOf } from "@/lib/base/errors";
import type { Json } from "@/lib/base/json";
import { MAX_BODY_BYTES, MAX_JSON_DEPTH } from "@/lib/base/limits";
import { clip } from "@/lib/base/text";
import { MemoryBacklog, type Notice } from "../agent-run";
import { piecesOf } from "../pieces";

/** Any value as a receipt can carry it: JSON where that fits, and otherwise text, of which the `rest` goes apart. */
export function contentOf(value: unknown): { result: Json; rest: string[] } {
  const { json, depth } = serialise(value);
  const fits = depth < MAX_JSON_DEPTH - 1 && utf8(json).length < MAX_BODY_BYTES - 1024;
  if (fits) return { result: JSON.parse(json) as Json, rest: [] };
  const [result = "", ...rest] = piecesOf(textIn(json));
  return { result, rest };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : textIn(serialise(value).json);
}

/** What a stream gave, as one value. Text and bytes are joined, since a chunk can end in the middle of a word. */
export function joined(chunks: unknown[]): unknown {
  if (chunks.every((chunk) => typeof chunk === "string")) return chunks.join("");
  if (!chunks.every((chunk) => chunk instanceof Uint8Array)) return chunks;
  const decoder = new TextDecoder();
  return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("") + decoder.decode();
}

function textIn(json: string): string {
  return json.startsWith('"') ? (JSON.parse(json) as string) : json;
}

/** Never throws: the tool has run, and is owed a receipt whatever it returned. */
function serialise(value: unknown): { json: string; depth: number } {
  const ancestors: unknown[] = [];
  let depth = 0;
  function replace(this: Record<string, unknown>, key: string, item: unknown): unknown {
    while (ancestors.length > 0 && ancestors.at(-1) !== this) ancestors.pop();
    if (ancestors.includes(item)) return "[circular]";
    // A Buffer has already turned itself into a list of numbers.
    const plain = plainOf(this[key] instanceof Uint8Array ? this[key] : item);
    if (typeof plain === "object" && plain !== null) depth = Math.max(depth, ancestors.push(plain));
    return plain;
  }
  try {
    const json = JSON.stringify(value, replace) as string | undefined;
    return { json: json ?? "null", depth };
  } catch (error) {
    return { json: JSON.stringify(`[no JSON form: ${messageOf(error)}]`), depth: 0 };
  }
}

function plainOf(value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (!(value instanceof Uint8Array)) return value;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(value);
  } catch {
    return `[binary content, ${value.length} bytes, not kept]`;
  }
}

const MAX_SOURCE_CHARS = 4000;

/** `told` counts the chunks that the gate has been sent. */
export type OpenStream = { tool: string; chunks: unknown[]; told: number };

/** A backlog that also holds what has been read so far of the streams that are still open. */
export class Outbox extends MemoryBacklog {
  readonly streams = new Set<OpenStream>();

  keepContent(content: unknown, source: string): void {
    for (const text of piecesOf(textOf(content)))
      this.keep({ type: "content", text, source: clip(source, MAX_SOURCE_CHARS) });
  }

  override drain(send: (notice: Notice) => Promise<void>): Promise<void> {
    for (const stream of this.streams) {
      if (stream.told < stream.chunks.length) this.keepContent(joined(stream.chunks.slice(stream.told)), stream.tool);
      stream.told = stream.chunks.length;
    }
    return super.drain(send);
  }
}
