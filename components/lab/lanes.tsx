import { Fragment, type ReactNode } from "react";
import { TONE_TEXT, TONE_WASH } from "@/components/ui/tone";
import type { Mode } from "@/lib/lab/replay";
import { LANES } from "./fates";
import type { Ending } from "./lane-ending";
import { COLUMNS, StepRow } from "./step-row";
import { VirtualList } from "@/components/ui/virtual-list";
import type { Place, RunSummary } from "./worker/protocol";

type Props = {
  place: Place;
  run: RunSummary;
  step: number;
  lane: Mode;
  /** Keeps back what becomes of later steps. */
  unfolds: boolean;
  endingOf: (mode: Mode) => Ending;
  onPick: (step: number, lane?: Mode) => void;
  controls: ReactNode;
};

const GUTTER = "overflow-hidden [scrollbar-gutter:stable]";

export function Lanes({ place, run, step, lane, unfolds, endingOf, onPick, controls }: Props): ReactNode {
  return (
    <section aria-label="Lanes" className="card @container overflow-hidden">
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-0.5 border-b px-3 py-2.5 text-sm @xl:hidden">
        {LANES.map(({ mode, title, lead }) => (
          <Fragment key={mode}>
            <dt className="font-semibold">{title}</dt>
            <dd className="text-muted">{lead}</dd>
          </Fragment>
        ))}
      </dl>
      <div className={`${COLUMNS} ${GUTTER} items-center gap-y-2 border-b py-2.5`}>
        <div className="px-3 @max-xl:col-span-full">{controls}</div>
        {LANES.map(({ mode, title, lead }) => (
          <p key={mode} className={`self-start text-center ${mode === "direct" ? "col-start-2" : ""}`}>
            <span className="block text-xs font-semibold @xl:text-base">{title}</span>
            <span className="block px-0.5 text-xs text-muted @max-xl:hidden">{lead}</span>
          </p>
        ))}
      </div>
      <VirtualList
        key={place.run}
        label="Steps"
        count={run.steps}
        rowHeight={60}
        current={step}
        className={`[scrollbar-gutter:stable] ${unfolds ? "lg:max-h-[max(18rem,100dvh-20.5rem)]" : "max-h-[max(20rem,100dvh-22rem)]"}`}
      >
        {(index) => (
          <StepRow
            {...{ place, run, index, lane, onPick }}
            isCurrent={index === step}
            isAhead={unfolds && index > step}
          />
        )}
      </VirtualList>
      <div
        role="status"
        aria-label="Outcome"
        className={`${COLUMNS} ${GUTTER} items-center gap-y-1 border-t py-2 @max-xl:grid-cols-1`}
      >
        <p className="px-4 text-sm font-medium text-muted @max-xl:hidden">Outcome</p>
        {LANES.map(({ mode, title }) => {
          const { tone, icon: Icon, says, where } = endingOf(mode);
          return (
            <p
              key={mode}
              className={`mx-2 flex items-center gap-x-1.5 self-stretch rounded-md px-2 py-1.5 text-xs @xl:mx-0.5 @xl:flex-col @xl:px-0 @xl:text-center ${TONE_WASH[tone]} ${TONE_TEXT[tone]}`}
            >
              <span className="w-16 font-medium text-ink @xl:sr-only">{title}: </span>
              <Icon className="@xl:mb-0.5" />
              <strong className="font-semibold">{says}</strong> <span>{where}</span>
            </p>
          );
        })}
      </div>
    </section>
  );
}
