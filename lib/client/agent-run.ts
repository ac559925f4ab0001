import { isRefusal, isTransient, Refusal, type ErrorCode } from "@/lib/base/errors";
import type { Json } from "@/lib/base/json";
import { MAX_ACCOUNT_CHARS } from "@/lib/base/limits";
import { pause, unlessAborted } from "@/lib/base/time";
import type { Account } from "@/lib/schema/account";
import type { Action } from "@/lib/schema/action";
import type { ActualChanges, ChangeCause } from "@/lib/schema/actual-changes";
import { piecesOf, textsIn } from "./pieces";
import type { RouteAnswer, RouteInput } from "./routes/table";
import type { CaseView } from "./views/cases";

// An agent's side of a run, for the SDK, the gateways and the hook. The hook loads it for every call, so it imports
// only the types of the API.

export type AgentRoute =
  | "getManifest"
  | "openRun"
  | "getRun"
  | "instruct"
  | "observe"
  | "tellSealed"
  | "offerTools"
  | "propose"
  | "explain"
  | "getCase"
  | "redeem"
  | "report"
  | "reportChanges";
export type Send = <N extends AgentRoute>(
  name: N,
  input: RouteInput<N>,
  signal?: AbortSignal,
) => Promise<RouteAnswer<N>>;

/**
 * Something that the model has been told, or that happened to files, and that the run must hear of. One that was
 * redacted to wait on disk has its original as `sealed`, since the server can know a secret again only if it gets it.
 */
export type Notice = { sealed?: string } & (
  | { type: "instruction"; text: string }
  | { type: "content"; text: string; source: string }
  | { type: "receipt"; case: string; source: string; ok: boolean; ran?: false; result: Json; changes?: ActualChanges }
  | { type: "changes"; case: string; cause: ChangeCause; changes: ActualChanges }
);

/** The notices that the server has yet to take, in order. */
export interface Backlog {
  /** `call` is what the notice came of, for a backlog that must know whether it read a file of secrets. */
  keep(notice: Notice, call?: Action): void;
  /** Tells a backlog on disk the server's `sealingKey`. */
  sealFor?(publicKey: string | undefined): void;
  /** Oldest first. Throws at the first that cannot be sent, and keeps it. */
  drain(send: (notice: Notice) => Promise<void>): Promise<void>;
}

export class MemoryBacklog implements Backlog {
  private readonly waiting: Notice[] = [];
  private delivery?: Promise<void>;

  keep(notice: Notice): void {
    this.waiting.push(notice);
  }

  async drain(send: (notice: Notice) => Promise<void>): Promise<void> {
    // Those that come later are not waited for, so a busy run cannot starve a call.
    const last = this.waiting.at(-1);
    for (let [first] = this.waiting; first && last && this.waiting.includes(last); [first] = this.waiting) {
      await (this.delivery ??= send(first)
        .then(() => void this.waiting.shift())
        .finally(() => (this.delivery = undefined)));
    }
  }
}

type Proposal = RouteInput<"propose">["body"];
type Wait = {
  seconds: number;
  /** The longest that one request may stay open. */
  pollSeconds: number;
  onPoll?: () => void;
  signal?: AbortSignal;
};

const RECONNECT_MS = 500;
/** The server will never take this body. */
const UNFIT: readonly ErrorCode[] = ["bad_request", "too_large"];
const FINAL: readonly ErrorCode[] = [...UNFIT, "not_found", "conflict"];

/**
 * No call is proposed or redeemed while a notice waits: a gate that has missed a result would trust what that result
 * put in the model's mouth.
 */
export class AgentRun {
  constructor(
    private readonly send: Send,
    readonly id: string,
    readonly backlog: Backlog = new MemoryBacklog(),
  ) {}

  catchUp(signal?: AbortSignal): Promise<void> {
    return unlessAborted(
      this.backlog.drain((notice) => this.tell(notice)),
      signal,
    );
  }

  /** Goes on trying through an outage, and throws the last fault once time is up. */
  async catchUpWithin(seconds: number, signal?: AbortSignal): Promise<void> {
    for (const deadline = Date.now() + seconds * 1000; ;) {
      try {
        await this.catchUp();
        return;
      } catch (error) {
        if (!isTransient(error) || Date.now() >= deadline) throw error;
      }
      await pause(RECONNECT_MS, signal);
    }
  }

  /** Joins the hold or the approval of an identical earlier call, even one that another process made. */
  async propose(look: () => Proposal | Promise<Proposal>, signal?: AbortSignal): Promise<CaseView> {
    await this.catchUp(signal);
    return this.send("propose", { id: this.id, body: { ...(await look()), join: true } }, signal);
  }

  /** No decision rests on an account, so one that cannot be made or sent holds up no call. */
  async explain(held: CaseView, look: () => Promise<Account>): Promise<void> {
    try {
      const body = await look();
      if (Object.values(body).some(Boolean)) await this.send("explain", { id: held.id, body });
    } catch {
      // The case's page says what it was not told.
    }
  }

  /** The case once it is no longer held, or as last seen when time is up. It waits through a restart of the server. */
  async wait(held: CaseView, { seconds, pollSeconds, onPoll, signal }: Wait): Promise<CaseView> {
    const deadline = Date.now() + seconds * 1000;
    let view = held;
    while (view.status === "held") {
      const left = Math.ceil(deadline - Date.now()) / 1000;
      if (left <= 0) break;
      signal?.throwIfAborted();
      onPoll?.();
      try {
        view = await this.send("getCase", { id: held.id, query: { wait: Math.min(pollSeconds, left) } }, signal);
      } catch (error) {
        if (!isTransient(error)) throw error;
        await pause(RECONNECT_MS, signal);
      }
    }
    return view;
  }

  /** Once sent it is never cancelled, since only its answer shows that this very call spent the capability. */
  async redeem<Call extends Omit<RouteInput<"redeem">["body"], "capability">>(
    { id, capability = "" }: CaseView,
    look: () => Call | Promise<Call>,
    signal?: AbortSignal,
  ): Promise<Call> {
    await this.catchUp(signal);
    const call = await look();
    signal?.throwIfAborted();
    const spent = await this.send("redeem", { body: { ...call, capability } });
    if (spent.id === id && spent.capabilityState === "redeemed") return call;
    throw new Refusal("unavailable", "The server answered, and not as Countersign.");
  }

  /** Sends one notice now, past the backlog. */
  async tell(notice: Notice): Promise<void> {
    const { id, send } = this;
    if (notice.sealed !== undefined && (await this.tellSealed(notice.sealed))) return;
    if (notice.type === "instruction") await send("instruct", { id, body: { text: notice.text } });
    else if (notice.type === "content")
      await send("observe", { id, body: { text: notice.text, source: notice.source } });
    else if (notice.type === "changes") await this.reportChanges(notice.case, notice.cause, notice.changes);
    else await this.report(notice);
  }

  /** False if the server cannot take it, as when its keys have been replaced. */
  private async tellSealed(sealed: string): Promise<boolean> {
    try {
      await this.send("tellSealed", { id: this.id, body: { sealed } });
      return true;
    } catch (error) {
      if (isRefusal(error) && UNFIT.includes(error.code)) return false;
      throw error;
    }
  }

  private async report(receipt: Extract<Notice, { type: "receipt" }>): Promise<void> {
    const { case: id, ok, ran, result, source, changes } = receipt;
    try {
      await this.send("report", { id, body: { ok, ran, result, changes } });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const { code } = error;
      if (changes && UNFIT.includes(code)) {
        await this.report({ ...receipt, changes: undefined });
        return this.reportChanges(id, "late", changes);
      }
      // The case has its receipt. If that was an earlier attempt of this one, the server knows these changes already.
      if (code === "conflict") return changes?.count ? this.reportChanges(id, "late", changes) : undefined;
      if (code !== "not_found") throw error;
      // The key was replaced, or the server restored from a backup that lacks the case. The model still read it.
      for (const piece of contentNotices(textsIn(result), source)) await this.tell(piece);
    }
  }

  /** No decision rests on changes, so those that are refused for good are dropped, and hold up no call. */
  private async reportChanges(id: string, cause: ChangeCause, changes: ActualChanges): Promise<void> {
    try {
      await this.send("reportChanges", { id, body: { cause, changes } });
    } catch (error) {
      if (!isRefusal(error) || !FINAL.includes(error.code)) throw error;
    }
  }
}

/** Read content as notices that each fit a request. */
export function contentNotices(text: string, source: string): Notice[] {
  return text.trim() ? piecesOf(text).map((piece) => ({ type: "content", text: piece, source })) : [];
}

/** A long text ends at a space, since half a credential would not be masked. */
export function forAccount(text: string | undefined): string | undefined {
  if (text === undefined || text.length <= MAX_ACCOUNT_CHARS) return text?.toWellFormed();
  const words = text.slice(0, MAX_ACCOUNT_CHARS - 1).split(/(?<=\s)/);
  return `${words.slice(0, -1).join("").toWellFormed()}…`;
}
