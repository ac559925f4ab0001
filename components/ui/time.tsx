import { Clock } from "lucide-react";
import type { ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { duration, utc } from "./wording";

const URGENT_MS = 5 * 60_000;
const local = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });

/** A tooltip, which also says what the reader's own clock showed. */
const inBothZones = (time: string): string => `${utc(time)}\n${local.format(new Date(time))} where you are`;

/** With `isBrief` it leaves out the date. */
export function Moment({ time, isBrief = false }: { time: string; isBrief?: boolean }): ReactNode {
  return (
    <time dateTime={time} title={inBothZones(time)} className="whitespace-nowrap tabular-nums">
      {utc(time).slice(isBrief ? "2026-07-01 ".length : 0)}
    </time>
  );
}

export function Ago({ time }: { time: string }): ReactNode {
  const age = useServerNow() - Date.parse(time);
  return (
    <time dateTime={time} title={inBothZones(time)} className="whitespace-nowrap">
      {age < 60_000 ? "just now" : `${duration(age)} ago`}
    </time>
  );
}

export function TimeLeft({ until }: { until: string }): ReactNode {
  const left = Date.parse(until) - useServerNow();
  return (
    <time
      dateTime={until}
      title={inBothZones(until)}
      className={`inline-flex items-center gap-1 whitespace-nowrap tabular-nums ${left < URGENT_MS ? "font-medium text-stop" : "text-muted"}`}
    >
      <Clock className="size-3.5" />
      {left > 0 ? `${duration(left)} left` : "Time is up"}
    </time>
  );
}
