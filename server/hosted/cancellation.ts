import { hashJson } from "@/lib/base/hash";
import { cancellations, type AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { hideQuery } from "../database-errors";
import type { Caller } from "../gateway/request";
import { hostedRun } from "./run";

// Before 2026-07-28 a client cancels with a second request, which may reach another node. The ledger carries it over.

const CHECK_MS = 1000;

/** A client numbers its requests from zero, so only its session tells them from another's. */
type RequestRef = { agent: AgentRecord; session?: string; id: string | number };

const nameOf = ({ session = "", id }: RequestRef): string => hashJson([session, String(id).toWellFormed()]);

export async function recordCancellation(context: Context, ref: RequestRef): Promise<void> {
  const run = await hostedRun(context, ref.agent);
  await context.store.write((tx) => tx.append({ type: "run.cancelled", run, request: nameOf(ref) }));
}

/** Runs `work` for a caller whose signal also fires on a recorded cancellation, and at shutdown. */
export async function whileWanted<T>(
  context: Context,
  ref: RequestRef,
  caller: Caller,
  work: (caller: Caller) => Promise<T>,
): Promise<T> {
  const { store, closing } = context;
  const key = `${await hostedRun(context, ref.agent)}:${nameOf(ref)}`;
  const cancelledAt = async (): Promise<number> =>
    (await store.read((state) => cancellations.get(state, key)).catch(hideQuery)) ?? -1;
  // In a session, a cancellation may overtake its request. Without one, an earlier one was another client's.
  const stale = ref.session === undefined ? await cancelledAt() : -1;

  const wanted = new AbortController();
  const refresh = async (): Promise<void> => {
    if ((await cancelledAt()) > stale) wanted.abort(new Error("The client cancelled it."));
  };
  const shutDown = (): void => wanted.abort(new Error("The server is stopping. Repeat the call once it is back."));
  // A check that fails is made again before the capability is spent, and there it stops the call.
  const timer = setInterval(() => void refresh().catch(() => undefined), CHECK_MS);
  closing.addEventListener("abort", shutDown);
  if (closing.aborted) shutDown();
  try {
    return await work({ ...caller, refresh, signal: AbortSignal.any([caller.signal, wanted.signal]) });
  } finally {
    clearInterval(timer);
    closing.removeEventListener("abort", shutDown);
  }
}
