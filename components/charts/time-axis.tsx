import type { ReactNode } from "react";

/** `at` is in per cent of the width. */
export type Tick = { at: number; label: string };

/** A narrow screen shows three or four labels. Those near an end lean inwards. */
export function TimeAxis({ ticks }: { ticks: Tick[] }): ReactNode {
  const step = ticks.length > 4 ? Math.ceil(ticks.length / 3) : 1;
  return (
    <div aria-hidden className="relative h-5 text-xs text-muted tabular-nums">
      {ticks.map(({ at, label }, index) => (
        <span
          key={at}
          className={`absolute top-0.5 whitespace-nowrap ${index % step === 0 ? "" : "max-sm:hidden"} ${at > 97 ? "-translate-x-full" : at < 3 ? "" : "-translate-x-1/2"}`}
          style={{ left: `${at}%` }}
        >
          {label}
        </span>
      ))}
    </div>
  );
}
