import type { Figure } from "@/lib/schema/records/figures";

export const FIGURE_LABELS: Record<Figure, string> = {
  calls: "Calls",
  questions: "Questions",
  answered: "Answered",
  approved: "Approved",
  rejected: "Rejected",
  destroyed: "Destroyed",
  sent: "Sent",
  undone: "Undone",
  "would-hold": "Would hold",
  "would-refuse": "Would refuse",
  demo: "Demo",
};

/** Never 0 where there was a question. */
export function describeRate(perHundred: number): string {
  return perHundred > 0 && perHundred < 0.1 ? "<0.1" : perHundred.toLocaleString("en", { maximumFractionDigits: 1 });
}

export function describeWait(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 1) return "<1 s";
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600).toLocaleString("en")} h`;
}
