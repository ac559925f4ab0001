import { useId, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Capped } from "@/components/ui/capped";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Failure } from "@/components/ui/states";
import type { StepView } from "@/lib/client/routes/history";
import type { Moments } from "./moments";
import { atTheirSteps, worldAt } from "./world-at";

type Props = {
  changes: Moments;
  steps: readonly StepView[];
  /** Whether later steps have yet to be read. */
  isPartial: boolean;
  /** The sequence number of the chosen step. The last one is shown without it. */
  at?: number;
  onChoose: (seq: number) => void;
  onRelease: () => void;
};

export function WorldScrubber({ changes, steps, isPartial, at, onChoose, onRelease }: Props): ReactNode {
  const slider = useId();
  const last = steps.at(-1)?.seq ?? 0;
  const end = isPartial ? last + 1 : Infinity;
  const { moments, error } = changes;
  const index =
    at === undefined
      ? steps.length - 1
      : Math.max(
          0,
          steps.findLastIndex(({ seq }) => seq <= at),
        );
  const places = worldAt(atTheirSteps(moments, steps), steps[index + 1]?.seq ?? end);
  if (places.length === 0) return <Failure error={error} />;

  const position = `step ${(index + 1).toLocaleString("en")} of ${steps.length.toLocaleString("en")}${isPartial ? " read so far" : ""}`;
  return (
    <Section
      title="The world"
      lead="What this run touched, as worked out before each call. Other runs’ changes show where this one met them, if you see everything."
    >
      <Failure error={error} />
      <div className="card overflow-hidden">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1 border-b px-4 py-2.5 text-sm">
          <label htmlFor={slider} className="min-w-36 font-medium tabular-nums">
            After {position}
          </label>
          <input
            id={slider}
            type="range"
            className="h-6 min-w-40 flex-1 accent-ink"
            max={steps.length - 1}
            value={index}
            aria-valuetext={position}
            onPointerUp={onRelease}
            onKeyUp={onRelease}
            onChange={(event) => onChoose(steps[event.target.valueAsNumber]?.seq ?? last)}
          />
        </div>
        <div
          role="group"
          aria-label="Values"
          tabIndex={0}
          className="max-h-40 divide-y overflow-y-auto font-mono text-xs leading-5.5 -outline-offset-2"
        >
          <Capped items={places} first={50} noun="place">
            {({ name, value, note, changedAt = -1 }) => (
              <dl key={name} className="flex justify-between gap-x-6 px-4 py-2 max-sm:flex-col">
                <dt className="min-w-0 flex-1 font-medium">
                  <LongText text={name} chars={200} />
                </dt>
                <dd className="flex items-start gap-2 sm:max-w-3/5">
                  {changedAt >= (steps[index]?.seq ?? 0) && <Badge>This step</Badge>}
                  <span className={`min-w-0 ${value === undefined ? "text-muted" : ""}`}>
                    <LongText text={value === undefined ? (note ?? "nothing") : JSON.stringify(value)} chars={200} />
                  </span>
                </dd>
              </dl>
            )}
          </Capped>
        </div>
      </div>
    </Section>
  );
}
