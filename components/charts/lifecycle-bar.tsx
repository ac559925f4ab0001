import type { ReactNode } from "react";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";
import type { Tick } from "./time-axis";

export type Span = { step: keyof typeof STEP_LOOKS; from: number; to: number; tone?: Tone };

export const STEP_LOOKS = {
  unspent: "border border-current bg-current/15",
  running: "bg-current",
  left: "border border-dashed border-current",
};

/** `x` gives a time's place in per cent of the width. */
export function LifecycleBar({
  spans,
  x,
  ticks,
}: {
  spans: Span[];
  x: (time: number) => number;
  ticks: Tick[];
}): ReactNode {
  return (
    <div aria-hidden className="relative h-6">
      {ticks.map(({ at }) => (
        <span key={at} className="absolute inset-y-0 border-l" style={{ left: `${at}%` }} />
      ))}
      {spans.map(({ step, from, to, tone = "neutral" }) => (
        <span
          key={step}
          data-step={step}
          className={`absolute top-1.5 h-3 min-w-1 rounded-xs ${STEP_LOOKS[step]} ${TONE_TEXT[tone]}`}
          style={{ left: `${x(from)}%`, width: `${x(to) - x(from)}%` }}
        />
      ))}
    </div>
  );
}
