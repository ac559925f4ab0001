import type { JsonObject } from "@/lib/base/json";
import type { Trajectory } from "../trajectory";
import { isTurn, readTurn } from "./chat";
import { Unreadable, visit } from "./fault";
import { PARENT_AGENT, Recording, type Context, type Importer } from "./recording";
import { fieldsOf, idOf, listAt, requireObject, stringOf, textOf } from "./values";

const LINE_TYPES = /^(session_meta|turn_context|response_item|event_msg|compacted)$/;
const CALL_EVENTS = /^((exec_command|patch_apply|mcp_tool_call)_(begin|end)|CommandExecution|FileChange|McpToolCall)$/;

export function isCodexLine(record: JsonObject): boolean {
  const isDocument = "id" in fieldsOf(record.session) && Array.isArray(record.items);
  return LINE_TYPES.test(stringOf(record.type) ?? "") || isBareHeading(record) || "record_type" in record || isDocument;
}

/** Early rollouts have no envelopes: a heading, then items and notes of state. The earliest are one document. */
function isBareHeading(record: JsonObject): boolean {
  const fields = Object.keys(record);
  return (
    "id" in record &&
    "timestamp" in record &&
    fields.every((field) => /^(id|timestamp|instructions|git|cwd|model)$/.test(field))
  );
}

type Channel = "event" | "item";

/** A prompt is written twice, as an item and as an event, in either order. What Codex injects is an item alone. */
export class CodexImporter implements Importer {
  private readonly run: Recording;
  private named = false;
  private author?: string;
  private hasEvents = false;
  private isBare = false;
  /** Prompts seen on one channel so far, each with the steps that it became. */
  private readonly unpaired = { event: new Map<string, number[][]>(), item: new Map<string, number[][]>() };

  constructor({ id, warn }: Context) {
    this.run = new Recording(id, "codex", warn);
  }

  add(line: JsonObject): void {
    if (typeof line.type !== "string" || this.claims(line)) return this.addBare(line);
    const payload = fieldsOf(line.payload);
    this.run.at(line.timestamp);
    if (line.type === "session_meta") this.begin(payload);
    else if (line.type === "turn_context") this.run.workIn(payload.cwd);
    // Its `replacement_history` only repeats earlier items.
    else if (line.type === "compacted") this.run.content(textOf(payload.message), "summary");
    else if (line.type === "event_msg") this.event(payload);
    else if (line.type === "response_item") this.item(payload);
    else this.run.passOver(line);
  }

  claims(line: JsonObject): boolean {
    return this.isBare && isTurn(line);
  }

  /** A fork's file repeats its parent's heading, before anything is called. */
  endsBefore(line: JsonObject): boolean {
    const heading = line.type === "session_meta" ? line.payload : isBareHeading(line) ? line : line.session;
    const isAnother = heading !== undefined && idOf(fieldsOf(heading).id) !== this.run.id;
    return isAnother && this.run.steps.some((step) => step.type !== "system");
  }

  finish(): Trajectory[] {
    const { steps } = this.run;
    for (const index of this.hasEvents ? [...this.unpaired.item.values()].flat(2) : []) {
      const step = steps[index];
      if (step?.type === "instruction") steps[index] = { ...step, type: "content", source: "injected by the harness" };
    }
    return [this.run.finish()];
  }

  private addBare(line: JsonObject): void {
    if (this.claims(line)) return this.item(line);
    if (!isCodexLine(line)) throw new Unreadable('A line of a Codex transcript needs a "type".');
    this.isBare = true;
    if ("record_type" in line) return;
    const heading = fieldsOf(line.session ?? line);
    this.run.at(heading.timestamp);
    this.begin(heading);
    visit("item", listAt(line, "items"), (item) => this.item(requireObject(item)));
  }

  private begin(meta: JsonObject): void {
    if (!this.named) this.run.id = idOf(meta.id) ?? this.run.id;
    this.named = true;
    this.run.isFork ||= Boolean(meta.forked_from_id) || (idOf(meta.id) ?? this.run.id) !== this.run.id;
    if ("subagent" in fieldsOf(meta.source) || meta.thread_source === "subagent" || meta.source === "mcp")
      this.author = PARENT_AGENT;
    this.run.workIn(meta.cwd);
    this.run.clonedFrom(fieldsOf(meta.git).repository_url);
    this.run.onBranch(fieldsOf(meta.git).branch);
    this.run.system(textOf(fieldsOf(meta.base_instructions).text));
  }

  private event({ type, message, item, call_id }: JsonObject): void {
    const completed = type === "item_completed" ? fieldsOf(item) : {};
    if (type === "user_message") this.prompt("event", textOf(message));
    if (completed.type === "UserMessage") this.prompt("event", textOf(textParts(completed)[0]));
    if (type === "agent_message") this.say(textOf(message));
    // An event repeats a call's item, or tells of a part of the call that is under way.
    const kind = stringOf(completed.type ?? type) ?? "";
    const isRepeat = this.run.made(completed.id ?? call_id) || this.run.steps.at(-1)?.type === "call";
    if (CALL_EVENTS.test(kind) && !isRepeat) this.run.warnOfCall(kind);
  }

  private item(item: JsonObject): void {
    if (typeof item.type !== "string" && !("role" in item)) throw new Unreadable('This item has no "type".');
    if (item.role === "user") for (const part of textParts(item)) this.prompt("item", part);
    else if (item.role === "assistant") this.say(textOf(item.content));
    else readTurn(this.run, item);
    this.run.passOver("role" in item ? item : undefined);
    // Codex records the branch only as a session begins.
    this.run.doubtBranch();
  }

  private prompt(channel: Channel, text: string): void {
    this.hasEvents ||= channel === "event";
    const key = text.trim();
    // Early rollouts name their folder only to the model.
    if (this.isBare && this.run.cwd === undefined && key.startsWith("<environment_context>"))
      this.run.workIn(/(?:<cwd>|Current working directory: )([^<\n]+)/.exec(key)?.[1]);
    if (this.unpaired[channel === "event" ? "item" : "event"].get(key)?.pop()) return;
    const start = this.run.steps.length;
    this.run.user(text, this.author);
    const waiting = this.unpaired[channel].get(key) ?? [];
    waiting.push(Array.from({ length: this.run.steps.length - start }, (_, offset) => start + offset));
    this.unpaired[channel].set(key, waiting);
  }

  private say(text: string): void {
    const last = this.run.steps.at(-1);
    if (last?.type !== "said" || last.text !== text) this.run.said(text);
  }
}

/** Without the tags that Codex puts around a picture. */
function textParts({ content }: JsonObject): string[] {
  const parts = Array.isArray(content) ? content : [content];
  return parts
    .filter((part) => stringOf(fieldsOf(part).type)?.includes("image") !== true)
    .map((part) => textOf(part))
    .filter((text) => !/^<\/?image\b[^>]*>$/.test(text));
}
