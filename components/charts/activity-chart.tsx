import { bisectRight, max, scaleLinear, stack, sum, utcFormat } from "d3";
import { useId, type ReactNode } from "react";
import type { Bar } from "@/lib/client/views/cases";
import { count } from "@/lib/base/text";
import { DAY_MS } from "@/lib/base/time";
import { layOut } from "./bar-layout";
import { useBrush } from "./brush";
import { TimeAxis } from "./time-axis";

const SERIES = {
  allowed: { label: "Allowed", colour: "text-good" },
  held: { label: "Held", colour: "text-wait" },
  refused: { label: "Refused or expired", colour: "text-stop" },
};
type Series = keyof typeof SERIES;
const KEYS = Object.keys(SERIES) as Series[];
/** In per cent, so that a lone case stays in sight beside thousands. */
const LEAST_HEIGHT = 2;

type Props = { bars: Bar[] | undefined; onBrush: (period: { from: string; to: string }) => void };

const totalOf = (bar: Bar): number => sum(KEYS, (key) => bar[key]);

function describe(bars: Bar[]): string {
  const [from, to] = [new Date(bars[0]?.from ?? 0), new Date(bars.at(-1)?.to ?? 0)];
  const isInDays = +to - +from > 14 * DAY_MS || (+from % DAY_MS === 0 && +to % DAY_MS === 0);
  const format = utcFormat(isInDays ? "%Y-%m-%d" : "%Y-%m-%d %H:%M:%S");
  const total = sum(bars, totalOf);
  const estimate = total > 0 ? `About ${count(total, "case")}` : "No case in a sample";
  return `${bars.some(({ estimated }) => estimated) ? estimate : count(total, "case")} from ${format(from)} until ${format(to)} UTC`;
}

/** By the largest unit that begins at this time. d3's own labels, such as ":45", do not say which unit they are. */
function tickLabel(tick: Date): string {
  if (+tick % DAY_MS !== 0) return utcFormat(tick.getUTCSeconds() === 0 ? "%H:%M" : "%H:%M:%S")(tick);
  if (tick.getUTCDate() > 1) return utcFormat("%-d %b")(tick);
  return utcFormat(tick.getUTCMonth() === 0 ? "%Y" : "%b")(tick);
}

export function ActivityChart({ bars = [], onBrush }: Props): ReactNode {
  const hint = useId();
  const { x, lefts } = layOut(bars);
  const most = max(bars, totalOf) ?? 0;
  const y = scaleLinear([0, Math.max(1, most)], [0, 100 - KEYS.length * LEAST_HEIGHT]);
  const leftOf = (index: number): number => lefts[index] ?? 100;
  const layers = stack<Bar, Series>()
    .keys(KEYS)
    .value((bar, key) => bar[key] && Math.max(LEAST_HEIGHT, y(bar[key])))(bars);

  const { range, head, handlers } = useBrush(
    bars.length,
    (percent) => bisectRight(lefts, percent) - 1,
    (first, last) => onBrush({ from: bars[first]?.from ?? "", to: bars[last]?.to ?? "" }),
  );
  const says = bars.length > 0 ? describe(range ? bars.slice(range[0], range[1] + 1) : bars) : "No activity to show";
  const [start, end] = says.split(/ (?=until)/);
  const ticks =
    bars.length > 0
      ? x
          .ticks(7)
          .filter((tick) => +tick % 1000 === 0)
          .map((tick) => ({ at: x(tick), label: tickLabel(tick) }))
      : [];
  return (
    <figure aria-label="Activity" className="card px-4 pt-3 pb-2">
      <figcaption className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs text-muted">
        <span className="flex-1 basis-72 text-sm font-medium text-ink tabular-nums max-sm:h-10">
          {start} <span className="whitespace-nowrap">{end}</span>
        </span>
        {Object.values(SERIES).map(({ label, colour }) => (
          <span key={label} className="flex items-center gap-1.5">
            <span className={`size-2 rounded-xs bg-current ${colour}`} />
            {label}
          </span>
        ))}
      </figcaption>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Choose a period"
        aria-describedby={hint}
        aria-valuemin={0}
        aria-valuemax={Math.max(0, bars.length - 1)}
        aria-valuenow={head}
        aria-valuetext={says}
        className="mt-2 h-20 cursor-crosshair touch-pan-y border-b border-edge select-none"
        {...handlers}
      >
        <svg aria-hidden className="pointer-events-none size-full" viewBox="0 0 100 100" preserveAspectRatio="none">
          {range && (
            <rect
              x={leftOf(range[0])}
              width={leftOf(range[1] + 1) - leftOf(range[0])}
              height={100}
              className="fill-line"
            />
          )}
          {layers.map((layer) => (
            <g key={layer.key} className={`fill-current ${SERIES[layer.key].colour}`}>
              {layer.map(({ 0: low, 1: high, data }, index) => {
                const width = leftOf(index + 1) - leftOf(index);
                const box = { x: leftOf(index) + width * 0.1, width: width * 0.8, y: 100 - high, height: high - low };
                return high > low && <rect key={data.from} {...box} opacity={data.estimated ? 0.45 : 0.85} />;
              })}
            </g>
          ))}
        </svg>
      </div>
      <TimeAxis ticks={ticks} />
      <p id={hint} className="text-xs text-muted max-sm:min-h-12">
        Drag to choose a period, or use the arrow keys with Shift, then Enter.
        {most > 0 && ` The tallest bar is ${count(most, "case")}.`}
        {bars.some(({ estimated }) => estimated) &&
          " Pale bars are estimates, and may miss rare cases: a shorter period is counted exactly."}
      </p>
    </figure>
  );
}
