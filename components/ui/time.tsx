import { Clock } from "lucide-react";
import type { ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { duration } from "./wording";

const URGENT_MS = 5 * 60_000;
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function Moment({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} title={time}>
      {exact.format(new Date(time))}
    </time>
  );
}

export function Ago({ time }: { time: string }): ReactNode {
  const age = useServerNow() - Date.parse(time);
  return (
    <time dateTime={time} title={exact.format(new Date(time))} className="whitespace-nowrap">
      {age < 60_000 ? "just now" : `${duration(age)} ago`}
    </time>
  );
}

export function TimeLeft({ until }: { until: string }): ReactNode {
  const left = Date.parse(until) - useServerNow();
  return (
    <time
      dateTime={until}
      title={exact.format(new Date(until))}
      className={`inline-flex items-center gap-1 whitespace-nowrap tabular-nums ${left < URGENT_MS ? "font-medium text-stop" : "text-muted"}`}
    >
      <Clock className="size-3.5" />
      {left > 0 ? `${duration(left)} left` : "Time is up"}
    </time>
  );
}
