import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy";
import { Hash } from "@/components/ui/hash";
import { Section } from "@/components/ui/layout";
import { Moment } from "@/components/ui/time";
import { count } from "@/lib/encoding/count";
import { EvidenceButton } from "./alarm";
import { useMemory } from "./memory";

const ROW = "flex flex-wrap items-center gap-x-6 gap-y-1 px-4 py-2";

export function Remembered(): ReactNode {
  const { kept, dismissed } = useMemory();
  if (!kept) return null;
  return (
    <Section
      title="Kept by this browser"
      lead="It raises an alarm if the ledger ever fails to continue this checkpoint."
    >
      <div className="card divide-y text-sm">
        <div className={ROW}>
          <span className="min-w-24 font-medium tabular-nums">{count(kept.size, "entry", "entries")}</span>
          <Hash value={kept.root} label="root" />
          <span className="flex-1 whitespace-nowrap text-muted sm:text-right">
            <Moment time={kept.time} />
          </span>
          <CopyButton text={kept.note} label="the kept">
            Note
          </CopyButton>
        </div>
        {dismissed && (
          <div className={`${ROW} justify-between`}>
            <span>
              An alarm of <Moment time={dismissed.later.time} /> was dismissed.
            </span>
            <EvidenceButton alarm={dismissed} />
          </div>
        )}
      </div>
    </Section>
  );
}
