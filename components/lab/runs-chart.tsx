import { rollup, scaleLinear, stack } from "d3";
import type { ReactNode } from "react";
import { TONE_TEXT } from "@/components/ui/tone";
import { FATES, LANES } from "./fates";
import type { RunSummary } from "./worker/protocol";

const ENDINGS = ["allowed", "held", "denied", "halted"] as const;

const FILLS = { allowed: "fill-good-mark", held: "fill-wait-mark", denied: "fill-stop-mark", halted: "fill-stop" };

/** For each lane, the runs by their strictest decision. */
export function RunsChart({ runs }: { runs: RunSummary[] }): ReactNode {
  const x = scaleLinear([0, runs.length], [0, 100]);
  return (
    <figure aria-label="Runs by their strictest decision" className="card flex flex-col justify-between gap-3 p-4">
      <figcaption className="text-sm font-semibold">Runs by their strictest decision</figcaption>
      {LANES.map(({ mode, title }) => {
        const counts = rollup(
          runs,
          ({ length }) => length,
          ({ lanes }) => lanes[mode].worst,
        );
        const bars = stack<typeof counts, (typeof ENDINGS)[number]>()
          .keys(ENDINGS)
          .value((tally, fate) => tally.get(fate) ?? 0)([counts])
          .flatMap((series) => series.map(([from, to]) => ({ fate: series.key, from, to })))
          .filter(({ from, to }) => to > from);
        return (
          <div key={mode} className="flex flex-col gap-1">
            <p className="flex flex-wrap items-center gap-x-3 text-xs">
              <span className="flex-1 text-sm font-medium">{title}</span>
              {bars.map(({ fate, from, to }) => {
                const { icon: Icon, tone } = FATES[fate];
                return (
                  <span key={fate} className="flex items-center gap-1 tabular-nums">
                    <Icon className={`size-3.5 ${TONE_TEXT[tone]}`} />
                    {(to - from).toLocaleString("en")} {fate}
                  </span>
                );
              })}
            </p>
            <svg aria-hidden className="h-4 w-full rounded-sm stroke-surface">
              {bars.map(({ fate, from, to }) => (
                <rect key={fate} x={`${x(from)}%`} width={`${x(to - from)}%`} height="100%" className={FILLS[fate]} />
              ))}
            </svg>
          </div>
        );
      })}
    </figure>
  );
}
