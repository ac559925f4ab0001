import { CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_TEXT, TONE_WASH, type Tone } from "./tone";

const ICONS = { neutral: Info, good: CircleCheck, wait: TriangleAlert, stop: TriangleAlert };

type Props = { tone?: Tone; role?: "alert" | "status"; children: ReactNode };

export function Notice({ tone = "neutral", role, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div role={role} className={`flex gap-2 rounded-md px-3 py-2.5 text-sm ${TONE_WASH[tone]}`}>
      <Icon className={`mt-0.5 ${TONE_TEXT[tone]}`} />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  );
}
