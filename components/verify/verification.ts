import { useEffect, useRef, useState } from "react";
import type { Job, Outcome, Step } from "./job";
import type { Reply } from "./worker";

type State = { job?: Job; progress?: Step; outcome?: Outcome; error?: Error; isCancelled?: true };
export type Verification = State & { start: (job: Job) => void; cancel: () => void };

/** Runs the command line's verifier in a worker. Ending the worker stops both the work and its download at once. */
export function useVerification(onDone?: (outcome: Outcome) => void): Verification {
  const [state, setState] = useState<State>({});
  const running = useRef<Worker>(undefined);
  useEffect(() => () => running.current?.terminate(), []);

  function stop(next: State): void {
    running.current?.terminate();
    running.current = undefined;
    setState(next);
  }

  function start(job: Job): void {
    stop({ job, progress: { entries: 0, share: 0 } });
    const worker = (running.current = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    function hear(reply: Reply): void {
      if (running.current !== worker) return;
      if ("step" in reply) setState({ job, progress: reply.step });
      else if ("fault" in reply) stop({ job, error: new Error(reply.fault) });
      else {
        stop({ job, outcome: reply.outcome });
        onDone?.(reply.outcome);
      }
    }
    worker.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
    worker.onerror = () => hear({ fault: "The verifier stopped before it had a result. Reload the page." });
    worker.postMessage(job);
  }

  return { ...state, start, cancel: () => stop({ job: state.job, isCancelled: true }) };
}
