import { isRefusal, type ErrorCode } from "@/lib/base/errors";
import { MAX_JUSTIFICATION_CHARS } from "@/lib/base/limits";
import { unlessAborted } from "@/lib/base/time";
import { AgentRun, forAccount } from "../agent-run";
import { changedIn, follow, type Followed } from "../correction";
import { explainError, explainFollowed, explainRefusedRedemption, explainWithheld } from "../explanations";
import type { CaseView } from "../views/cases";
import { snapshotOf, type Snapshot } from "./arguments";
import { contentOf, joined, Outbox, type OpenStream } from "./content";
import { withCorrection, withCorrectionLast } from "./corrected";
import { NotRunError, WithheldError, type NotRunReason } from "./error";
import type { CallOptions, Case, HoldOptions } from "./types";

const DEFAULT_WAIT_SECONDS = 300;

const REASONS: Partial<Record<ErrorCode, NotRunReason>> = {
  halted: "halted",
  capability_spent: "spent",
  capability_void: "expired",
  unavailable: "unavailable",
  internal: "unavailable",
  rate_limited: "unavailable",
};

export type Gate = { run: AgentRun; outbox: Outbox; timeoutSeconds: number; isNamed: boolean };
type GuardedCall = HoldOptions &
  CallOptions & { tool: string; description?: string; args: Snapshot; invoke: (args: unknown) => unknown };

export function argumentsOf(args: unknown): Snapshot {
  try {
    return snapshotOf(args);
  } catch (error) {
    throw notRun(error);
  }
}

/** Clears a call, runs it and reports its result. A stream is reported when it ends. */
export async function perform(gate: Gate, call: GuardedCall): Promise<unknown> {
  const { view, followed } = await clear(gate, call);
  const { given, judged } = call.args;
  const args = followed && { ...(given as object), ...changedIn(judged, followed.args) };
  const told = call.onCorrected ? undefined : followed?.told;
  let result: unknown;
  try {
    call.signal?.throwIfAborted();
    if (followed)
      await call.onCorrected?.({ case: caseOf(view), args: structuredClone(followed.args), message: followed.told });
    result = await call.invoke(args ?? given);
  } catch (error) {
    await report(gate, call, view, false, faultOf(error));
    if (told && error instanceof Error) error.message += `\n\n${told}`;
    throw error;
  }
  if (isStream(result)) {
    const chunks = watch(gate, call, view, result);
    return told ? withCorrectionLast(chunks, told) : chunks;
  }
  await report(gate, call, view, true, result);
  return told ? withCorrection(result, told) : result;
}

/** Returns only if this very call spent the capability. */
async function clear(
  gate: Gate,
  call: GuardedCall,
  followed?: Followed,
): Promise<{ view: CaseView; followed?: Followed }> {
  const { run } = gate;
  const pollSeconds = gate.timeoutSeconds / 2;
  const { signal, onHold, correctable = true, waitSeconds = DEFAULT_WAIT_SECONDS } = call;
  const action = { tool: call.tool, args: followed?.args ?? call.args.judged };
  const failed = (error: unknown, view?: CaseView): never => {
    signal?.throwIfAborted();
    throw notRun(error, view);
  };
  // Cut, since the server would refuse the whole call for a justification that is too long.
  const justification = call.justification?.slice(0, MAX_JUSTIFICATION_CHARS).toWellFormed();
  const [said, description] = [call.said, call.description].map(forAccount);
  const proposal = { ...action, justification, correctable, follows: followed?.case };
  let view = await run.propose(() => proposal, signal).catch(failed);
  if (view.status === "held") {
    const held = view;
    await run.explain(held, () => Promise.resolve({ said, description }));
    const deadline = Date.now() + waitSeconds * 1000;
    await unlessAborted(Promise.resolve(onHold?.(caseOf(held))), signal);
    const seconds = (deadline - Date.now()) / 1000;
    view = await run.wait(held, { seconds, pollSeconds, signal }).catch((error: unknown) => failed(error, held));
  }
  const next = correctable ? follow(view, action.args, followed) : undefined;
  if (next) return clear(gate, call, next);
  const { status, capability, capabilityState } = view;
  if (status !== "allowed" || capability === undefined) {
    const lapsed = capabilityState === "expired" || capabilityState === "revoked" ? "expired" : "spent";
    throw new NotRunError(status === "allowed" ? lapsed : status, explainFollowed(view, followed), {
      case: caseOf(view),
    });
  }
  await run.redeem(view, () => action, signal).catch((error: unknown) => failed(error, view));
  return { view, followed };
}

function notRun(cause: unknown, view?: CaseView): NotRunError {
  const reason = (isRefusal(cause) ? REASONS[cause.code] : undefined) ?? "refused";
  const message = view ? explainRefusedRedemption(view, cause) : explainError(cause);
  return new NotRunError(reason, message, { case: view && caseOf(view), cause });
}

/** Leaves out the capability, since errors get logged and shown to models. */
function caseOf({ id, url, tool, says, approvals, findings, correction }: CaseView): Case {
  return {
    id,
    url,
    tool,
    says,
    approvals,
    findings: findings.map(({ rule, effect, message }) => ({ rule, effect, message })),
    ...(correction && { correction: { url: correction.url, args: correction.args } }),
  };
}

export function isStream(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.asyncIterator in value;
}

async function* watch(gate: Gate, call: GuardedCall, view: CaseView, stream: AsyncIterable<unknown>): AsyncGenerator {
  const open: OpenStream = { tool: view.tool, chunks: [], told: 0 };
  let failure: { error: unknown } | undefined;
  gate.outbox.streams.add(open);
  try {
    for await (const chunk of stream) {
      open.chunks.push(chunk);
      yield chunk;
    }
  } catch (error) {
    failure = { error: faultOf(error) };
    throw error;
  } finally {
    gate.outbox.streams.delete(open);
    const output = joined(open.chunks);
    await report(gate, call, view, !failure, failure ? { ...failure, output } : output);
  }
}

/** A model is shown an error's message, or all of anything else that was thrown. */
function faultOf(error: unknown): unknown {
  return error instanceof Error ? error.message : error;
}

/**
 * A receipt that is kept stops the run's calls only in this process. Another can go on with a named run, so there the
 * caller gets no result that the gate has not recorded.
 */
async function report(gate: Gate, call: GuardedCall, view: CaseView, ok: boolean, value: unknown): Promise<void> {
  const [{ run, outbox }, { id, tool }] = [gate, view];
  const { result, rest } = contentOf(value);
  outbox.keep({ type: "receipt", case: id, source: tool, ok, result });
  for (const piece of rest) outbox.keepContent(piece, tool);
  try {
    await run.catchUpWithin(gate.isNamed ? (call.waitSeconds ?? DEFAULT_WAIT_SECONDS) : 0, call.signal);
  } catch (cause) {
    // Its timers keep a process that has nothing else to do from ending at once.
    run.catchUpWithin(gate.timeoutSeconds).catch(() => undefined);
    if (gate.isNamed)
      throw new WithheldError(explainWithheld(view, ok), { ok, result: value, case: caseOf(view), cause });
  }
}
