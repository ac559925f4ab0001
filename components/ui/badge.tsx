import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_TEXT, TONE_WASH, type Tone } from "./tone";

type Props = { tone?: Tone; icon?: LucideIcon; children: ReactNode };

export function Badge({ tone = "neutral", icon: Icon, children }: Props): ReactNode {
  return (
    <span
      className={`inline-flex h-5.5 shrink-0 items-center gap-1 rounded-md px-1.5 text-xs font-medium whitespace-nowrap ${TONE_WASH[tone]} ${TONE_TEXT[tone]}`}
    >
      {Icon && <Icon className="size-3.5" />}
      {children}
    </span>
  );
}
