import type { ReactNode } from "react";

const COMMON = { "← →": "step", Space: "play", e: "edit" };

/** What each key does. */
export function Shortcuts({ more }: { more: Record<string, string> }): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted max-md:hidden">
      {Object.entries({ ...COMMON, ...more }).map(([keys, does]) => (
        <span key={keys}>
          <kbd className="mr-1.5 rounded-sm border bg-surface px-1 font-mono">{keys}</kbd>
          {does}
        </span>
      ))}
    </p>
  );
}
