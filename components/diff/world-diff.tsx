import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Capped } from "@/components/ui/capped";
import { LongText } from "@/components/ui/long-text";
import type { Json } from "@/lib/base/json";
import { describePath, isOfItem, type WorldChange } from "@/lib/schema/change";

function Value({ value, className = "" }: { value: Json | undefined; className?: string }): ReactNode {
  if (value === undefined) return <span className="font-sans text-muted italic">nothing</span>;
  return (
    <span className={`min-w-0 rounded-sm px-1.5 ${className}`}>
      <LongText text={JSON.stringify(value)} chars={200} />
    </span>
  );
}

export function WorldDiff({ changes }: { changes: WorldChange[] }): ReactNode {
  return (
    <div className="card divide-y overflow-hidden font-mono text-xs leading-5.5">
      <Capped items={changes} first={50} noun="change">
        {(change, index) => (
          <div key={index} className="flex flex-wrap items-center gap-x-6 gap-y-1.5 px-4 py-2.5">
            <span className="min-w-0 flex-1 basis-40 font-medium">
              <LongText text={describePath(change)} chars={200} />
            </span>
            <span className="flex min-w-0 items-center">
              <Badge>{change.op}</Badge>
              {(change.op === "add" || isOfItem(change) || (change.withheld && change.op === "set")) && (
                <Value value={change.value} />
              )}
            </span>
            {!isOfItem(change) && !change.withheld && (
              <span className="flex min-w-0 flex-wrap items-center gap-2">
                <Value value={change.before} className="bg-stop-wash" />
                <ArrowRight role="img" aria-label="becomes" className="size-3.5 text-muted" />
                <Value value={change.after} className="bg-good-wash" />
              </span>
            )}
          </div>
        )}
      </Capped>
    </div>
  );
}
