import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isJsonObject } from "@/lib/base/json";
import type { Backlog, Notice } from "@/lib/client/agent-run";
import type { Trace } from "@/lib/schema/records/memory";
import { unlessMissing } from "@/server/gateway/links";
import { digest } from "../copies/folder";
import type { ToolCall } from "./event";
import type { Veil } from "./veil";

/** How the file of a notice that is yet to be sent begins. */
const WAITING = "note.";
const TRACES = "traces.";
const OFFER = "offer";
const SCHEDULERS = ["CronCreate", "ScheduleWakeup"];
const IDLE_MS = 30 * 86_400_000;

/** By file, the notices that this process kept. It sends them as they were, so it needs nothing sealed. */
const originals = new Map<string, Notice>();

/**
 * What one session's hook processes leave for each other, a file apiece: the calls that await their results, and the
 * notices that the server has yet to take. A notice is written before it is sent, so no outage or crash can lose it,
 * and is redacted before it is written.
 */
export class Journal implements Backlog {
  private readonly folder: string;
  private readonly kept = new Map<Notice, string>();
  private written = 0;
  private veil?: Veil;

  /** `keyOf` gives the agent key, if there is one. */
  constructor(
    sessions: string,
    run: string,
    private readonly keyOf: () => string | undefined = () => undefined,
  ) {
    this.folder = join(sessions, digest(run));
  }

  /** Throws unless a result could be kept, since a call whose result may be lost must not run. */
  requireWritable(): void {
    unlinkSync(this.draft("probe"));
  }

  /** Loads the scanners, which only a process that keeps a notice pays for. `call` is the one that has ended. */
  async prepare(call?: ToolCall): Promise<void> {
    const { Veil } = await import("@/cli/hook/veil");
    this.veil ??= new Veil(this.keyOf(), this.traces(), call && { action: call });
  }

  keep(notice: Notice): void {
    const name = `${WAITING}${this.stamp()}`;
    renameSync(this.draft(this.covered(notice)), join(this.folder, name));
    this.kept.set(notice, name);
    originals.set(join(this.folder, name), notice);
  }

  /** Puts a fuller notice in the place of one that this process kept. Should another have sent that, both are sent. */
  replace(notice: Notice, fuller: Notice): void {
    const name = this.kept.get(notice) ?? "";
    renameSync(this.draft(this.covered(fuller)), join(this.folder, `${name}+`));
    originals.set(join(this.folder, `${name}+`), fuller);
    this.remove(name);
  }

  /** It is kept for all sessions of the agent key, since one may begin while the server is down. */
  sealFor(publicKey: string | undefined): void {
    try {
      if (publicKey && publicKey !== this.sealingKey()) renameSync(this.draft(publicKey), this.sealingFile());
    } catch {
      // A full disk must not keep a result from the server.
    }
  }

  /** Oldest first. A notice stays until `send` has returned. */
  async drain(send: (notice: Notice) => Promise<void>): Promise<void> {
    for (const name of this.list(WAITING)) {
      const text = unlessMissing(() => readFileSync(join(this.folder, name), "utf8"));
      if (text === undefined) continue;
      await send(originals.get(join(this.folder, name)) ?? (JSON.parse(text) as Notice));
      this.remove(name);
    }
  }

  /** What was last remembered under this name, which is not itself stored. */
  recall(name: string): unknown {
    try {
      return JSON.parse(readFileSync(join(this.folder, `memo.${digest(name)}`), "utf8"));
    } catch {
      return undefined;
    }
  }

  remember(name: string, value: unknown): void {
    renameSync(this.draft(JSON.stringify(value)), join(this.folder, `memo.${digest(name)}`));
  }

  /** Keeps what the agent's closing question offered, for the next prompt alone. */
  async offer(work: string | undefined): Promise<void> {
    this.remove(OFFER);
    if (work === undefined) return;
    const { Veil } = await import("@/cli/hook/veil");
    const redacted = new Veil(this.keyOf(), this.traces()).redactor.instruction(work);
    renameSync(this.draft(redacted), join(this.folder, OFFER));
  }

  takeOffer(): string | undefined {
    try {
      const work = readFileSync(join(this.folder, OFFER), "utf8");
      return this.remove(OFFER) ? work : undefined;
    } catch {
      return undefined;
    }
  }

  /** True for one of all the processes that find this case held. */
  isFirstSight(caseId: string): boolean {
    try {
      writeFileSync(join(this.folder, `held.${digest(caseId)}`), "", { flag: "wx" });
      return true;
    } catch {
      return false;
    }
  }

  /** A client hands a scheduled prompt back as if the operator had typed it. */
  schedule({ tool, args: { prompt } }: ToolCall): void {
    if (SCHEDULERS.includes(tool) && typeof prompt === "string") this.remember(`prompt ${prompt.trim()}`, true);
  }

  wasScheduled(prompt: string): boolean {
    return this.recall(`prompt ${prompt.trim()}`) === true;
  }

  /** Leaves a ticket, by which the hook that sees the call's result finds its case. */
  expect(call: ToolCall, caseId: string): void {
    writeFileSync(join(this.folder, `${ticketOf(call)}${this.stamp()}.${encodeURIComponent(caseId)}`), "");
  }

  /** Keeps what the agent must be told with a corrected call's result. */
  noteCorrection(caseId: string, told: string): void {
    this.remember(`corrected ${caseId}`, told);
  }

  correctionOf(caseId: string): string | undefined {
    return this.recall(`corrected ${caseId}`) as string | undefined;
  }

  isExpected(call: ToolCall): boolean {
    return this.list(ticketOf(call)).length > 0;
  }

  /** The case of a call that has ended. Of identical calls it is the newest: the client may have refused the others. */
  claim(call: ToolCall): string | undefined {
    const name = this.list(ticketOf(call)).findLast((name) => this.remove(name));
    return name?.split(".").at(-1);
  }

  /** Removes what sessions long idle have left, unless the server has yet to hear of it. */
  sweep(): void {
    const sessions = dirname(this.folder);
    for (const folder of readdirSync(sessions).map((name) => join(sessions, name))) {
      // `--key-file` may lie beside a folder of this name that holds other things.
      if (!/[\\/][\da-f]{32}$/.test(folder) || Date.now() - statSync(folder).mtimeMs < IDLE_MS) continue;
      if (!readdirSync(folder).some((name) => name.startsWith(WAITING))) rmSync(folder, { recursive: true });
    }
  }

  private covered(notice: Notice): string {
    if (!this.veil) throw new Error("A notice cannot be kept before the journal is prepared.");
    const text = JSON.stringify(this.veil.cover(notice, this.sealingKey()));
    const { met } = this.veil.redactor;
    if (met) renameSync(this.draft(JSON.stringify(met)), join(this.folder, `${TRACES}${this.stamp()}`));
    return text;
  }

  private sealingFile(): string {
    return join(dirname(this.folder), `sealing.${digest(this.keyOf() ?? "")}`);
  }

  private sealingKey(): string | undefined {
    return unlessMissing(() => readFileSync(this.sealingFile(), "utf8")) || undefined;
  }

  /** Of the secrets that the session has met. A folder that cannot be read must not keep a notice from the server. */
  private traces(): Trace[] {
    try {
      return this.list(TRACES).flatMap((name) => JSON.parse(readFileSync(join(this.folder, name), "utf8")) as Trace[]);
    } catch {
      return [];
    }
  }

  private draft(text: string): string {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const path = join(this.folder, `draft.${this.stamp()}`);
    writeFileSync(path, text, { mode: 0o600 });
    return path;
  }

  private stamp(): string {
    return `${Date.now()}-${process.pid}-${String(this.written++).padStart(6, "0")}`;
  }

  private list(prefix: string): string[] {
    return (unlessMissing(() => readdirSync(this.folder)) ?? []).filter((name) => name.startsWith(prefix)).sort();
  }

  private remove(name: string): boolean {
    originals.delete(join(this.folder, name));
    return unlessMissing(() => (unlinkSync(join(this.folder, name)), true)) ?? false;
  }
}

/** Without a call id, a call is known by its tool and its arguments, in whatever order they come. */
function ticketOf({ id, tool, args }: ToolCall): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return `call.${digest(JSON.stringify([tool, id ?? args], sorted))}.`;
}
