import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { LANES, Lanes, laneX, type Arc, type Lane } from "@/components/charts/lanes";
import { useRowKeys } from "@/components/ui/row-keys";
import { STATES } from "@/components/ui/status-badge";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";
import type { StepView } from "@/lib/client/routes/history";
import { citationsByStep, citationsOf } from "./citations";
import { Step } from "./step";

/** From a row's top to the middle of its first line. */
const NODE_Y = 23;
const HEADINGS: Record<Lane, [short: string, long: string]> = {
  2: ["2", "Operator"],
  5: ["5", "Facts"],
  6: ["6", "Content"],
  gate: ["→", "Cases"],
};

type Props = {
  /** Oldest first. */
  steps: readonly StepView[];
  /** The sequence number of a step to scroll to and single out. */
  focus?: number;
  /** The whole of a text that a step holds only the beginning of. */
  loadText: (seq: number) => Promise<string>;
  /** Whether its cases and halts have pages to link to. */
  linked?: boolean;
  isPartial?: boolean;
  onNearEnd?: () => unknown;
};

function nodesOf(step: StepView): { lane: string; tone: Tone }[] {
  if (step.kind === "halt") return [{ lane: "gate", tone: "stop" }];
  if (step.kind !== "case") return step.tiers.map((tier) => ({ lane: String(tier), tone: "neutral" }));
  const { enforced, state, deserved } = step.case;
  return [{ lane: "gate", tone: STATES[enforced || state.name !== "allowed" ? state.name : deserved].tone }];
}

/** A run's steps in lanes by tier, with an arc from each passage to what came of it. It reads nothing itself. */
export function Timeline({ steps, focus, loadText, linked = false, isPartial = false, onNearEnd }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  useRowKeys(scroller, linked);
  const [pointedAt, setPointedAt] = useState<number>();
  const { indexOf, citations, cited } = useMemo(() => {
    const all = steps.flatMap(citationsOf);
    return {
      indexOf: new Map(steps.map(({ seq }, index) => [seq, index])),
      citations: all,
      cited: citationsByStep(all),
    };
  }, [steps]);

  const virtualizer = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => steps[index]?.seq ?? index,
    estimateSize: () => 84,
    overscan: 8,
    useFlushSync: false,
  });
  const rows = virtualizer.getVirtualItems();
  const [top, bottom] = [rows[0]?.start ?? 0, rows.at(-1)?.end ?? 0];

  const isAtEnd = rows.at(-1)?.index === steps.length - 1;
  useEffect(() => {
    if (isAtEnd) onNearEnd?.();
  }, [isAtEnd, onNearEnd, steps]);

  const focusIndex = focus === undefined ? undefined : indexOf.get(focus);
  useEffect(() => {
    if (focusIndex !== undefined) virtualizer.scrollToIndex(focusIndex, { align: "center" });
  }, [focusIndex, virtualizer]);

  const yOf = (seq: number): number => (virtualizer.measurementsCache[indexOf.get(seq) ?? -1]?.start ?? NaN) + NODE_Y;
  const inView = citations.filter(({ passage, by }) => yOf(passage.seq) <= bottom && yOf(by) >= top);
  const pointed = new Set(inView.filter(({ passage, by }) => passage.seq === pointedAt || by === pointedAt));
  const arcs = inView.map((one): Arc => {
    const dimmed = pointed.size > 0 && !pointed.has(one);
    return { lane: String(one.tier), from: yOf(one.passage.seq), to: yOf(one.by), tone: one.tone, dimmed };
  });

  return (
    <div className="card overflow-hidden [--gutter:4.5rem] lg:[--gutter:18rem]">
      <div className="flex items-center border-b py-2 text-xs text-muted">
        <p className="grid w-(--gutter) shrink-0 grid-cols-4 text-center">
          {LANES.map((lane) => (
            <span key={lane}>
              <span className="lg:hidden">{HEADINGS[lane][0]}</span>
              <span className="max-lg:hidden">
                <span className="block font-medium text-ink">{HEADINGS[lane][1]}</span>
                {lane === "gate" ? "and halts" : `Tier ${lane}`}
              </span>
            </span>
          ))}
        </p>
        <p className="px-2 lg:px-4">
          <span className="lg:hidden">Lanes by tier. </span>An arc leads from a passage to the case whose target came
          from it.
        </p>
      </div>
      <div
        ref={scroller}
        role="region"
        aria-label="Timeline"
        tabIndex={0}
        className="max-h-[max(24rem,100dvh-16rem)] overflow-y-auto -outline-offset-2"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          <Lanes top={top} bottom={bottom} arcs={arcs} />
          <ol onMouseLeave={() => setPointedAt(undefined)}>
            {rows.map(({ key, index, start }) => {
              const step = steps[index] as StepView;
              return (
                <li
                  key={key}
                  ref={virtualizer.measureElement}
                  data-index={index}
                  aria-posinset={index + 1}
                  aria-setsize={isPartial ? -1 : steps.length}
                  aria-current={index === focusIndex ? "step" : undefined}
                  className="absolute inset-x-0 flex aria-[current]:bg-sunken"
                  style={{ top: start }}
                  onMouseEnter={() => setPointedAt(step.seq)}
                  onFocus={() => setPointedAt(step.seq)}
                >
                  <span className="relative w-(--gutter) shrink-0">
                    {nodesOf(step).map(({ lane, tone }) => (
                      <span
                        key={lane}
                        className={`absolute z-2 size-2.5 -translate-1/2 bg-current ring-2 ring-surface ${lane === "gate" ? "rounded-xs" : "rounded-full"} ${TONE_TEXT[tone]}`}
                        style={{ left: `${laneX(lane)}%`, top: NODE_Y }}
                      />
                    ))}
                  </span>
                  <div
                    className={`min-w-0 flex-1 overflow-y-clip py-3 pr-4 pl-2 lg:pl-4 ${index > 0 ? "border-t" : ""}`}
                  >
                    <Step step={step} cited={cited.get(step.seq) ?? []} loadText={loadText} linked={linked} />
                  </div>
                </li>
              );
            })}
          </ol>
        </div>
      </div>
    </div>
  );
}
