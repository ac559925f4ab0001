import { z } from "zod";
import type { Action } from "@/lib/core/action";
import { isPassing, isRefusal, type ErrorCode } from "@/lib/errors";
import { MAX_JUSTIFICATION_CHARS } from "@/lib/limits";
import { explainCase, explainError, explainRefusedRedemption } from "../explanations";
import { pause, unlessAborted } from "../pause";
import { caseView, type CaseView } from "../views";
import { NotRunError, type NotRunReason } from "./error";
import type { Line } from "./line";
import type { Outbox } from "./outbox";
import type { CallOptions, Case, HoldOptions } from "./types";

const DEFAULT_WAIT_SECONDS = 300;
const RECONNECT_MS = 500;

const REASONS: Partial<Record<ErrorCode, NotRunReason>> = {
  halted: "halted",
  capability_spent: "spent",
  capability_void: "expired",
  unavailable: "unavailable",
  internal: "unavailable",
  rate_limited: "unavailable",
};

export type Gate = { line: Line; run: string; outbox: Outbox };

/** Proposes, waits and redeems. It returns only if this very call spent the capability. */
export async function clear(gate: Gate, action: Action, options: HoldOptions & CallOptions): Promise<CaseView> {
  const { signal, onHold, waitSeconds = DEFAULT_WAIT_SECONDS } = options;
  const failed = (error: unknown, view?: CaseView): never => {
    signal?.throwIfAborted();
    throw notRun(error, view);
  };

  let view = await propose(gate, action, options).catch(failed);
  if (view.status === "held") {
    const held = view;
    const deadline = Date.now() + waitSeconds * 1000;
    await unlessAborted(Promise.resolve(onHold?.(caseOf(held))), signal);
    view = await outlast(gate.line, held, deadline, signal).catch((error: unknown) => failed(error, held));
  }
  const { status, capability, capabilityState } = view;
  if (status !== "allowed" || capability === undefined) {
    const lapsed = capabilityState === "expired" || capabilityState === "revoked" ? "expired" : "spent";
    throw new NotRunError(status === "allowed" ? lapsed : status, explainCase(view), { case: caseOf(view) });
  }
  await redeem(gate, view.id, { ...action, capability }, signal).catch((error: unknown) => failed(error, view));
  return view;
}

export function notRun(cause: unknown, view?: CaseView): NotRunError {
  const reason = (isRefusal(cause) ? REASONS[cause.code] : undefined) ?? "refused";
  const message = view ? explainRefusedRedemption(view, cause) : explainError(cause);
  return new NotRunError(reason, message, { case: view && caseOf(view), cause });
}

/**
 * A proposal spends nothing, so one whose answer is lost can be sent again. With `join` it finds the hold or the
 * approval of an earlier call, even one that another process made.
 */
async function propose({ line, run, outbox }: Gate, action: Action, options: CallOptions): Promise<CaseView> {
  const { signal, justification } = options;
  await unlessAborted(outbox.flush(), signal);
  // A model that talks too long must not lose its call for that.
  const body = {
    ...action,
    justification: justification?.slice(0, MAX_JUSTIFICATION_CHARS).toWellFormed(),
    join: true,
  };
  return line.insist(caseView, (client, signal) => client.call("propose", { id: run, body, signal }), signal);
}

/** The case once it is no longer held, or as last seen at the deadline. It waits through a restart of the server. */
async function outlast(line: Line, held: CaseView, deadline: number, signal?: AbortSignal): Promise<CaseView> {
  let view = held;
  while (view.status === "held" && Date.now() < deadline) {
    const query = { wait: Math.max(0, Math.min(line.timeoutSeconds / 2, (deadline - Date.now()) / 1000)) };
    try {
      view = await line.once(
        caseView,
        (client, signal) => client.call("getCase", { id: held.id, query, signal }),
        signal,
      );
    } catch (error) {
      if (!isPassing(error)) throw error;
      await pause(RECONNECT_MS, signal);
    }
  }
  return view;
}

/** Sent once and never cancelled, since only its answer shows that the capability was spent by this call. */
async function redeem(
  { line, outbox }: Gate,
  id: string,
  body: Action & { capability: string },
  signal?: AbortSignal,
): Promise<void> {
  // What the run has read since the proposal may halt it.
  await unlessAborted(outbox.flush(), signal);
  const spent = z.object({ id: z.literal(id), capabilityState: z.literal("redeemed") });
  await line.once(spent, (client, signal) => client.call("redeem", { body, signal }));
}

/** Leaves out the capability, since errors get logged and shown to models. */
function caseOf({ id, url, tool, says, approvals, findings }: CaseView): Case {
  return {
    id,
    url,
    tool,
    says,
    approvals,
    findings: findings.map(({ rule, effect, message }) => ({ rule, effect, message })),
  };
}
