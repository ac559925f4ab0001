import { path, scalePoint } from "d3";
import type { ReactNode } from "react";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";

export const LANES = ["2", "5", "6", "gate"] as const;
export type Lane = (typeof LANES)[number];

/** In per cent of the gutter's width. */
export const laneX = (lane: string): number => scalePoint<string>(LANES, [0, 100]).padding(0.5)(lane) ?? 0;

/** From a point in a tier's lane down to one in the gate's. */
export type Arc = { lane: string; from: number; to: number; tone: Tone; dimmed: boolean };

/** It swings out of its lane at once, so that it cannot be taken to touch the steps that it passes. */
function curve({ lane, from, to }: Arc): string {
  const [start, end] = [laneX(lane), laneX("gate")];
  const between = start + (laneX("5") - laneX("2")) / 2;
  const bend = Math.min(36, (to - from) / 2);
  const line = path();
  line.moveTo(start, from);
  line.quadraticCurveTo(between, from, between, from + bend);
  line.lineTo(between, to - bend);
  line.quadraticCurveTo(between, to, end, to);
  return line.toString();
}

/** The part of the lanes between `top` and `bottom`, so that a long run costs no more to draw than a short one. */
export function Lanes({ top, bottom, arcs }: { top: number; bottom: number; arcs: Arc[] }): ReactNode {
  return (
    <svg
      aria-hidden
      viewBox={`0 ${top} 100 ${bottom - top}`}
      preserveAspectRatio="none"
      className="pointer-events-none absolute left-0 z-1 w-(--gutter) fill-none *:[vector-effect:non-scaling-stroke]"
      style={{ top, height: bottom - top }}
    >
      {LANES.map((lane) => (
        <line key={lane} x1={laneX(lane)} x2={laneX(lane)} y1={top} y2={bottom} className="stroke-line" />
      ))}
      {arcs.map((arc, index) => (
        <path
          key={index}
          data-arc={arc.lane}
          d={curve(arc)}
          strokeWidth={1.75}
          className={`stroke-current ${TONE_TEXT[arc.tone]} ${arc.dimmed ? "opacity-20" : ""}`}
        />
      ))}
    </svg>
  );
}
