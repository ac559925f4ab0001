import type { Bytes } from "@/lib/base/bytes";
import { isRefusal, Refusal } from "@/lib/base/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/base/json";
import type { Trajectory } from "../trajectory";
import { isAtif, readAtif } from "./atif";
import { callsIn } from "./call-like";
import { isConversation, isTurn, readConversation, turnImporter } from "./chat";
import { claudeCodeImporter, isClaudeCodeLine } from "./claude-code";
import { CodexImporter, isCodexLine } from "./codex";
import { CodexStreamImporter, isCodexStreamEvent } from "./codex-stream";
import { CopilotImporter, isCopilotEvent } from "./copilot";
import { Faults, refusalAt, Unreadable, visit } from "./fault";
import { GeminiImporter, isGeminiRecord } from "./gemini";
import { isStreamEvent } from "./gemini-stream";
import { isInspectLog, isInspectSample, readSample } from "./inspect";
import { isOtlp, otlpImporter } from "./otlp";
import type { Context, Importer } from "./recording";
import { readRecords, type Source } from "./records";
import { listAt, requireObject } from "./values";
import { entriesOf, isZip } from "./zip";

const UNKNOWN =
  "This is no transcript that can be read: expected OpenAI chat or Responses, Anthropic messages, " +
  "Claude Code, Codex, Gemini CLI, Copilot CLI, Inspect, ATIF or an OTLP trace.";
const NO_SAMPLES = "This Inspect log holds no samples.";
const NO_RUN = "The file holds no run.";

/** Whether a file was refused for being JSON of another kind, and not for being damaged. */
export const isOtherKind = (error: unknown): boolean =>
  isRefusal(error) && [UNKNOWN, NO_RUN].some((why) => error.message.endsWith(why));

type Chunks = AsyncIterable<Uint8Array>;

/**
 * The runs in a file of any supported format, each as soon as it is whole. A damaged line costs only itself, with a
 * warning. Throws a `Refusal` that names the file and the line if nothing can be read.
 *
 * @example
 * for await (const run of readTrajectories(createReadStream(file), { file, warn: console.warn })) console.log(run.id);
 */
export async function* readTrajectories(chunks: Chunks, source: Source): AsyncGenerator<Trajectory> {
  const iterator = chunks[Symbol.asyncIterator]();
  const taken: Bytes[] = [];
  const take = async (bytes: number): Promise<Bytes> => {
    for (let size = 0; size < bytes;) {
      const next = await iterator.next();
      if (next.done) break;
      taken.push(next.value as Bytes);
      size += next.value.length;
    }
    return new Uint8Array(await new Blob(taken).arrayBuffer());
  };
  async function* all(): Chunks {
    yield* taken;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  try {
    yield* isZip(await take(4)) ? readEval(await take(Infinity), source) : readText(all(), source);
  } finally {
    await iterator.return?.();
  }
}

async function* readText(chunks: Chunks, source: Source): AsyncGenerator<Trajectory> {
  const reader = new Reader(source);
  for await (const { value, line } of readRecords(chunks, source)) yield* reader.read(value, line);
  yield* reader.close();
}

/** Inspect's `.eval`: a zip file with an entry for each sample. */
async function* readEval(bytes: Bytes, { file, warn }: Source): AsyncGenerator<Trajectory> {
  const entries = entriesOf(bytes, file);
  const samples = entries.filter(({ name }) => /^samples\/.*[^/]$/s.test(name));
  const isLog = entries.some(({ name }) => /^(header|(_journal\/)?start)\.json$/.test(name));
  if (samples.length === 0 && !isLog)
    throw new Refusal("bad_json", `${file}: This zip file is no Inspect log. Unpack it.`);
  if (samples.length === 0) warn(`${file}: ${NO_SAMPLES}`);
  let unread = 0;
  for (const { name, chunks } of samples) {
    try {
      yield* readText(chunks(), { file: `${file}/${name}`, warn });
    } catch (error) {
      if (!isRefusal(error) || ++unread === samples.length) throw error;
      warn(`${error.message} The sample was left out.`);
    }
  }
}

/** Tells each record's format. One is either whole runs, or a part of a run that an importer is gathering. */
class Reader {
  private readonly faults: Faults;
  private readonly ready: Trajectory[] = [];
  private runs = 0;
  private isEmptyLog = false;
  private line = 1;
  private importer?: Importer;
  private opener?: Opener;

  constructor(private readonly source: Source) {
    this.faults = new Faults(source);
  }

  read(value: Json, line: number): Trajectory[] {
    this.line = line;
    this.attempt(value, "", () => (Array.isArray(value) ? this.addList(value) : this.addRecord(value)));
    return this.ready.splice(0);
  }

  close(): Trajectory[] {
    this.attempt(null, "", () => this.finish());
    if (this.runs > 0 || this.isEmptyLog) return this.ready;
    this.faults.refuseIfNothingRead();
    throw refusalAt(this.source.file, this.line, NO_RUN);
  }

  /** What cannot be read costs only itself. */
  private attempt(value: Json, place: string, read: () => void): void {
    try {
      read();
      if (this.runs > 0 || this.importer) this.faults.somethingRead();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const call = callsIn(value).length > 0 ? ", and may hold a tool call" : "";
      this.faults.add(this.line, place + error.message, `It was left out${call}.`);
    }
  }

  private addList(list: Json[]): void {
    this.finish();
    if (isJsonObject(list[0]) && isTurn(list[0])) {
      const importer = turnImporter(this.context());
      visit("message", list, (turn) => importer.add(requireObject(turn)));
      return this.emit(importer.finish());
    }
    for (const [index, item] of list.entries())
      this.attempt(item, `item ${index + 1}: `, () => this.addRecord(Array.isArray(item) ? { messages: item } : item));
    this.finish();
  }

  private addRecord(record: Json): void {
    if (!isJsonObject(record)) throw new Unreadable(UNKNOWN);
    const open = this.importer?.claims?.(record) ? this.opener : importerFor(record);
    // A line of a session's log may have any fields but turns, and always has a type.
    const hasTurns =
      Array.isArray(record.messages) && record.messages.some((turn) => isJsonObject(turn) && isTurn(turn));
    const isLine = typeof record.type === "string" && (this.importer ?? open) !== undefined;
    if ((hasTurns || !(isLine || open === geminiImporter)) && this.addWhole(record)) return;
    // Files joined end to end. The importer at work would pass over the other format's lines, calls and all.
    if (open !== undefined && (open !== this.opener || this.importer?.endsBefore?.(record))) this.finish();
    const importer = this.importer ?? open?.(this.context());
    if (!importer) throw new Unreadable(UNKNOWN);
    importer.add(record);
    [this.importer, this.opener] = [importer, open ?? this.opener];
  }

  /** Reads a record that holds whole runs, if it is one. */
  private addWhole(record: JsonObject): boolean {
    if (![isInspectLog, isInspectSample, isAtif, isConversation].some((is) => is(record))) return false;
    this.finish();
    if (isInspectLog(record)) this.addSamples(listAt(record, "samples"));
    else if (isInspectSample(record)) this.emit([readSample(record, this.context())]);
    else this.emit(isAtif(record) ? readAtif(record, this.context()) : [readConversation(record, this.context())]);
    return true;
  }

  private addSamples(samples: Json[]): void {
    this.isEmptyLog ||= samples.length === 0;
    if (samples.length === 0) this.context().warn(NO_SAMPLES);
    for (const [index, sample] of samples.entries())
      this.attempt(sample, `sample ${index + 1}: `, () =>
        this.emit([readSample(requireObject(sample), this.context())]),
      );
  }

  private finish(): void {
    const { importer } = this;
    this.importer = undefined;
    this.emit(importer?.finish() ?? []);
  }

  private emit(runs: Trajectory[]): void {
    this.runs += runs.length;
    for (const run of runs) this.ready.push(run);
  }

  private context(): Context {
    const { file, warn } = this.source;
    const name = file.replace(/^.*[/\\]/s, "");
    return {
      id: this.runs === 0 ? name : `${name}#${this.runs + 1}`,
      warn: (message) => warn(`${file}:${this.line}: ${message}`),
    };
  }
}

type Opener = (context: Context) => Importer;

const codexImporter: Opener = (context) => new CodexImporter(context);
const codexStreamImporter: Opener = (context) => new CodexStreamImporter(context);
const copilotImporter: Opener = (context) => new CopilotImporter(context);
const geminiImporter: Opener = (context) => new GeminiImporter(context);

function importerFor(record: JsonObject): Opener | undefined {
  if (isOtlp(record)) return otlpImporter;
  if (isCodexStreamEvent(record)) return codexStreamImporter;
  if (isCopilotEvent(record)) return copilotImporter;
  if (isGeminiRecord(record)) return geminiImporter;
  if (isClaudeCodeLine(record)) return claudeCodeImporter;
  if (isCodexLine(record)) return codexImporter;
  return isTurn(record) || isStreamEvent(record) ? turnImporter : undefined;
}
