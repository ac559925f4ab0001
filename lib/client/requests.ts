import type { z } from "zod";
import { isTransient, Refusal } from "@/lib/base/errors";
import { pause } from "@/lib/base/time";
import type { AgentRoute, Send } from "./agent-run";
import { Client, type ClientOptions } from "./client";
import { done } from "./routes/route";
import { caseOutcomeView } from "./views/cases";
import { manifestView, offerView, runView } from "./views/runs";

const RETRY_AFTER_MS = [200, 800];
/** A long text gets more time: the server scans it, and first pauses if it has just scanned another. */
const CHARS_A_SECOND = 100_000;

/** What an answer must be before it is believed, and whether the request does no harm if it arrives twice. */
const ROUTES: Record<AgentRoute, { answer: z.ZodType; repeats: boolean }> = {
  getManifest: { answer: manifestView.pick({ constitution: true }), repeats: true },
  // With a name, a request that is sent again finds the run that the first one opened.
  getRun: { answer: runView.pick({ id: true }), repeats: true },
  openRun: { answer: runView.pick({ id: true }), repeats: true },
  instruct: { answer: done, repeats: true },
  observe: { answer: done, repeats: true },
  tellSealed: { answer: done, repeats: true },
  offerTools: { answer: offerView, repeats: true },
  propose: { answer: caseOutcomeView, repeats: true },
  explain: { answer: done, repeats: false },
  getCase: { answer: caseOutcomeView, repeats: false },
  redeem: { answer: caseOutcomeView, repeats: false },
  report: { answer: caseOutcomeView, repeats: true },
  reportChanges: { answer: done, repeats: true },
};

/** An agent's requests to the gate. A server that takes over `seconds` counts as one that cannot be reached. */
export function requestsTo(server: ClientOptions, seconds: number): Send {
  const client = new Client(server);
  const where = `The server at ${server.url}`;

  async function once(name: AgentRoute, input: object, allowed: number, signal?: AbortSignal): Promise<unknown> {
    const limit = new AbortController();
    const late = new Refusal("unavailable", `${where} gave no answer within ${allowed} seconds.`);
    const timer = setTimeout(() => limit.abort(late), allowed * 1000);
    try {
      const answer = await client.call(name, {
        ...input,
        signal: AbortSignal.any([limit.signal, signal ?? []].flat()),
      });
      if (ROUTES[name].answer.safeParse(answer).success) return answer;
      throw new Refusal("unavailable", `${where} answered, and not as Countersign.`);
    } finally {
      clearTimeout(timer);
    }
  }

  return async (name, input, signal) => {
    const isScanned = name === "observe" || name === "tellSealed" || name === "report" || name === "reportChanges";
    const allowed = seconds + (isScanned ? Math.floor(JSON.stringify(input).length / CHARS_A_SECOND) : 0);
    const deadline = Date.now() + allowed * 1000;
    for (let attempt = 0; ; attempt++) {
      try {
        return (await once(name, input as object, allowed, signal)) as never;
      } catch (error) {
        const delay = ROUTES[name].repeats ? RETRY_AFTER_MS[attempt] : undefined;
        if (!isTransient(error) || delay === undefined || Date.now() + delay >= deadline) throw error;
        await pause(delay, signal);
      }
    }
  };
}
