export type Tone = "neutral" | "good" | "wait" | "stop";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  good: "text-good",
  wait: "text-wait",
  stop: "text-stop",
};

export const TONE_MARK: Record<Tone, string> = {
  neutral: "bg-edge",
  good: "bg-good-mark",
  wait: "bg-wait-mark",
  stop: "bg-stop-mark",
};

export const TONE_WASH: Record<Tone, string> = {
  neutral: "bg-sunken",
  good: "bg-good-wash",
  wait: "bg-wait-wash",
  stop: "bg-stop-wash",
};
