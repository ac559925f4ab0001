import { setTimeout as sleep } from "node:timers/promises";
import { sha256 } from "@/lib/base/hash";
import { count } from "@/lib/base/text";
import { shifted } from "@/lib/base/time";
import type { Context } from "../../context";
import type { Span } from "../../ithz/entries";
import { logLine } from "../../log";
import type { Stream } from "../../settings/streams";
import { retryDelay } from "../deliver";
import { post, type Outcome, type Post } from "../post";
import { claimCursor, moveCursor, recordOutcome, release } from "../progress";
import { signedHeaders } from "../send";
import { otlpRequest } from "./otlp";
import { readRecords } from "./record";

/** Few enough that making a batch holds up no call for long. */
export const BATCH = 200;
/** For reading a batch and recording its arrival, on top of the request's own time. */
const LEASE_MARGIN_MS = 20_000;

/**
 * Sends the ledger to one receiver. The ledger is the queue: a batch is read when it is sent, under the lease, and the
 * cursor moves only once it has arrived. So no outage loses or reorders an entry, and no copy outlives an erasure.
 */
export class Streamer {
  private failures = 0;
  private size = BATCH;

  constructor(
    private readonly context: Context,
    private readonly stream: Stream,
  ) {}

  /** Makes at most one request. True means that a full batch went, so more may wait. */
  async step(): Promise<boolean> {
    const { database, store, now } = this.context;
    const { id, timeoutMs } = this.stream;
    const { size } = store.tree;
    const claimed = await claimCursor(database, id, size, now(), shifted(now(), timeoutMs + LEASE_MARGIN_MS));
    if (!claimed) return false;
    const span = { start: claimed.cursor, end: Math.min(size, claimed.cursor + this.size) };
    let pauseMs = 0;
    try {
      const outcome = await this.send(span);
      if (outcome.ok) await moveCursor(database, id, claimed.lease, span);
      // Our own shutdown is not the receiver's failure.
      if (outcome.ok || !this.context.closing.aborted) pauseMs = await this.note(outcome, span);
    } finally {
      await release(database, id, claimed.lease, shifted(now(), pauseMs));
    }
    return pauseMs === 0 && span.end < size;
  }

  private async send(span: Span): Promise<Outcome> {
    const began = performance.now();
    const request = await this.requestFor(span);
    // While it catches up, calls keep at least half of the thread.
    const rest = sleep(performance.now() - began);
    const outcome = await post(request, this.context.closing, this.stream.timeoutMs);
    await rest;
    return outcome;
  }

  private async requestFor(span: Span): Promise<Post> {
    const { context, stream } = this;
    const records = await readRecords(context, span);
    if (stream.id === "stream-otlp") return otlpRequest(stream, records, context.now());
    const body = JSON.stringify({ type: "ledger.entries", timestamp: records.at(-1)?.time, data: { records } });
    const id = `msg_${sha256(records.map(({ hash }) => hash).join()).slice(0, 32)}`;
    return { url: stream.url, headers: signedHeaders(stream.keys, id, body), body };
  }

  /** Returns how long to leave the receiver alone. No answer stops a stream, since that would only hide the backlog. */
  private async note(outcome: Outcome, { start, end }: Span): Promise<number> {
    const { database, now } = this.context;
    const { id } = this.stream;
    await recordOutcome(database, id, outcome.ok ? outcome : { ok: false, failure: outcome.failure }, now());
    if (outcome.ok) {
      this.failures = 0;
      if (!outcome.rejected) return 0;
      // OTLP forbids sending these again, and does not say which they were.
      const failure = `It took entries ${start} to ${end - 1}, and threw away ${count(outcome.rejected, "record")}.`;
      logLine("error", `streaming to ${id}`, failure);
      await recordOutcome(database, id, { ok: false, failure }, now());
      return 0;
    }
    if (outcome.tooLarge && end - start > 1) {
      this.size = Math.floor((end - start) / 2);
      return 0;
    }
    return Math.max(outcome.waitMs ?? 0, retryDelay(this.failures++, Math.random()));
  }
}
