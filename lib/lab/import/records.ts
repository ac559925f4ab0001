import type { Json } from "@/lib/base/json";
import { mentionsCall } from "./call-like";
import { salvage } from "./damaged-line";
import { Faults, refusalAt } from "./fault";
import { JsonScanner, parseJson, withoutNaN } from "./json-scanner";

export type Source = { file: string; warn: (message: string) => void };
type JsonRecord = { value: Json; line: number };
type Line = { text: string; line: number };

/** For one line, or one value that spans lines. A file of JSON Lines may be any size. */
const MAX_RECORD_CHARS = 256 * 2 ** 20;
const TOO_LARGE = `One JSON value may hold at most ${MAX_RECORD_CHARS / 2 ** 20} MiB. Split it into JSON Lines.`;
const NOT_JSON = "This is not valid JSON.";
const LINE_FEED = 0x0a;

/**
 * The JSON values of a file, each on one line or on many, as they arrive. A damaged line is left out with a warning.
 * Throws for a file with no value, and for one that begins with a broken document.
 */
export async function* readRecords(chunks: AsyncIterable<Uint8Array>, source: Source): AsyncGenerator<JsonRecord> {
  const faults = new Faults(source);
  const gatherer = new Gatherer(source.file, faults);
  for await (const line of readLines(chunks, source.file, faults)) yield* gatherer.add(line);
  yield* gatherer.finish();
  faults.refuseIfNothingRead();
}

class Gatherer {
  private open?: { scanner: JsonScanner; lines: [Line, ...Line[]]; size: number };
  private hasRecords = false;
  private hasLineRecords = false;
  /** In a broken document, whose inner objects must not pass for records. */
  private isSkipping = false;

  constructor(
    private readonly file: string,
    private readonly faults: Faults,
  ) {}

  *add(given: Line): Generator<JsonRecord> {
    this.isSkipping &&= !/^[{[]/.test(given.text);
    if (this.isSkipping) return;
    const value = this.open ? undefined : (parseJson(given.text) as Json | undefined);
    if (value !== undefined) {
      this.hasLineRecords = true;
      yield this.record(value, given.line);
      return;
    }
    const next = { ...given, text: withoutNaN(given.text) };
    this.open?.lines.push(next);
    const open = (this.open ??= { scanner: new JsonScanner(), lines: [next], size: 0 });
    const { line } = open.lines[0];
    if ((open.size += next.text.length) > MAX_RECORD_CHARS) throw refusalAt(this.file, line, TOO_LARGE);
    const progress = open.scanner.feed(next.text);
    if (progress === "cut") yield* this.giveUp("The line ends inside a string or a word.");
    else if (progress === "broken") yield* this.giveUp(open.scanner.problem);
    else if (progress === "complete") {
      this.open = undefined;
      yield this.record(JSON.parse(open.lines.map(({ text }) => text).join("")) as Json, line);
    }
  }

  *finish(): Generator<JsonRecord> {
    while (this.open) yield* this.giveUp("The file ends in the middle of a value.");
  }

  /** The open value cannot be completed. Unless it is laid out as one document, only its first line is at fault. */
  private *giveUp(problem: string): Generator<JsonRecord> {
    if (!this.open) return;
    const [first, ...others] = this.open.lines;
    this.open = undefined;
    if (!this.hasLineRecords && /^[\s"\]}]|,$/.test(others[0]?.text ?? "")) {
      if (!this.hasRecords) throw refusalAt(this.file, others.at(-1)?.line ?? first.line, `${NOT_JSON} ${problem}`);
      this.faults.add(
        first.line,
        `${NOT_JSON} ${problem}`,
        "The whole value that begins here was left out, with any tool calls.",
      );
      this.isSkipping = true;
      const last = others.at(-1);
      if (last) yield* this.add(last);
      return;
    }
    yield* this.salvage(first);
    // Each is tried alone, so that no line is scanned more than twice.
    const last = others.pop();
    for (const other of others) yield* this.salvage(other);
    if (last) yield* this.add(last);
  }

  private *salvage({ text, line }: Line): Generator<JsonRecord> {
    const { values, lost } = salvage(text);
    if (lost !== "" || values.length !== 1 || text.includes("\0"))
      this.faults.add(line, problemOf(text, values.length, lost), outcomeOf(values.length, lost));
    this.hasLineRecords ||= values.length > 0;
    for (const value of values) yield this.record(value, line);
  }

  private record(value: Json, line: number): JsonRecord {
    this.hasRecords = true;
    this.faults.somethingRead();
    return { value, line };
  }
}

function problemOf(text: string, kept: number, lost: string): string {
  if (text.includes("\0")) return "The line holds NUL bytes.";
  if (kept > 0 && lost === "") return `${kept} records are joined on one line.`;
  const scanner = new JsonScanner();
  return `${NOT_JSON} ${scanner.feed(text) === "broken" ? scanner.problem : "The line is cut off."}`;
}

function outcomeOf(kept: number, lost: string): string {
  const call = mentionsCall(lost) ? ", and may hold a tool call" : "";
  if (kept === 0) return `It was left out${call}.`;
  const read = kept === 1 ? "Its whole record was read." : "Its whole records were read.";
  return lost === "" ? read : `${read} The rest was left out${call}.`;
}

/** The lines that are not blank. Each is decoded apart, so a bad byte has a line, and any may start with a BOM. */
async function* readLines(chunks: AsyncIterable<Uint8Array>, file: string, faults: Faults): AsyncGenerator<Line> {
  const decoder = new TextDecoder();
  const encoder = new TextEncoder();
  let [text, line, bytes] = ["", 1, 0];
  function* flush(): Generator<Line> {
    // A bad byte becomes U+FFFD, which is longer. A character that is cut in two at the line's end is no bad byte.
    if (text.slice(0, -1).includes("\uFFFD") && encoder.encode(text).length > bytes)
      faults.add(line, "This is not UTF-8 text. Save it as UTF-8, uncompressed.", "Its bad bytes were replaced.");
    const parts = text.split("\r");
    [text, bytes] = ["", 0];
    for (const part of parts) if (/\S/.test(part)) yield { text: part, line };
    line++;
  }
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(LINE_FEED, start);
      const piece = chunk.subarray(start, end < 0 ? undefined : end);
      text += decoder.decode(piece, { stream: end < 0 });
      bytes += piece.length;
      if (text.length > MAX_RECORD_CHARS) throw refusalAt(file, line, TOO_LARGE);
      if (end < 0) break;
      yield* flush();
      start = end + 1;
    }
  }
  yield* flush();
}
