import { z } from "zod";
import type { CaseRecord } from "./cases";
import { isOfCall } from "./changes";

// What each figure of the overview counts. The store marks a case with these, and a search finds it by them.

export const figureSchema = z.enum([
  "calls",
  "questions",
  "answered",
  "approved",
  "rejected",
  "destroyed",
  "sent",
  "undone",
  "would-hold",
  "would-refuse",
  "demo",
]);
export type Figure = z.infer<typeof figureSchema>;

/** Nearly every case is a call, so none is marked as one. */
type MarkedFigure = Exclude<Figure, "calls">;
export const MARKED_FIGURES = figureSchema.exclude(["calls"]).options;

export const wasHeld = ({ holding, verdict, enforced }: CaseRecord): boolean =>
  holding !== null || (enforced && verdict === "CONDITIONAL_PASS");

/** The court hears a case before people are asked. A correction is part of the answer to the case that it corrects. */
function isQuestion(record: CaseRecord): boolean {
  const { verdict, answer, waivers, court, corrects } = record;
  if (!wasHeld(record) || verdict === "HALT" || corrects !== undefined) return false;
  return answer !== undefined || (waivers.length === 0 && (!court || court.hearing !== null));
}

/** The capability was spent, and no failure was reported. */
const ran = ({ capability }: CaseRecord): boolean =>
  capability?.state === "redeemed" || capability?.state === "completed" || capability?.state === "unknown";

export function figuresOf(record: CaseRecord): MarkedFigure[] {
  const { demo, answer, does, kind, foundToDo = [], changes = [], enforced, deserved } = record;
  if (demo) return ["demo"];
  const asked = isQuestion(record);
  const done = ran(record) ? (does ?? [kind, ...foundToDo]) : [];
  const counts: Record<MarkedFigure, boolean> = {
    questions: asked,
    answered: asked && answer !== undefined,
    approved: asked && answer?.as === "approved",
    rejected: asked && answer?.as === "rejected",
    destroyed: done.includes("destroy") || changes.some((report) => isOfCall(report) && report.losses > 0),
    sent: done.includes("send"),
    undone: changes.findLast((report) => !isOfCall(report) && report.count > 0)?.cause === "undo",
    "would-hold": !enforced && deserved === "held",
    "would-refuse": !enforced && (deserved === "denied" || deserved === "halted"),
    demo: false,
  };
  return MARKED_FIGURES.filter((figure) => counts[figure]);
}

/** How long the agent waited for the answer to a question, in milliseconds. */
export function waitOf(record: CaseRecord): number | null {
  const { answer, time, demo } = record;
  return answer && !demo && isQuestion(record) ? Date.parse(answer.time) - Date.parse(time) : null;
}
