import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { ReasonField } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { OutcomeBadge } from "@/components/ui/status-badge";
import { TimeLeft } from "@/components/ui/time";
import type { CaseFileView } from "@/lib/client/views";
import { describeOutcome } from "./standing";

export function Outcome({ file: { case: summary, receipt } }: { file: CaseFileView }): ReactNode {
  const me = useMe();
  const { id, status, capabilityState, closed, expiresAt } = summary;
  const unspent = status === "allowed" && (capabilityState === null || capabilityState === "issued");
  return (
    <Section title="Outcome">
      <div className="card flex flex-col gap-2 px-4 py-3 text-sm">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
          {capabilityState && <OutcomeBadge state={capabilityState} />}
          <p className="flex-1 basis-48">{describeOutcome(summary)}</p>
          {unspent && expiresAt && <TimeLeft until={expiresAt} />}
          {unspent && me.may("halt") && (
            <FormDialog
              trigger={<Button look="stop">Revoke…</Button>}
              title="Revoke this permission"
              lead="The action will not run, unless the agent has redeemed its capability by the time you confirm."
              submit="Revoke"
              look="stop"
              act={(field) => client.call("revokeCapability", { id, body: { reason: field("reason") } })}
            >
              <ReasonField hint="Recorded in the ledger." />
            </FormDialog>
          )}
        </div>
        {closed && status === "allowed" && (
          <blockquote className="border-l-2 border-edge pl-3 text-muted">
            <LongText text={closed.by ? `${closed.by.name}: ${closed.reason}` : closed.reason} />
          </blockquote>
        )}
        {receipt && (
          <Disclosure summary="Receipt">
            <JsonView value={receipt} />
          </Disclosure>
        )}
      </div>
    </Section>
  );
}
