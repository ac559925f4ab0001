import type { ReactNode } from "react";
import { usePages } from "@/components/api/queries";
import { CopyButton } from "@/components/ui/copy";
import { Hash } from "@/components/ui/hash";
import { Section } from "@/components/ui/layout";
import { PagedList } from "@/components/ui/paged-list";
import { Loaded } from "@/components/ui/states";
import { Moment } from "@/components/ui/time";
import { count } from "@/lib/encoding/count";

export function Checkpoints(): ReactNode {
  const list = usePages("listCheckpoints", {});
  return (
    <Section
      title="Checkpoints"
      lead="Signed notes of the ledger’s size and root. Keep one, and you can prove any later rewrite."
    >
      <Loaded query={list}>
        {({ pages }) => {
          const checkpoints = pages.flatMap((page) => page.checkpoints);
          if (checkpoints.length === 0)
            return <p className="card px-4 py-3 text-sm text-muted">None has been signed yet.</p>;
          return (
            <PagedList
              label="Checkpoints"
              items={checkpoints}
              pages={list}
              keyOf={({ size }) => size}
              rowHeight={41}
              className="card max-h-64"
            >
              {({ size, root, time, note }, index) => (
                <div className={`flex flex-wrap items-center gap-x-6 px-4 py-2 text-sm ${index ? "border-t" : ""}`}>
                  <span className="min-w-24 font-medium tabular-nums">{count(size, "entry", "entries")}</span>
                  <Hash value={root} label="root" />
                  <span className="flex-1 whitespace-nowrap text-muted sm:text-right">
                    <Moment time={time} />
                  </span>
                  <CopyButton text={note} label="the signed">
                    Note
                  </CopyButton>
                </div>
              )}
            </PagedList>
          );
        }}
      </Loaded>
    </Section>
  );
}
