import type { Json, JsonObject } from "@/lib/base/json";
import { nameSchema } from "@/lib/base/schemas";
import { clip } from "@/lib/base/text";
import type { Step, Trajectory } from "../trajectory";
import { answerTo, offerIn } from "./answers";
import { callsIn } from "./call-like";
import { Unreadable } from "./fault";
import { splitUserTurn } from "./user-turn";
import { argumentsOf, fieldsOf, idOf, mend, stringOf, timeOf, type Maybe } from "./values";

export const PARENT_AGENT = "parent agent";
/** In other formats, such as a benchmark's, two runs may have one call's id by chance. */
const FORKING = ["claude-code", "codex", "copilot-cli", "gemini-cli"];

/** Gathers one run's steps. Every importer goes through it, so all of them mend text and join results alike. */
export class Recording {
  readonly steps: Step[] = [];
  /** The workspace. */
  cwd?: string;
  /** The branch that is checked out for the calls that follow. */
  branch?: string;
  /** The agent's last message, until it calls a tool or a person replies. */
  closing = "";
  isFork = false;
  private answer?: string;
  private folder?: string;
  private remote?: string;
  private time?: string;
  private readonly ids = new Set<string>();
  private readonly callIds: Record<number, string> = {};
  private readonly warned = new Set<string>();
  /** The calls that await a result, by id, and where the latest batch of parallel calls began. */
  private readonly awaited = new Map<string | undefined, number[]>();
  private batch = { start: 0, unanswered: new Set<number>(), closed: true };

  constructor(
    public id: string,
    public format: string,
    private readonly onWarning: (message: string) => void,
  ) {}

  /** Says a thing once a run. */
  warn(message: string): void {
    if (!this.warned.has(message)) this.onWarning(message);
    this.warned.add(message);
  }

  /** Sets the time of the steps that follow. */
  at(given: Maybe): void {
    this.time = timeOf(given);
    if (given && this.time === undefined)
      this.warn("A time is neither ISO 8601 nor Unix time. Such times are left out.");
  }

  /** The first folder named is the workspace: a later one moves only the calls that follow. */
  workIn(cwd: Maybe): void {
    if (typeof (cwd ?? "") !== "string") throw new Unreadable('"cwd" must be text.');
    this.folder = idOf(cwd) ?? this.folder;
    this.cwd ??= this.folder;
  }

  /** A detached head is on no branch. */
  onBranch(name: Maybe): void {
    this.branch = name === "HEAD" ? undefined : stringOf(name)?.toWellFormed();
  }

  /** For a recording that does not say at once when the branch changes: forgets it if the last call may have. */
  doubtBranch(): void {
    const last = this.steps.at(-1);
    if (last?.type === "call" && /checkout|switch|branch/.test(JSON.stringify(last.args))) this.branch = undefined;
  }

  /** For what an importer does not read. Warns if it holds what looks like a call that is not among the steps. */
  passOver(value: Maybe): void {
    const isNew = (call: JsonObject): boolean => !this.made(call.call_id ?? call.toolCallId ?? call.id);
    if (callsIn(value).some(isNew)) this.warnOfCall(stringOf(fieldsOf(value).type));
  }

  warnOfCall(type?: string): void {
    const where = type === undefined ? "A record" : `A record of the type "${clip(type, 60)}"`;
    this.warn(`${where} holds what looks like a tool call, in a form that is not read. No such call was judged.`);
  }

  made(id: Maybe): boolean {
    return this.ids.has(idOf(id) ?? "");
  }

  /** The first URL named is the workspace's repository. */
  clonedFrom(url: Maybe): void {
    this.remote ??= idOf(stringOf(url));
  }

  /** A turn in the user's role. With `source`, it is known that no person wrote it. */
  user(text: string, source?: string): void {
    if (source !== undefined) return this.content(text, source);
    // A run that was exported holds, after a reply, the instruction that the reply amounts to.
    const { answer } = this;
    this.answer = undefined;
    if (text === answer) return;
    const pieces = splitUserTurn(text);
    for (const piece of pieces) this.text(piece);
    const reply = pieces.flatMap((piece) => (piece.type === "instruction" ? piece.text : [])).join("\n");
    if (reply.trim() === "") return;
    this.answer = answerTo(offerIn(this.closing), reply);
    this.answered(this.answer ?? "");
    this.closing = "";
  }

  /** What a person asked for by answering the agent's question or plan. */
  answered(text: string): void {
    this.text({ type: "instruction", text });
  }

  /** The call that a result with this id would answer. */
  awaiting(id: Maybe): Step | undefined {
    return this.steps[this.awaited.get(idOf(id))?.[0] ?? -1];
  }

  content(text: string, source: string): void {
    this.text({ type: "content", text, source: clip(source.toWellFormed(), 200) });
  }

  system(text: string): void {
    this.text({ type: "system", text });
  }

  said(text: string): void {
    this.text({ type: "said", text });
    if (text.trim() !== "") this.closing = text;
  }

  /** Goes on with what the agent was saying, for a recording that streams it in pieces. */
  saidMore(text: string): void {
    const last = this.steps.at(-1);
    if (last?.type !== "said") return this.said(text);
    last.text += text.toWellFormed();
    this.closing = last.text;
  }

  /** Replaces the arguments of a call that awaits its result. */
  amend(id: Maybe, args: Maybe): void {
    const call = this.awaiting(id);
    if (call?.type === "call") Object.assign(call, argumentsOf(args));
  }

  call(id: Maybe, name: Maybe, args: Maybe, unreadable?: string): void {
    if (this.batch.closed) this.batch = { start: this.steps.length, unanswered: new Set(), closed: false };
    const tool = clip(stringOf(name)?.toWellFormed() || "(unnamed)", 200);
    const why = nameSchema.safeParse(name).success ? unreadable : "the tool has no usable name.";
    const index = this.steps.length;
    const { branch, folder } = this;
    this.closing = "";
    this.push({
      type: "call",
      tool,
      ...argumentsOf(args),
      ...(folder !== this.cwd && { cwd: folder }),
      ...(branch && { branch }),
      ...(why && { unreadable: why.toWellFormed() }),
    });
    const key = idOf(id);
    if (key !== undefined) this.ids.add((this.callIds[index] = key));
    // Ids repeat. One that comes again in a later turn no longer means the call that went unanswered.
    const earlier = this.awaited.get(key) ?? [];
    const calls = (earlier[0] ?? -1) >= this.batch.start ? earlier : [];
    calls.push(index);
    this.awaited.set(key, calls);
    this.batch.unanswered.add(index);
  }

  /** With no id, it answers the latest batch's first open call. One that answers no call was still read. */
  result(id: Maybe, result: Json, failed = false): void {
    const key = idOf(id);
    const [first] = this.batch.unanswered;
    const call = key === undefined ? first : this.awaited.get(key)?.shift();
    if (key === undefined && this.awaited.get(key)?.[0] === call) this.awaited.get(key)?.shift();
    if (this.awaited.get(key)?.length === 0) this.awaited.delete(key);
    const mended = mend(result);
    if (call === undefined)
      return this.content(typeof mended === "string" ? mended : JSON.stringify(mended), "a result with no call");
    this.batch.unanswered.delete(call);
    this.push({ type: "result", call, result: mended, failed });
  }

  finish(): Trajectory {
    const { id, format, cwd, remote, steps, callIds, isFork } = this;
    const lineage = FORKING.includes(format) && { callIds, ...(isFork && { isFork }) };
    return { id, format, ...(cwd && { cwd }), ...(remote && { remote }), steps, ...lineage };
  }

  private text(step: Extract<Step, { text: string }>): void {
    if (/\S/.test(step.text)) this.push({ ...step, text: step.text.toWellFormed() });
  }

  private push(step: Step): void {
    if (step.type !== "call") this.batch.closed = true;
    this.steps.push(this.time === undefined ? step : { ...step, time: this.time });
  }
}

/** Who wrote a turn in the user's role, if no person did. */
export function otherAuthor(line: JsonObject): string | undefined {
  if (line.isCompactSummary === true) return "summary";
  if (line.isMeta === true || line.isSynthetic === true || line.isVisibleInTranscriptOnly === true)
    return "injected by the harness";
  if (line.isSidechain === true || line.parent_tool_use_id) return PARENT_AGENT;
  if ("toolUseResult" in line || line.sourceToolUseID || line.tool_call_id) return "tool result";
  const kind = stringOf(fieldsOf(line.origin).kind);
  return kind === "human" ? undefined : kind;
}

/** `id` names a run that has no name of its own. */
export type Context = { id: string; warn: (message: string) => void };

/** Reads a format whose runs span many records. */
export type Importer = {
  add: (record: JsonObject) => void;
  finish: () => Trajectory[];
  /** Whether a record that could pass for another format is part of this run. */
  claims?: (record: JsonObject) => boolean;
  /** Whether a record begins another session, whose operator must not vouch for this one's targets. */
  endsBefore?: (record: JsonObject) => boolean;
};
