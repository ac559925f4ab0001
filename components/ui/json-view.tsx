import type { ReactNode } from "react";
import { LongText } from "./long-text";

export function JsonView({ value, lines = 40 }: { value: unknown; lines?: number }): ReactNode {
  return (
    <div className="min-w-0 font-mono text-xs leading-5">
      <LongText text={JSON.stringify(value, null, 2)} chars={lines * 100} lines={lines} />
    </div>
  );
}
