import { messageOf } from "@/lib/base/errors";
import type { AgentRun } from "@/lib/client/agent-run";
import type { CaseView } from "@/lib/client/views/cases";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import { notifyOfHold } from "../desktop";
import { warn } from "../output";

const POLL_SECONDS = 20;
/** An install opens many connections, which make one case. The end of a permit binds after this long. */
const PERMITTED_MS = 60_000;

export type Destination = { host: string; port?: number };
type Asker = {
  run: AgentRun;
  sandboxToken: string;
  notify: boolean;
  signal: AbortSignal;
  requireUnhalted: () => Promise<void>;
};

/** Puts a sandbox's connections to the gate. One that is held waits for its signature, and any failure refuses it. */
export function connectionJudge({
  run,
  sandboxToken,
  notify,
  signal,
  requireUnhalted,
}: Asker): (to: Destination) => Promise<boolean> {
  const answers = new Map<string, Promise<boolean>>();

  async function clear(address: string): Promise<CaseView> {
    for (;;) {
      const proposal = { tool: CONNECT_TOOL, args: { address }, facts: { sandboxToken }, redeem: true };
      const view = await run.propose(() => proposal, signal);
      if (view.status !== "held") return view;
      warn(`Countersign holds a connection to ${address} until it is signed: ${view.url}`);
      if (notify) notifyOfHold(view);
      const decided = await run.wait(view, { seconds: Infinity, pollSeconds: POLL_SECONDS, signal });
      if (decided.status !== "allowed" || decided.capability === undefined) return decided;
    }
  }

  function refuse(address: string, error: unknown): false {
    if (!signal.aborted) warn(`Countersign refused a connection to ${address}. ${messageOf(error)}`);
    return false;
  }

  async function judge(address: string): Promise<boolean> {
    try {
      const { id, redeemed, signatures, state, url } = await clear(address);
      if (redeemed !== true) throw new Error(`It is ${state.name}: ${url}`);
      await run.tell({ type: "receipt", case: id, source: CONNECT_TOOL, ok: true, result: null });
      if (signatures.length === 0) setTimeout(() => answers.delete(address), PERMITTED_MS).unref();
      return true;
    } catch (error) {
      answers.delete(address);
      return refuse(address, error);
    }
  }

  return async ({ host, port }) => {
    const name = /^[^[].*:/.test(host) || host.startsWith(":") ? `[${host}]` : host.toLowerCase();
    const address = `tcp://${name}${port === undefined ? "" : `:${port}`}`;
    const isUnhalted = (): Promise<boolean> =>
      requireUnhalted().then(
        () => true,
        (error: unknown) => refuse(address, error),
      );
    // Asked before, so that nobody signs in vain, and after, since a signature can take hours.
    if (!answers.has(address) && !(await isUnhalted())) return false;
    const answer = answers.get(address) ?? judge(address);
    answers.set(address, answer);
    return (await answer) && isUnhalted();
  };
}
