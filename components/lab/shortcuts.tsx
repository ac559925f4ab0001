import type { ReactNode } from "react";
import { KeyHints } from "@/components/ui/key-hints";
import { switchKeys, useKeysAreOn } from "@/components/ui/keys";

const COMMON = { "← →": "step", Space: "play", e: "edit" };

/** What each key does. */
export function Shortcuts({ more }: { more: Record<string, string> }): ReactNode {
  const areOn = useKeysAreOn();
  return (
    <div className="flex flex-wrap items-center gap-x-3 max-md:hidden">
      <KeyHints hints={{ ...COMMON, ...more }} />
      <button type="button" className="link min-h-6 text-xs text-muted" onClick={() => switchKeys(!areOn)}>
        Turn shortcuts {areOn ? "off" : "on"}
      </button>
    </div>
  );
}
