import { max, scaleUtc, type ScaleTime } from "d3";
import type { Bar } from "@/lib/client/views/cases";

/** In per cent. The first and last bars, such as today's, cover only part of a step, and are drawn as wide as the rest. */
export function layOut(bars: Pick<Bar, "from" | "to">[]): { x: ScaleTime<number, number>; lefts: number[] } {
  const step = max(bars, ({ from, to }) => Date.parse(to) - Date.parse(from)) ?? 0;
  const start = +new Date(bars[0]?.to ?? 0) - step;
  const x = scaleUtc([start, start + step * bars.length], [0, 100]);
  return { x, lefts: bars.map((_, index) => (100 * index) / bars.length) };
}
