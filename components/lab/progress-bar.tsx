import type { ReactNode } from "react";
import { visible } from "@/lib/encoding/visible";
import type { Progress } from "./worker/protocol";

export function ProgressBar({ progress: { doing, share } }: { progress: Progress }): ReactNode {
  const percent = Math.floor(share * 100);
  return (
    <div className="flex items-center gap-3 text-sm text-muted">
      <span className="max-w-1/2 truncate">{visible(doing)}…</span>
      <div role="progressbar" aria-label={doing} aria-valuenow={percent} className="h-1.5 flex-1 rounded-full bg-line">
        <div className="h-full rounded-full bg-ink" style={{ width: `${percent}%` }} />
      </div>
      <span className="w-9 text-right tabular-nums">{percent}%</span>
    </div>
  );
}
