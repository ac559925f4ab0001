import { DAY_MS } from "@/lib/time";

export const PERIODS = {
  today: "Today",
  "last-7-days": "Last 7 days",
  "last-month": "Last month",
  "this-quarter": "This quarter",
  "last-quarter": "Last quarter",
  "last-year": "Last year",
} as const;
export type Period = keyof typeof PERIODS;

/** By the calendar in UTC. Both ends are fixed, so a link means the same whenever and wherever it is opened. */
export function rangeOf(period: Period, now: number): { from: string; to: string } {
  const date = new Date(now);
  const [month, day] = [date.getUTCMonth(), date.getUTCDate()];
  const quarter = month - (month % 3);
  const at = (inMonth: number, onDay = 1): string =>
    new Date(Date.UTC(date.getUTCFullYear(), inMonth, onDay)).toISOString();
  switch (period) {
    case "today":
      return { from: at(month, day), to: at(month, day + 1) };
    case "last-7-days":
      return { from: at(month, day - 6), to: at(month, day + 1) };
    case "last-month":
      return { from: at(month - 1), to: at(month) };
    case "this-quarter":
      return { from: at(quarter), to: at(quarter + 3) };
    case "last-quarter":
      return { from: at(quarter - 3), to: at(quarter) };
    case "last-year":
      return { from: at(-12), to: at(0) };
  }
}

const MAX_BARS = 100;
const STEPS_MS = [1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 86_400, 7 * 86_400].map(
  (seconds) => seconds * 1000,
);

/** Cuts a time into bars of a round length. The first and the last may be shorter. */
export function edgesOf(from: number, to: number): number[] {
  if (to <= from) return [];
  const least = (to - from) / MAX_BARS;
  const step = STEPS_MS.find((each) => each >= least) ?? Math.ceil(least / DAY_MS) * DAY_MS;
  const edges = [from];
  for (let edge = (Math.floor(from / step) + 1) * step; edge < to; edge += step) edges.push(edge);
  return [...edges, to];
}
