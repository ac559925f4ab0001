import type { ReactNode } from "react";
import { segments } from "@/lib/encoding/visible";

/** Text that someone else wrote. Hidden characters are spelled out, and it cannot reorder its neighbours. */
export function AgentText({ text, className = "" }: { text: string; className?: string }): ReactNode {
  return (
    <bdi dir="ltr" className={`wrap-anywhere whitespace-pre-wrap ${className}`}>
      {segments(text).map((segment, index) =>
        segment.hidden ? (
          <span
            key={index}
            title="A hidden character"
            className="mx-px inline-block rounded-sm border border-wait/40 bg-wait-wash px-0.5 font-mono text-[0.6875rem] leading-4 font-normal tracking-normal text-wait"
          >
            {segment.text}
          </span>
        ) : (
          segment.text
        ),
      )}
    </bdi>
  );
}
