import { sha256 } from "@/lib/base/hash";
import type { Trajectory } from "../trajectory";

// A forked or resumed session begins with a copy of another's history. Clients give the copied lines new ids or new
// times, but each call keeps its own id.

/** As providers make them. Others count from `call_0` in every session. */
const UNIQUE = /[a-z\d-]{13}/i;

/** Knows the steps of the runs so far, by a number each. */
export class CopiedSteps {
  private readonly met = new Set<number>();

  /** The indexes of the steps that repeat an earlier run's. The rest are remembered. */
  in({ steps, callIds = {}, isFork }: Trajectory): Set<number> {
    const copied = new Set<number>();
    const keys: number[] = [];
    // A prompt has no id, so it goes by the call before it, or else by the first.
    const identify = (index: number): { name: string; isTelling: boolean } | undefined => {
      const [call, id] = [steps[index], callIds[index]];
      if (call?.type !== "call" || id === undefined) return undefined;
      const isTelling = isFork === true || UNIQUE.test(id.replace(call.tool, ""));
      return { name: sha256(JSON.stringify([id, call.tool, call.args])), isTelling };
    };
    let call = identify(steps.findIndex(({ type }) => type === "call"));
    for (const [index, step] of steps.entries()) {
      if (step.type === "call") call = identify(index);
      if (!call || step.type === "result" || step.type === "said" || step.type === "system") continue;
      const key = parseInt((step.type === "call" ? call.name : sha256(call.name + step.text)).slice(0, 13), 16);
      if (call.isTelling && this.met.has(key)) copied.add(index);
      keys.push(key);
    }
    for (const key of keys) this.met.add(key);
    return copied;
  }
}
