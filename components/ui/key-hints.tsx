import type { ReactNode } from "react";
import { useKeysAreOn } from "./keys";

/** Keys as they are pressed, with a space between them. */
export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className="inline-flex shrink-0 gap-1 text-xs font-normal text-muted">
      {keys.split(" ").map((key) => (
        <kbd key={key} className="min-w-5 rounded-sm border bg-surface px-1 text-center font-mono leading-4.5">
          {key === "Escape" ? "Esc" : key}
        </kbd>
      ))}
    </span>
  );
}

/** What each key does here, for whoever has a keyboard and has left the shortcuts on. */
export function KeyHints({ hints }: { hints: Record<string, string> }): ReactNode {
  if (!useKeysAreOn()) return null;
  return (
    <p className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted max-md:hidden pointer-coarse:hidden">
      {Object.entries(hints).map(([keys, does]) => (
        <span key={keys} className="flex items-center gap-1.5">
          <Keys keys={keys} />
          {does}
        </span>
      ))}
    </p>
  );
}

export function RowKeyHints(): ReactNode {
  return <KeyHints hints={{ "j k": "move", Enter: "open", "?": "more" }} />;
}
