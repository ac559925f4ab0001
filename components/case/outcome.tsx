import type { ReactNode } from "react";
import { isUnspent, RevokeDialog } from "@/components/capabilities/revoke-dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/layout";
import { OutcomeBadge } from "@/components/ui/status-badge";
import { TimeLeft } from "@/components/ui/time";
import type { CaseFileView } from "@/lib/client/views/cases";

export function Outcome({ file: { case: summary, receipt } }: { file: CaseFileView }): ReactNode {
  const { state, capabilityState, expiresAt } = summary;
  return (
    <Section title="Outcome">
      <div className="card flex flex-col gap-2 px-4 py-3 text-sm">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
          {capabilityState && <OutcomeBadge state={capabilityState} />}
          <p className="flex-1 basis-48">{state.outcomeInFull}</p>
          {isUnspent(summary) && expiresAt && <TimeLeft until={expiresAt} />}
          <RevokeDialog summary={summary} />
        </div>
        {receipt && (
          <Disclosure summary="Receipt">
            <JsonView value={receipt} />
          </Disclosure>
        )}
      </div>
    </Section>
  );
}
