import type { Progress } from "./protocol";

/** Awaited often by long work. It reports progress, lets other questions in, and throws once the work is stale. */
export type Pace = (progress: Progress) => Promise<void> | undefined;

const SLICE_MS = 60;

export function pacer(report: (progress: Progress) => void, isStale: () => boolean): Pace {
  let due = performance.now() + SLICE_MS;
  async function pause(progress: Progress): Promise<void> {
    report(progress);
    await new Promise((resolve) => setTimeout(resolve));
    if (isStale()) throw new Error("Newer work took this one's place.");
    due = performance.now() + SLICE_MS;
  }
  return (progress) => (performance.now() < due ? undefined : pause(progress));
}
