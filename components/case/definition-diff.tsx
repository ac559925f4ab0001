import type { ReactNode } from "react";
import { SourceDiff } from "@/components/diff/source-diff";
import { LongText } from "@/components/ui/long-text";
import { canonical, type Json, type JsonObject } from "@/lib/encoding/json";

/** With sorted keys, so that only what changed differs. */
function textOf(definition: Json = null): string | null {
  return definition === null ? null : `${JSON.stringify(JSON.parse(canonical(definition)), null, 2)}\n`;
}

/** A tool's pinned definition against the one that its upstream offers now. */
export function DefinitionDiff({ evidence: { pinned, offered, steering } }: { evidence: JsonObject }): ReactNode {
  return (
    <div className="my-2 flex flex-col gap-2">
      {typeof steering === "string" && (
        <p className="text-sm text-stop">
          <LongText text={steering} />
        </p>
      )}
      <SourceDiff name="The tool's definition" before={textOf(pinned)} after={textOf(offered)} />
    </div>
  );
}
