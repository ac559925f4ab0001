import type { ReactNode } from "react";
import { LongText } from "./long-text";

/** A person's own words, such as a reason, in the direction of their script. */
export function Quote({ text, chars = 300 }: { text: string; chars?: number }): ReactNode {
  return (
    <blockquote className="border-l-2 border-edge pl-3 text-sm text-muted">
      <LongText text={text} chars={chars} prose />
    </blockquote>
  );
}
