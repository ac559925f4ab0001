import { concatBytes } from "@noble/hashes/utils.js";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import { MAX_LINE_BYTES } from "@/lib/log/bundle";
import { isCanonical } from "./canonical-form";
import { Fault } from "./report";

const LINE_FEED = 0x0a;
/** Tab, line feed, carriage return and space. */
const BLANK = [0x09, LINE_FEED, 0x0d, 0x20];

/** Splits bytes into lines. The first line decides between LF and CRLF, so a stray CR is still a changed byte. */
export class Lines {
  /** The line being read, from 1. */
  number = 1;
  /** Set once the seal is read. Editors and mail add blank lines there, and nothing else may follow. */
  isOver = false;
  private parts: Uint8Array[] = [];
  private length = 0;
  private crlf?: boolean;
  private readonly decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

  get isMidLine(): boolean {
    return this.length > 0;
  }

  *split(chunk: Uint8Array): Generator<string> {
    for (let start = 0; start < chunk.length; this.number++) {
      if (this.isOver) {
        this.skipBlanks(chunk.subarray(start));
        return;
      }
      const end = chunk.indexOf(LINE_FEED, start);
      const part = chunk.subarray(start, end < 0 ? undefined : end);
      this.length += part.length;
      if (this.length > MAX_LINE_BYTES) {
        throw new Fault("format", `The line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB.`);
      }
      // Copied, since a reader may fill the same buffer again.
      if (end < 0) return void this.parts.push(new Uint8Array(part));
      const bytes = this.parts.length === 0 ? part : concatBytes(...this.parts, part);
      this.parts = [];
      this.length = 0;
      start = end + 1;
      yield this.decode(bytes);
    }
  }

  /** A last line that has lost its line end. */
  rest(): string | undefined {
    const text = new TextDecoder().decode(concatBytes(...this.parts));
    return parseObject(text) && this.decode(concatBytes(...this.parts, Uint8Array.from(this.crlf ? [0x0d] : [])));
  }

  private skipBlanks(bytes: Uint8Array): void {
    for (const byte of bytes) {
      if (!BLANK.includes(byte)) throw new Fault("seal", "Something was added after the seal.");
      if (byte === LINE_FEED) this.number++;
    }
  }

  private decode(bytes: Uint8Array): string {
    let text: string;
    try {
      text = this.decoder.decode(bytes);
    } catch {
      const isWide = this.number === 1 && ["255,254", "254,255"].includes(bytes.subarray(0, 2).join());
      if (isWide) throw new Fault("format", "The file was saved as UTF-16. Save it as UTF-8, and verify it again.");
      throw new Fault("format", "The line is not valid UTF-8.");
    }
    if (this.number === 1) text = text.replace(/^\uFEFF/, "");
    this.crlf ??= text.endsWith("\r");
    if (this.crlf !== text.endsWith("\r")) throw new Fault("format", "The file mixes LF and CRLF line ends.");
    return this.crlf ? text.slice(0, -1) : text;
  }
}

export function parseObject(line: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** For a line that has been parsed. */
export function requireCanonical(line: string): void {
  if (!isCanonical(line)) throw new Fault("format", "The line is not canonical JSON (RFC 8785).");
}
