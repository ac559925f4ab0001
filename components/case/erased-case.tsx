import type { ReactNode } from "react";
import { useMe } from "@/components/session/session";
import { useAnswer } from "@/components/api/queries";
import { AgentText } from "@/components/ui/agent-text";
import { Loading } from "@/components/ui/states";
import { pathOf } from "@/lib/client/client";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { outcomeOf } from "@/lib/report/search-csv";
import { CaseErasures } from "./case-erasures";
import { CaseHeading } from "./case-heading";
import { CaseNotes } from "./case-notes";

/** What the headers still say of a case whose evidence or decision is gone. */
export function ErasedCase({ summary }: { summary: CaseSummaryView }): ReactNode {
  const { id, run } = summary;
  const { seesEverything } = useMe();
  const notes = useAnswer("listNotes", { id });
  if (!notes.isFetched) return <Loading />;
  return (
    <div className="flex max-w-3xl flex-col gap-6">
      <CaseHeading title="An erased case" summary={summary}>
        {seesEverything && (
          <a className="link" download={`${id}.jsonl`} href={pathOf("exportBundle", { query: { case: id } })}>
            Download what is left
          </a>
        )}
      </CaseHeading>
      <p className="-mt-4 text-sm">
        <AgentText text={`${summary.state.decision}. ${outcomeOf(summary)}.`} />
      </p>
      <CaseErasures id={id} run={run} />
      <CaseNotes id={id} />
    </div>
  );
}
