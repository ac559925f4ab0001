import type { ReactNode } from "react";
import { searchHref, type Change } from "@/components/search/address";
import { Link } from "@/components/ui/link";
import { describeRate, describeWait, FIGURE_LABELS } from "@/lib/client/figure-wording";
import type { FiguresView } from "@/lib/client/views/overview";
import type { Figure } from "@/lib/schema/records/figures";

/** `figure` names the cases behind it, and `shown` is null where it has no value. */
export type Measure = { label: string; means: string; figure: Figure; shown: (figures: FiguresView) => string | null };

const counting = (figure: Figure, means: string): Measure => ({
  label: FIGURE_LABELS[figure],
  means,
  figure,
  shown: ({ counts }) => counts[figure].toLocaleString("en"),
});

const ALWAYS: Measure[] = [
  counting("calls", "All that agents proposed"),
  counting("questions", "Holds that were put to a person"),
  {
    label: "Per 100 calls",
    means: "How often people were asked",
    figure: "questions",
    shown: ({ questionsPerHundred: rate }) => (rate === null ? null : describeRate(rate)),
  },
  {
    label: "Time to answer",
    means: "The median, from call to answer",
    figure: "answered",
    shown: ({ answerMs }) => (answerMs === null ? null : describeWait(answerMs)),
  },
  counting("destroyed", "Calls that ran and destroyed something"),
  counting("sent", "Calls that ran and sent something"),
  counting("undone", "Calls whose files were put back"),
  counting("would-hold", "Passed because the role is only observed"),
];
const WOULD_REFUSE = counting("would-refuse", "Denied or halted, were the role enforced");

export const measuresFor = ({ counts }: FiguresView): Measure[] =>
  counts["would-refuse"] > 0 ? [...ALWAYS, WOULD_REFUSE] : ALWAYS;

type Props = { measure: Measure; figures: FiguresView; filter: Change; of: string };

/** One figure, as a link to the cases that it counts. */
export function FigureLink({ measure: { label, figure, shown }, figures, filter, of }: Props): ReactNode {
  const value = shown(figures);
  if (value === null) return <span className="text-muted">–</span>;
  return (
    <Link
      href={searchHref({ ...filter, figure })}
      aria-label={`${label}, ${of}: ${value}`}
      className={`link inline-block min-w-6 tabular-nums ${figures.counts[figure] === 0 ? "text-muted no-underline" : ""}`}
    >
      {value}
    </Link>
  );
}
