import type { ReactNode } from "react";

/** How far some work has come. `share` is between 0 and 1. */
export function Meter({ label, share }: { label: string; share: number }): ReactNode {
  const percent = Math.floor(share * 100);
  return (
    <div className="flex grow items-center gap-3 text-sm text-muted">
      <div role="progressbar" aria-label={label} aria-valuenow={percent} className="h-1.5 flex-1 rounded-full bg-line">
        <div className="h-full rounded-full bg-ink" style={{ width: `${percent}%` }} />
      </div>
      <span className="w-9 text-right tabular-nums">{percent}%</span>
    </div>
  );
}
